import assert from 'node:assert/strict';
import { test } from 'node:test';
import { writeProject } from '../test/support/project.js';
import { countsOf, failuresOf, linesOf, reportIn, suiteOf } from './support/suite-runs.js';

const moduleOf = (name) => `module example.com/${name}\ngo 1.19\n`;
const testsOf = (body) => `package price\nimport "testing"\n${body}\n`;
const PASSING = 'func TestA(t *testing.T) {}';
const project = (body) => ({ 'go.mod': moduleOf('shop'), 'price/price_test.go': testsOf(body) });

test("gives go test's counts, each failure with its place, and coverage", async () => {
  const suite = await suiteOf(
    {
      ...project(`func TestA(t *testing.T) { Of() }
func TestB(t *testing.T) { t.Error("too dear") }
func TestC(t *testing.T) { t.Skip("later") }`),
      'price/price.go': 'package price\nfunc Of() int { return 5 }\nfunc Refund() int { return -5 }\n',
    },
    { coverage: true },
  );
  assert.equal(countsOf(suite), 'failed: 1 passed, 1 failed, 1 skipped');
  assert.deepEqual(failuresOf(suite), [['TestB', 'price/price_test.go:4', 'too dear']]);
  assert.deepEqual(linesOf(suite), [1, 2]);
});

test('a compile error is an error with its place', async () => {
  const suite = await suiteOf(project('func TestA(t *testing.T) { absent() }'));
  assert.equal(countsOf(suite), 'error: 0 passed, 0 failed, 0 skipped');
  const [[, place, message]] = failuresOf(suite);
  assert.equal(place, 'price/price_test.go:3');
  assert.match(message, /undefined: absent/);
});

test('no packages is a pass', async () => {
  assert.equal(countsOf(await suiteOf({ 'go.mod': moduleOf('shop') })), 'passed: 0 passed, 0 failed, 0 skipped');
});

test('a hang keeps the tests that had finished', async () => {
  const suite = await suiteOf(project(`${PASSING}\nfunc TestB(t *testing.T) { select {} }`), { timeout: 10 });
  assert.deepEqual([suite.status, suite.passed, suite.timedOut], ['error', 1, true]);
});

test('each module runs once, in a workspace or left out of it', async () => {
  const root = writeProject({
    ...project(PASSING),
    'go.work': 'go 1.19\nuse (\n\t.\n\t./a\n\t// ./b\n)\n',
    'a/go.mod': moduleOf('a'),
    'a/a_test.go': testsOf(PASSING),
    'b/go.mod': moduleOf('b'),
    'b/b_test.go': testsOf(PASSING),
  });
  assert.deepEqual((await reportIn(root)).suites.map(countsOf), Array(3).fill('passed: 1 passed, 0 failed, 0 skipped'));
});

test('a missing toolchain is named', async () => {
  const suite = await suiteOf(project(PASSING), {}, { PATH: '' });
  assert.equal(suite.status, 'error');
  assert.match(JSON.stringify(suite), /Install Go/);
});

test('a benchmark is not a test that the run missed', async () => {
  const benchmark = 'func BenchmarkA(b *testing.B) { b.Run("small", func(b *testing.B) {}) }';
  const beside = await suiteOf(project(`${PASSING}\n${benchmark}`));
  assert.deepEqual([beside.passed, beside.unreached, beside.warnings], [1, [], []]);
  assert.equal(countsOf(await suiteOf(project(benchmark))), 'passed: 0 passed, 0 failed, 0 skipped');
});

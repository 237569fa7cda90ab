import assert from 'node:assert/strict';
import { test } from 'node:test';
import { writeProject } from '../test/support/project.js';
import { countsOf, failuresOf, linesOf, reportIn, suiteOf } from './support/suite-runs.js';
import { runTool } from './support/tools.js';

const CASE = 'import unittest\nclass Shop(unittest.TestCase):\n';
const project = (body) => ({ 'setup.py': '', 'tests/test_a.py': CASE + body });
const PRICED = {
  ...project('    def test_a(self):\n        import price\n        self.assertEqual(price.of(1), 5)\n'),
  'price.py': 'def of(count):\n    if count > 9:\n        return 4\n    return 5\n',
};

test("gives unittest's counts, and each failure with its place", async () => {
  const suite = await suiteOf(
    project(`    def test_a(self): print("test_z (test_a.Shop) ... FAIL")
    def test_b(self):
        self.assertEqual(1, 2)
    @unittest.skip("later")
    def test_c(self): pass
    def test_d(self):
        for count in range(3):
            with self.subTest(count): self.assertLess(count, 1)
`),
  );
  assert.deepEqual([suite.framework, countsOf(suite)], ['unittest', 'failed: 1 passed, 2 failed, 1 skipped']);
  assert.deepEqual(failuresOf(suite), [
    ['test_b', 'tests/test_a.py:5', 'AssertionError: 1 != 2'],
    ['test_d', 'tests/test_a.py:10', 'AssertionError: 1 not less than 1'],
  ]);
});

test('finds tests in packages and plain folders, also under one name, and shuffles them', async () => {
  const source = `${CASE}    def test_a(self): pass\n`;
  const files = ['tests/unit/test_a.py', 'tests/api/test_a.py', 'shop/price_test.py'];
  const description = {
    'setup.py': '',
    'shop/__init__.py': '',
    ...Object.fromEntries(files.map((file) => [file, source])),
  };
  assert.equal(countsOf(await suiteOf(description, { repeat: 2 })), 'passed: 3 passed, 0 failed, 0 skipped');
});

test('an import error is an error with its place', async () => {
  const suite = await suiteOf({ ...project('    def test_a(self): pass\n'), 'tests/test_b.py': '\nimport absent\n' });
  assert.equal(countsOf(suite), 'error: 1 passed, 0 failed, 0 skipped');
  assert.equal(failuresOf(suite)[0][1], 'tests/test_b.py:2');
});

test('no tests is a pass', async () => {
  assert.equal(countsOf(await suiteOf(project('    pass\n'))), 'passed: 0 passed, 0 failed, 0 skipped');
});

test('a hang keeps the tests that had finished', async () => {
  const suite = await suiteOf(
    project('    def test_a(self): pass\n    def test_b(self): __import__("time").sleep(600)\n'),
    {
      timeout: 4,
    },
  );
  assert.deepEqual([countsOf(suite), suite.timedOut], ['error: 1 passed, 0 failed, 0 skipped', true]);
});

test('coverage comes from coverage.py', async () => {
  assert.deepEqual(linesOf(await suiteOf(PRICED, { coverage: true })), [3, 4]);
});

test('the tests run without the coverage provider', async () => {
  const root = writeProject(PRICED);
  runTool(root, 'python3', '-m', 'venv', '--without-pip', '.venv');
  const [suite] = (await reportIn(root, { coverage: true })).suites;
  assert.equal(countsOf(suite), 'passed: 1 passed, 0 failed, 0 skipped');
  assert.match(JSON.stringify(suite), /pip install coverage/);
});

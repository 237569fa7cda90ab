import assert from 'node:assert/strict';
import { test } from 'node:test';
import { flaky } from '../../dist/index.js';
import { runCli, writeProject } from '../support/project.js';
import { junit } from './junit.js';

const run = (...outcomes) =>
  junit(
    ['test_rare', 'test_dice', 'test_broken', 'test_gone'].map((name, index) => [
      'tests.test_a',
      name,
      outcomes[index],
    ]),
  );

const root = writeProject({
  'tests/test_a.py': `import random
def test_rare():
    assert rare()
def test_dice():
    assert random.random() < 0.5
def test_broken():
    assert broken()
`,
  '1.xml': run('failed', 'failed', 'failed', 'passed'),
  '2.xml': run('passed', 'failed', 'skipped', 'failed'),
  'third/a.xml': run('passed', 'passed', 'failed', 'passed'),
  'cut.xml': '<testsuite><testcase name="a">',
});
const file = 'tests/test_a.py';

test('ranks flaky tests with places and causes, and lists broken ones apart', async () => {
  assert.deepEqual(await flaky({ files: ['1.xml', '2.xml', 'third', './1.xml'], cwd: root }), {
    schemaVersion: 1,
    runs: 3,
    tests: [
      {
        name: 'test_dice',
        file,
        line: 4,
        runs: 3,
        failures: 2,
        causes: [{ kind: 'random', what: 'random.random()', line: 5 }],
      },
      { name: 'test_gone', file: null, line: null, runs: 3, failures: 1, causes: [] },
      { name: 'test_rare', file, line: 2, runs: 3, failures: 1, causes: [] },
    ],
    broken: [{ name: 'test_broken', file, line: 6, runs: 2, failures: 2 }],
    warnings: [],
  });
});

test('the command prints them', () => {
  assert.deepEqual(runCli(root, ['flaky', '1.xml', 'third']), {
    status: 0,
    stderr: '',
    stdout: `Flaky: both passed and failed
  test_rare  failed 1 of 2
    tests/test_a.py:2
  test_dice  failed 1 of 2
    tests/test_a.py:4
    random: random.random(), line 5

Broken: never passed
  test_broken  failed 2 of 2
    tests/test_a.py:6

2 flaky tests and 1 broken test in 2 runs.
`,
  });
});

test('a truncated file is named in the error', async () => {
  await assert.rejects(flaky({ files: ['1.xml', 'cut.xml'], cwd: root }), /cut\.xml/);
});

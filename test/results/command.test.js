import assert from 'node:assert/strict';
import { test } from 'node:test';
import { runCli, writeProject } from '../support/project.js';

const cwd = writeProject({
  'out/a.xml': '<testsuite><testcase name="adds"><flakyFailure/></testcase></testsuite>',
  'out/b.json': {
    results: { tests: [{ name: 'su\u001Bms', status: 'failed', message: 'no', filePath: 'b.js', line: 2 }] },
  },
  'out/coverage.xml': '<coverage/>',
  'fault.xml': '<testsuite name="db"><error message="down"/></testsuite>',
  'cut/a.xml': '<testsuite><testcase name="a">',
  'none/coverage.xml': '<coverage/>',
});

test('a folder is searched, each file counts once, and a failure exits 1', () => {
  const stdout = [
    'Failed',
    '  su\\x1bms  b.js:2',
    '    no',
    '',
    'Flaky: passed on a rerun',
    '  adds',
    '',
    '2 tests in 2 result files: 1 passed, 1 failed, 0 skipped',
    '',
  ].join('\n');
  assert.deepEqual(runCli(cwd, ['results', 'out', 'out/a.xml']), { status: 1, stdout, stderr: '' });
});

test('a test that passed on a rerun counts as passed', () => {
  const { status, stdout } = runCli(cwd, ['results', 'out/a.xml', '--format', 'json']);
  const unknown = { file: null, line: null, duration: null, message: null, detail: null };
  assert.equal(status, 0);
  assert.deepEqual(JSON.parse(stdout), {
    schemaVersion: 1,
    reports: [{ file: 'out/a.xml', format: 'junit' }],
    totals: { total: 1, passed: 1, failed: 0, skipped: 0 },
    tests: [{ name: 'adds', suite: [], status: 'passed', ...unknown, failedAttempts: 1, flaky: true }],
    faults: [],
  });
});

test('a fault exits 1 though no test failed', () => {
  assert.equal(runCli(cwd, ['results', 'fault.xml']).status, 1);
});

for (const [path, cause] of [
  ['cut', /a\.xml: it is truncated/],
  ['none', /no result file in/],
  ['gone.xml', /gone\.xml: no such file/],
]) {
  test(`${path} exits 2 with the cause`, () => {
    const { status, stderr } = runCli(cwd, ['results', path]);
    assert.equal(status, 2);
    assert.match(stderr, cause);
  });
}

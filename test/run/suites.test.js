import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { run } from '../../dist/index.js';
import { runCli, writeProject } from '../support/project.js';
import { brief, scriptedProject } from './support.js';

const NODE_TEST = { scripts: { test: 'node --test' } };
const PASSING = "require('node:test').test('adds', () => {});";

const VERDICTS = {
  'passed tests and exit 0': ['report(PASS)', ['passed', '1/0/0']],
  'a failed test and exit 0': ['report(PASS + FAIL)', ['failed', '1/1/0', 'rounds']],
  'a failed test and exit 1': ['report(FAIL); process.exit(1)', ['failed', '0/1/0', 'rounds']],
  'passed tests and exit 3': ['report(PASS); process.exit(3)', ['error', '1/0/0', 'exit code 3']],
  'a crash': ["report(PASS); process.kill(process.pid, 'SIGKILL')", ['error', '1/0/0', 'crashed']],
  'no result file': ['', ['error', '0/0/0', 'no results']],
  'a truncated result file': [
    "fs.writeFileSync('a.xml', '<testsuite><testcase name=\"a\">')",
    ['error', '0/0/0', 'unreadable results'],
  ],
};
for (const [title, [script, expected]] of Object.entries(VERDICTS)) {
  test(`${title} is ${expected[0]}`, async () => {
    const { status, suites } = await run({ root: scriptedProject({ a: script }) });
    assert.deepEqual([status, suites.map(brief)], [expected[0], [expected]]);
  });
}

test('a stale result file is not read, beside a fresh one or alone', async () => {
  const stale = { 'old.xml': '<testsuite><testcase name="old"/></testsuite>' };
  const briefOf = async (script) =>
    brief((await run({ root: scriptedProject({ a: script }, { results: ['*.xml'] }, stale) })).suites[0]);
  assert.deepEqual(await briefOf('report(FAIL)'), ['failed', '0/1/0', 'rounds']);
  assert.deepEqual(await briefOf(''), ['error', '0/0/0', 'no results']);
});

test('a missing program is an error that names it', async () => {
  const [suite] = (await run({ root: scriptedProject({ a: '' }, { command: ['absent-runner'] }) })).suites;
  assert.deepEqual(
    [suite.status, suite.failures[0].message],
    ['error', 'absent-runner was not found. Install it, or correct the command of a in the config.'],
  );
});

test('no tests is a warning, unless tests are required', async () => {
  const root = scriptedProject({ a: "report('')" });
  const [suite] = (await run({ root })).suites;
  assert.deepEqual([suite.status, suite.warnings], ['passed', ['It ran no tests.']]);
  assert.deepEqual((await run({ root, requireTests: true })).suites.map(brief), [['failed', '0/0/0', 'no tests']]);
  assert.equal((await run({ root: writeProject({}), requireTests: true })).status, 'failed');
});

test('a suite with no test files is listed but not started under skipEmpty', async () => {
  const { suites } = await run({ root: writeProject({ 'package.json': NODE_TEST }), skipEmpty: true });
  assert.deepEqual(
    suites.map(({ suiteName, runs, status }) => [suiteName, runs, status]),
    [['node:test', 0, 'passed']],
  );
});

test('coverage comes from the reports that the suite wrote', async () => {
  const script =
    "report(PASS); fs.writeFileSync('lcov.info', 'SF:cart.js\\nDA:1,1\\nDA:2,1\\nDA:3,0\\nend_of_record\\n')";
  const root = scriptedProject({ a: script }, { coverage: ['lcov.info'] }, { 'cart.js': 'a();\nb();\nc();\n' });
  const coverageOf = async (coverage) => (await run({ root, coverage })).suites[0].coverage;
  assert.deepEqual(await coverageOf(true), { linesCovered: 2, linesTotal: 3, percentage: 66.67 });
  assert.equal(await coverageOf(false), null);
});

test('repeat reports the test that both passes and fails, and not the one that always fails', async () => {
  const root = writeProject({
    'package.json': NODE_TEST,
    'cart.test.js': `const { test } = require('node:test'); const fs = require('node:fs');
      test('steady', () => {});
      test('broken', () => { throw new Error('always'); });
      test('wavers', () => { fs.appendFileSync('count', 'x'); if (fs.statSync('count').size === 2) throw new Error('now'); });`,
  });
  const [suite] = (await run({ root, repeat: 3 })).suites;
  assert.deepEqual(brief(suite), ['failed', '1/2/0', 'broken', 'wavers']);
  assert.deepEqual(
    suite.flaky.map(({ name, file, line, runs, failures }) => ({ name, file, line, runs, failures })),
    [{ name: 'wavers', file: 'cart.test.js', line: 4, runs: 3, failures: 1 }],
  );
});

test('a failure that has no place gets that of its test in the source', async () => {
  const files = { 'cart.test.js': "const { test } = require('node:test');\ntest('rounds', () => {});" };
  const { suites } = await run({ root: scriptedProject({ a: 'report(FAIL)' }, { name: 'node:test' }, files) });
  assert.deepEqual(
    suites.map(({ failures }) => failures),
    [[{ kind: 'test', name: 'rounds', message: '1 is not 2', file: 'cart.test.js', line: 2 }]],
  );
});

test('a runner with no adapter is an error, whose config excludes or runs it', async () => {
  const files = { 'tests/CartTest.php': '<?php' };
  const [suite] = (await run({ root: writeProject(files) })).suites;
  assert.deepEqual([suite.suiteName, ...brief(suite)], ['php', 'error', '0/0/0', 'cannot start']);
  const [replacing, excluding] = await Promise.all(
    suite.failures[0].message
      .match(/{.*}/g)
      .map((config) => run({ root: writeProject({ ...files, 'testworth.config.json': config }), dryRun: true })),
  );
  assert.deepEqual(
    replacing.suites.map(({ suiteName, command }) => [suiteName, command.length > 0]),
    [['php', true]],
  );
  assert.deepEqual([excluding.suites, excluding.excluded], [[], ['php']]);
});

test('tests of an unknown framework are not dropped, and a helper alone is no suite', async () => {
  const namesOf = async (files) => (await run({ root: writeProject(files) })).suites.map((one) => one.suiteName);
  assert.deepEqual(await namesOf({ 'tests/CartTest.php': '<?php' }), ['php']);
  assert.deepEqual(await namesOf({ 'package.json': {}, 'test/helper.js': 'exports.a = 1;' }), []);
  const { status } = await run({ root: writeProject({ 'package.json': {}, 'a.test.js': "it('a', () => {});" }) });
  assert.equal(status, 'error');
});

test('a path picks its suites, and a dry run starts none', async () => {
  const marking = `${PASSING} require('node:fs').writeFileSync('ran', '');`;
  const root = writeProject({
    'a/package.json': NODE_TEST,
    'a/a.test.js': marking,
    'b/package.json': NODE_TEST,
    'b/b.test.js': marking,
  });
  const ran = () => ['a', 'b'].filter((folder) => existsSync(join(root, folder, 'ran')));
  assert.match(
    runCli(root, ['run', '--dry-run']).stdout,
    /^a:node:test, in a\n  npm run test\n[^]+^Dry run: 2 suites/m,
  );
  assert.deepEqual(ran(), []);
  assert.deepEqual((await run({ cwd: root, path: 'b' })).suites.map(brief), [['passed', '1/0/0']]);
  assert.deepEqual(ran(), ['b']);
});

for (const [line, expected] of [
  ['', 1],
  ['--allow-failures', 0],
  ['--dry-run', 0],
  ['--timeout soon', 2],
  ['--timeout 0', 2],
  ['--repeat 1.5', 2],
  ['absent', 2],
]) {
  test(`with a failed test, testworth run ${line} exits ${expected}`, () => {
    const root = scriptedProject({ a: 'report(FAIL)' });
    assert.equal(runCli(root, ['run', ...line.split(' ').filter(Boolean)]).status, expected);
  });
}

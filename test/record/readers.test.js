import assert from 'node:assert/strict';
import { readdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { audit, flaky, smoke } from '../../dist/index.js';
import { runCli, writeProject } from '../support/project.js';
import { checkout, edit, FILES, record, TESTS } from './support.js';

const NAMES = [...'abcdefghij'];
const sourceOf = (names) => names.map((name) => `exports.${name} = function () {\n  return 1;\n};\n`).join('');
const testOf = (name, module, calls) => `const assert = require('node:assert');
const { test } = require('node:test');
const code = require('./${module}.js');
test('${name}', () => {
${calls.map((call) => `  assert.equal(code.${call}(), 1);\n`).join('')}});
`;

/** Of ten functions, `wide` reaches eight, `twin` one of those, and `edge` the other two. */
function project(more = {}) {
  return writeProject({
    'package.json': { scripts: { test: 'node --test' } },
    'many.js': sourceOf(NAMES.slice(0, 8)),
    'few.js': sourceOf(NAMES.slice(8)),
    'wide.test.js': testOf('wide', 'many', NAMES.slice(0, 8)),
    'twin.test.js': testOf('twin', 'many', ['a']),
    'edge.test.js': testOf('edge', 'few', NAMES.slice(8)),
    ...more,
  });
}

function recorded(root = project()) {
  const { stdout, stderr } = runCli(root, ['run', '--record']);
  assert.match(stdout, /Passed: /, stderr);
  return root;
}

const plan = (root, options) => smoke({ root, cwd: root, write: false, ...options });
const byFile = ({ files }, pick) => Object.fromEntries(files.map((one) => [one.file.split('.')[0], pick(one)]));
const failing = (...names) => ({
  ...TESTS,
  ...Object.fromEntries(names.map((name) => [name, { ...TESTS[name], status: 'failed' }])),
});

async function unsteady() {
  const root = checkout({ ...FILES, 'ci-smoke/smoke-plan.yaml': '' });
  await record(root, failing('scales'));
  await record(root, failing('scales', 'adds'));
  return root;
}

test('smoke takes times, criticality, coverage value and the reach of tiers from a real record', async () => {
  const overrides = { 'twin.test.js': { tier: 'T1' }, 'edge.test.js': { tier: 'T2' } };
  const root = recorded(project({ 'testworth.config.json': { smoke: { overrides } } }));
  const report = await plan(root);
  assert.deepEqual([report.timing, report.timedBy], ['measured', 'record']);
  assert.deepEqual(
    byFile(report, ({ scores }) => [scores.criticality, scores.coverageValue]),
    { edge: [2, 3], twin: [2, 3], wide: [4, 5] },
  );
  assert.deepEqual(
    report.tiers.map(({ reachShare }) => reachShare),
    [0.8, 0.8, 1, 0],
  );
  const { stdout } = runCli(root, ['smoke']);
  assert.match(stdout, /budget +reach\n +node +T0 .* 80%\n/);
  assert.match(stdout, /Times are measured, from the record/);
  const alone = await plan(root, { path: 'twin.test.js' });
  assert.deepEqual(alone.files[0].evidence, report.files.find(({ file }) => file === 'twin.test.js').evidence);
});

test('a stale test is estimated, and reach is not weighed against a part of the suite', async () => {
  const root = recorded();
  edit(root, 'few.js', 'return 1', 'return 2 - 1');
  const report = await plan(root);
  assert.deepEqual(
    byFile(report, ({ timing }) => timing),
    { edge: 'estimated', twin: 'measured', wide: 'measured' },
  );
  assert.ok(report.tiers.every((tier) => !('reachShare' in tier)));
  assert.match(report.notes.join('\n'), /1 of its 3 tests, as few\.js has changed[^]*reach of only 2 of 3 node tests/);
  rmSync(join(root, '.testworth'), { recursive: true });
  assert.deepEqual(
    byFile(report, ({ scores }) => scores),
    byFile(await plan(root), ({ scores }) => scores),
  );
});

test('the spare time of T0 goes to the file that adds reach', async () => {
  // Times come from the results, and only two of the three files fit.
  const cases = ['wide', 'twin', 'edge'].map(
    (name) => `<testcase name="${name}" file="${name}.test.js" time="${name === 'edge' ? 0.5 : 0.4}"/>`,
  );
  const root = project({
    'testworth.config.json': {
      smoke: { timeBudgets: { T0: 1.2 }, overrides: { 'wide.test.js': { tier: 'T0' } } },
    },
    'junit.xml': `<testsuite>${cases.join('')}</testsuite>`,
  });
  const options = { results: ['junit.xml'] };
  const tiers = (report) => byFile(report, ({ tier }) => tier);
  assert.deepEqual(tiers(await plan(root, options)), { edge: 'T1', twin: 'T0', wide: 'T0' });
  const report = await plan(recorded(root), options);
  assert.deepEqual(tiers(report), { edge: 'T0', twin: 'T1', wide: 'T0' });
  assert.equal(report.timedBy, undefined);
  assert.equal(byFile(report, ({ seconds }) => seconds).edge, 0.5);
});

test('smoke --check says the same with and without the record that made the plan', () => {
  const root = recorded(project({ 'testworth.config.json': { smoke: { timeBudgets: { T0: 0.01 } } } }));
  assert.equal(runCli(root, ['smoke', '--generate', '--markdown-only']).status, 0);
  const check = () => runCli(root, ['smoke', '--check', '--format', 'json']);
  const withRecord = check();
  rmSync(join(root, '.testworth'), { recursive: true });
  assert.deepEqual(check(), withRecord);
  assert.equal(withRecord.status, 0);
});

test('a test that the record has as flaky is a risk in smoke', async () => {
  const { files } = await plan(await unsteady());
  assert.deepEqual(
    files.flatMap(({ risks }) => risks.map(({ test: name, what }) => [name, what])),
    [['adds', 'failed 1 of 2 runs']],
  );
});

test('flaky reads the record when it is given no files', async () => {
  const root = await unsteady();
  assert.deepEqual(await flaky({ cwd: root }), {
    schemaVersion: 1,
    source: 'record',
    runs: 2,
    tests: [{ name: 'adds', file: 'a.test.js', line: 2, runs: 2, failures: 1, causes: [] }],
    broken: [{ name: 'scales', file: 'a.test.js', line: 5, runs: 2, failures: 2 }],
    warnings: [],
  });
  await plan(root, { write: true });
  assert.match(runCli(root, ['flaky']).stdout, /From the record[^]*1 flaky test and 1 broken test in 2 runs/);
  edit(root, 'sum.js', 'RATE = 2', 'RATE = 3');
  const later = await flaky({ cwd: root });
  assert.deepEqual([later.tests, later.broken], [[], []]);
  assert.match(later.warnings[0], /not used for 3 of its 4 tests, as sum\.js has changed/);
});

test('flaky gives no answer from a record that is missing, stale or damaged', async () => {
  await assert.rejects(flaky({ cwd: checkout() }), /name the result files/);
  const root = await unsteady();
  edit(root, 'page.html', '<p>', '<b>');
  await assert.rejects(flaky({ cwd: root }), /page\.html has changed/);
  const folder = join(root, '.testworth/record');
  writeFileSync(join(folder, readdirSync(folder)[0]), 'cut');
  await assert.rejects(flaky({ cwd: root }), /is damaged/);
});

test('an audit shows the outcomes of each new record, cached or not, and nothing else changes', async () => {
  const root = checkout();
  const run = (options) => audit({ root, cwd: root, ...options });
  const plain = await run();
  await record(root, { ...TESTS, idles: { ...TESTS.idles, status: 'skipped' } });
  const { results, ...rest } = await run();
  assert.deepEqual(rest, plain);
  assert.deepEqual([results.source, results.totals], ['record', { total: 4, passed: 3, failed: 0, skipped: 1 }]);
  assert.deepEqual(results.slowest[0], { name: 'adds', file: 'a.test.js', line: 2, duration: 0.5 });

  await record(root, failing('adds'));
  assert.match(
    runCli(root).stdout,
    /4 tests in the record, as each last ran: 3 passed, 1 failed[^]*adds +failed 1 of 2/,
  );
  assert.equal((await run({ paths: ['b.test.js'] })).results.totals.total, 1);
  writeFileSync(join(root, 'junit.xml'), '<testsuite><testcase name="adds"/></testsuite>');
  const supplied = (await run({ results: ['junit.xml'] })).results;
  assert.deepEqual([supplied.source, supplied.totals.total, supplied.flaky], [undefined, 1, []]);
});

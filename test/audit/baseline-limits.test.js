// What a baseline follows, and what it must not hide.
import assert from 'node:assert/strict';
import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { audit, init } from '../../dist/index.js';
import { commit, repository, write } from '../host/support.js';
import { connect } from '../mcp/support.js';
import { git } from '../project/support.js';
import { runCli, writeProject } from '../support/project.js';

const EMPTY = "it('a', () => {});\n";
const FOCUSED = "it.only('a', () => { expect(f()).toBe(1); });\n";
const rules = { 'pyramid-shape': 'off' };

async function recorded(cwd) {
  await audit({ cwd, rules, updateBaseline: true });
  return async (options) => {
    const { findings } = await audit({ cwd, rules, ...options });
    return findings.filter(({ baselined }) => !baselined).map(({ rule, file }) => `${rule} ${file}`);
  };
}

test('an entry follows a file that moves, also in a hook, and stands for one copy', async () => {
  const cwd = writeProject({ 'a.test.js': EMPTY });
  const fresh = await recorded(cwd);
  write(cwd, { 'src/b.test.js': EMPTY });
  assert.deepEqual(await fresh(), ['empty-test src/b.test.js']);
  rmSync(join(cwd, 'a.test.js'));
  assert.deepEqual([await fresh(), await fresh({ paths: ['src/b.test.js'] })], [[], []]);
  assert.equal((await audit({ cwd, rules })).baseline.gone, 0);
  write(cwd, { 'src/c.test.js': EMPTY });
  assert.deepEqual(await fresh(), ['empty-test src/c.test.js']);
});

test('it follows a class that is renamed with its file, and no other test', async () => {
  const java = (type, method) =>
    `import org.junit.Test;\npublic class ${type} {\n  @Test public void ${method}() {}\n}\n`;
  const cwd = writeProject({ 'CartTest.java': java('CartTest', 'adds') });
  const fresh = await recorded(cwd);
  rmSync(join(cwd, 'CartTest.java'));
  write(cwd, { 'BasketTest.java': java('BasketTest', 'adds'), 'ATest.java': java('ATest', 'removes') });
  assert.deepEqual(await fresh(), ['empty-test ATest.java']);
});

test('an update in a sparse checkout keeps the entries of the rest', async () => {
  const cwd = repository({ 'e2e/a.test.js': EMPTY, 'api/a.test.js': EMPTY });
  await audit({ cwd, updateBaseline: true });
  commit(cwd);
  const text = () => readFileSync(join(cwd, 'testworth-baseline.json'), 'utf8');
  const before = text();
  git(cwd, 'sparse-checkout', 'set', 'e2e');
  const { summary, baseline } = await audit({ cwd, updateBaseline: true });
  assert.deepEqual([summary.files, baseline.gone, text()], [1, 0, before]);
});

test('a fall in coverage is new, and a rise or a narrower scope is not', async () => {
  const lcov = (file, covered) =>
    `SF:${file}\n${Array.from({ length: 10 }, (_, at) => `DA:${at + 1},${Number(at < covered)}\n`).join('')}end_of_record\n`;
  const report = (covered) => ({ 'lcov.info': lcov('a/a.js', covered) + lcov('b/b.js', 1) });
  const cwd = writeProject({ 'a/a.js': 'a();\n'.repeat(10), 'b/b.js': 'b();\n'.repeat(10), ...report(6) });
  const fresh = await recorded(cwd);
  assert.deepEqual(await fresh({ paths: ['b'] }), []);
  write(cwd, report(7));
  assert.deepEqual(await fresh(), []);
  write(cwd, report(5));
  assert.deepEqual(await fresh(), ['low-coverage lcov.info']);
});

test('a test that is added under a known skip is new', async () => {
  const group = (count) => ({ 'a.test.js': `describe.skip('g', () => {\n${EMPTY.repeat(count)}});\n` });
  const cwd = writeProject(group(2));
  const fresh = await recorded(cwd);
  write(cwd, group(3));
  assert.deepEqual(await fresh(), ['skipped-test a.test.js']);
});

test('--no-baseline shows what a baseline accepts, and its rule has not passed', async () => {
  const cwd = writeProject({ 'a.test.js': FOCUSED });
  const { checks } = await audit({ cwd, updateBaseline: true });
  assert.deepEqual(checks[0], { rule: 'focused-test', status: 'failed', count: 0 });
  const behind = runCli(cwd, ['--no-baseline']);
  assert.deepEqual([runCli(cwd).status, behind.status], [0, 1]);
  assert.match(behind.stdout, /critical\[focused-test\]/);
  await assert.rejects(audit({ cwd, baseline: false, updateBaseline: true }), /Drop one/);
});

test('init counts what an audit shows', async () => {
  const cwd = writeProject({ 'a.test.js': FOCUSED, 'test/a_test.dart': "test.only('a', () { expect(1); });\n" });
  const { baseline } = await init({ cwd });
  const { summary } = await audit({ cwd, baseline: false });
  assert.deepEqual([baseline.critical, summary.findings.critical, summary.hidden], [1, 1, 1]);
  assert.equal(baseline.findings, (await audit({ cwd })).baseline.known);
});

test('MCP lists the known findings behind a blocked release, after the new ones', async (t) => {
  const cwd = writeProject({ 'a.test.js': FOCUSED });
  await audit({ cwd, updateBaseline: true });
  write(cwd, { 'b.test.js': EMPTY });
  const { client, call } = await connect(cwd);
  t.after(() => client.close());
  const listed = async (input) =>
    (await call('audit', { minSeverity: 'high', ...input })).items.map((it) => [it.rule, it.baselined]);
  assert.deepEqual(await listed(), [
    ['empty-test', false],
    ['focused-test', true],
  ]);
  assert.deepEqual(await listed({ baselined: false }), [['empty-test', false]]);
});

test('a patch leaves a focus marker beside one that the baseline keeps', async () => {
  const cwd = writeProject({ 'a.test.js': FOCUSED });
  await recorded(cwd);
  write(cwd, { 'a.test.js': FOCUSED + FOCUSED.replace("'a'", "'b'") });
  await audit({ cwd, patch: 'p.patch' });
  assert.equal(readFileSync(join(cwd, 'p.patch'), 'utf8'), '');
});

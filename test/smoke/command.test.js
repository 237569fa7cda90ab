import assert from 'node:assert/strict';
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { parse } from 'yaml';
import { smoke } from '../../dist/index.js';
import { runCli, writeProject } from '../support/project.js';

const PLAN = 'ci-smoke/smoke-plan.yaml';
const testOf = (name, before = '') => `import { expect, test } from 'vitest';
import { ${name} } from './${name}.js';
test('${name} gives its answer', async () => {
  ${before}
  expect(${name}('a')).toBe('b');
});
`;
const SLEEP = 'await new Promise((done) => setTimeout(done, 200));';

function project(more = {}) {
  const root = writeProject({
    'package.json': { devDependencies: { vitest: '^3.0.0' } },
    'login.test.js': testOf('login'),
    'payment.test.js': testOf('payment', SLEEP),
    ...more,
  });
  const read = (path = PLAN) => readFileSync(join(root, path), 'utf8');
  const write = (path, text) => writeFileSync(join(root, path), text);
  return { root, read, write, plan: (options) => smoke({ root, cwd: root, ...options }) };
}

const tiersOf = ({ files }) => files.map(({ file, tier, pinned }) => `${file} ${tier}${pinned ? ' pinned' : ''}`);

test('saves the plan, and a second run gives the same bytes', async () => {
  const { plan, read } = project();
  const first = await plan();
  const text = read();
  assert.deepEqual([tiersOf(first), first.written], [['login.test.js T0', 'payment.test.js T1'], [PLAN]]);
  assert.deepEqual([await plan(), read()], [first, text]);
});

test('a changed tier becomes a pin, and comments, keys and rationales stay', async () => {
  const { plan, read, write } = project();
  await plan();
  const edited = read()
    .replace('tier: T1', 'tier: T0 # we need it\n    owner: payments')
    .replace(/rationale: .*/, 'rationale: ours');
  write(PLAN, `${edited}reviewed: true\n`);
  await plan();
  const report = await plan();
  assert.deepEqual(tiersOf(report), ['login.test.js T0', 'payment.test.js T0 pinned']);
  assert.deepEqual(
    report.checks.filter(({ status }) => status === 'failed').map(({ id }) => id),
    ['steady'],
  );
  assert.match(read(), /tier: T0 # we need it\n {4}owner: payments\n {4}pinned: true\n/);
  assert.deepEqual([parse(read()).reviewed, parse(read()).files['login.test.js'].rationale], [true, 'ours']);

  write(PLAN, read().replace('pinned: true', 'pinned: false'));
  assert.deepEqual(tiersOf(await plan()), ['login.test.js T0', 'payment.test.js T1']);
});

test('a file that is gone leaves the plan, unless it is pinned or has a comment', async () => {
  const { root, plan, read, write } = project({ 'a.test.js': testOf('a'), 'b.test.js': testOf('b') });
  await plan();
  write(PLAN, read().replace('pinned: false', 'pinned: true').replace('  b.test.js:', '  # ask first\n  b.test.js:'));
  for (const name of ['a', 'b', 'payment']) rmSync(join(root, `${name}.test.js`));
  const { warnings } = await plan();
  assert.deepEqual(Object.keys(parse(read()).files), ['a.test.js', 'b.test.js', 'login.test.js']);
  assert.match(warnings.join('\n'), /^a\.test\.js is pinned to T\d, but is gone or has no tests\. [^\n]+$/);
});

test('a pinned file that cannot be analysed is kept and named', async () => {
  const { plan, read, write } = project();
  await plan();
  write(PLAN, read().replace('pinned: false', 'pinned: true'));
  const text = read();
  write('login.test.js', 'test((((');
  assert.deepEqual((await plan()).warnings, [
    'No tier runs the 1 file that could not be analysed. Keep a CI job for such files.',
    'login.test.js is pinned to T0, but could not be analysed. The pin is kept, and no tier runs the file.',
  ]);
  assert.equal(read(), text);
});

test('a run on one folder keeps the entries of the rest', async () => {
  const { plan, read } = project({ 'app/home.test.js': testOf('home') });
  await plan();
  const text = read();
  assert.equal((await plan({ path: 'app' })).files.length, 1);
  assert.equal(read(), text);
});

for (const [text, message] of [
  ['files: [', /Cannot read the plan ci-smoke\/smoke-plan\.yaml: .*line 1/],
  ['- a', /version: 1/],
  ['version: 2\nfiles: {}', /version: 1/],
  ['version: 1\nfiles:\n  a.test.js:\n    tier: T9', /the tier of a\.test\.js cannot be "T9"/],
  ['version: 1\nfiles:\n  a.test.js:\n    tier: T1\n    pinned: yes', /must be true or false/],
]) {
  test(`an unreadable plan is left as it is: ${JSON.stringify(text)}`, async () => {
    const { plan, read } = project({ [PLAN]: text });
    await assert.rejects(plan({ force: true }), { name: 'InputError', message });
    assert.equal(read(), text);
  });
}

test('--check writes nothing, and exits 1 for a file in no tier', async () => {
  const { root, plan, read, write } = project();
  assert.deepEqual([(await plan({ check: true })).passed, existsSync(join(root, 'ci-smoke'))], [false, false]);
  await plan();
  const text = read();
  assert.equal((await plan({ check: true })).passed, true);
  write('home.test.js', testOf('home'));
  const { status, stdout } = runCli(root, ['smoke', '--check']);
  assert.deepEqual([status, read()], [1, text]);
  assert.match(stdout, /home\.test\.js: in no tier/);
});

const generatedCheck = ({ passed, checks }) => {
  const { status, concerns } = checks.find(({ id }) => id === 'generated');
  return [passed, status, ...concerns.map(({ file }) => file)];
};

test('--check fails until the generated files run the plan', async () => {
  const { root, plan, read, write } = project();
  await plan({ generate: true });
  assert.deepEqual(generatedCheck(await plan({ check: true })), [true, 'passed']);
  write(PLAN, read().replace('tier: T1', 'tier: T2'));
  assert.deepEqual(generatedCheck(await plan({ check: true })), [false, 'failed', 'ci-smoke/node/t1.sh']);
  assert.match(runCli(root, ['smoke', '--check']).stdout, /Failed: the generated files do not run the plan/);
  await plan({ generate: true });
  rmSync(join(root, 'ci-smoke/node/only.cjs'));
  assert.deepEqual(generatedCheck(await plan({ check: true })), [false, 'failed', 'ci-smoke/node/only.cjs']);
});

test('--check cannot tell what an edited script runs, unless it has lost a part', async () => {
  const { root, plan, read, write } = project();
  const script = 'ci-smoke/node/t0.sh';
  await plan({ generate: true });
  write(script, `export TZ=UTC\n${read(script)}`);
  assert.deepEqual(generatedCheck(await plan({ check: true })), [true, 'unknown', script]);
  assert.match(runCli(root, ['smoke', '--check']).stdout, /unknown {2}The generated files run the plan/);
  assert.match(runCli(root, ['smoke', '--check', '--format', 'markdown']).stdout, /\*\*Unknown:\*\* The generated/);
  write(script, read(script).replace('login.test.js', ''));
  assert.deepEqual(generatedCheck(await plan({ check: true })), [false, 'failed', script]);
});

test('--check names a copy of the workflow that lacks a test step', async () => {
  const { root, plan, read, write } = project();
  const copy = '.github/workflows/smoke-node.yml';
  await plan({ generate: true });
  mkdirSync(join(root, '.github/workflows'), { recursive: true });
  write(copy, read('ci-smoke/workflows/smoke-node.yml').replaceAll('t0.sh', 't0.sh --mine'));
  assert.deepEqual(generatedCheck(await plan({ check: true })), [true, 'passed']);
  write(copy, read(copy).replace('t1.sh', 't0.sh'));
  assert.deepEqual(generatedCheck(await plan({ check: true })), [true, 'unknown', copy]);
});

test('a run on one folder spends only what the rest has left of a budget', async () => {
  const { plan, read, write } = project({
    'api/feed.test.js': testOf('feed'),
    'web/list.test.js': testOf('list'),
    'testworth.config.json': { smoke: { timeBudgets: { T0: 0.03 } } },
  });
  await plan({ generate: true });
  const before = [read(), read('ci-smoke/node/t0.sh')];
  write('api/feed.test.js', testOf('feed').replace('gives its answer', 'still answers'));
  assert.deepEqual(tiersOf(await plan({ path: 'web' })), ['web/list.test.js T1']);
  await plan({ path: 'web', generate: true });
  assert.deepEqual([read(), read('ci-smoke/node/t0.sh')], before);
});

test('a run on one platform keeps the others in the plan and the overall report', () => {
  const { root, read } = project({ 'pytest.ini': '', 'test_home.py': 'def test_home():\n    assert home() == 1\n' });
  runCli(root, ['smoke', '--generate', '--markdown-only']);
  const before = read();
  assert.equal(runCli(root, ['smoke', '--generate', '--markdown-only', '--platform', 'python']).status, 0);
  assert.equal(read(), before);
  assert.match(read('ci-smoke/reports/smoke-plan.md'), /login\.test\.js[^]*test_home\.py/);
  assert.equal(runCli(root, ['smoke', '--check']).status, 0);
});

test('generating keeps the reviewed tiers, and an override comes before them', async () => {
  const { plan, write } = project();
  await plan();
  write('payment.test.js', testOf('payment'));
  write('testworth.config.json', JSON.stringify({ smoke: { overrides: { 'log*': { tier: 'T2' } } } }));
  assert.deepEqual(tiersOf(await plan({ generate: true })), ['login.test.js T2 pinned', 'payment.test.js T1']);
  assert.deepEqual(tiersOf(await plan()), ['login.test.js T2 pinned', 'payment.test.js T0']);
});

test('an edited file stops all writing, unless it is forced', async () => {
  const { root, plan, read, write } = project();
  const [, first, ...rest] = (await plan({ generate: true })).written;
  const [last, original] = [rest.at(-1), read(rest.at(-1))];
  rmSync(join(root, first));
  write(last, 'mine');
  await assert.rejects(plan({ generate: true }), {
    name: 'InputError',
    message: /was edited after testworth wrote it/,
  });
  assert.deepEqual([read(last), existsSync(join(root, first))], ['mine', false]);
  await plan({ generate: true, force: true });
  assert.equal(read(last), original);
});

test('weights that do not sum to one are an error', async () => {
  const { plan } = project({ 'testworth.config.json': { smoke: { scoringWeights: { speed: 0.5 } } } });
  await assert.rejects(plan(), {
    name: 'InputError',
    message: /smoke\.scoringWeights: the weights must sum to 1, and sum to 1\.25/,
  });
});

test('nothing is uploaded without a folder id or a workbook, and a failure names the local workbook', () => {
  const { root, write } = project();
  const upload = (...flags) => runCli(root, ['smoke', '--upload', ...flags], { TESTWORTH_DRIVE_TOKEN: undefined });
  assert.match(upload().stdout, /Nothing was uploaded: the config has no smoke\.driveFolderId/);
  // This id is refused before any request is made.
  write('testworth.config.json', JSON.stringify({ smoke: { driveFolderId: 'not an id' } }));
  assert.match(upload('--markdown-only').stdout, /Nothing was uploaded: --markdown-only/);
  const { status, stderr } = upload();
  assert.deepEqual([status, existsSync(join(root, /The workbook is (.+)\.\n/.exec(stderr)[1]))], [2, true]);
});

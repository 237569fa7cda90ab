import assert from 'node:assert/strict';
import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { test } from 'node:test';
import { touchedBy, linePrints } from '../../dist/evidence/record/edits.js';
import { run } from '../../dist/index.js';
import { writeProject } from '../support/project.js';
import { checkout, edit, FILES, git, record, selected, TESTS } from './support.js';

const LOADERS = ['adds', 'scales', 'starts'];
const NEW_TEST = "require('node:test').test('is new', () => {});";
const write = (file, text) => (root) => writeFileSync(join(root, file), text);
const change = (file, from, to) => (root) => edit(root, file, from, to);

const EDITS = {
  nothing: [() => {}, []],
  "a function's body": [change('sum.js', 'a + b', 'a - b'), ['adds']],
  'a line added to a body': [change('sum.js', 'RATE;\n}', 'RATE;\n  log();\n}'), ['scales']],
  'a line taken from a body': [change('sum.js', '  return a * RATE;\n', ''), ['scales']],
  'a signature': [change('sum.js', '(a, b)', '(b, a)'), LOADERS, /outside the body/],
  'a constant': [change('sum.js', '= 2', '= 3'), LOADERS, /outside the body/],
  'a body that is closed early': [change('sum.js', 'a + b;', 'a + b;\n};\nthrow 1;\n{'), LOADERS],
  'a function that runs at import': [change('sum.js', 'return 1', 'return 2'), ['starts'], /shared set-up/],
  'a function that no test calls, which may not compile': [change('sum.js', 'return 0', 'return ('), ['adds']],
  "a test's body": [change('a.test.js', 'check()', 'check(1)'), ['adds']],
  'a test file in which no test is left': [write('c.test.js', ''), 'all', /no test can be read/],
  'a new test file': [write('d.test.js', NEW_TEST), ['is new']],
  'a deleted module': [(root) => rmSync(join(root, 'sum.js')), LOADERS],
  'a template': [write('page.html', '<b>'), 'all', /^changed, and/],
  'a deleted template': [(root) => rmSync(join(root, 'page.html')), 'all', /^is gone/],
  'a new module': [write('sum.json', '{}'), 'all', /^is new/],
};

for (const [name, [apply, expected, reason]] of Object.entries(EDITS)) {
  test(`--changed after ${name}`, async () => {
    const root = checkout();
    await record(root);
    apply(root);
    const { names, selection } = await selected(root);
    assert.deepEqual(names, expected);
    if (reason) assert.match(selection.widened[0].reason, reason);
  });
}

test('an ignored .env widens', async () => {
  const root = checkout({ ...FILES, '.gitignore': '.env', '.env': 'A=1' });
  await record(root);
  assert.deepEqual((await selected(root)).names, []);
  edit(root, '.env', '1', '2');
  assert.equal((await selected(root)).names, 'all');
});

test('an edit since the base counts though the record has seen it, and so does a commit since the record', async () => {
  const root = checkout();
  edit(root, 'sum.js', 'return a + b', 'a++;\n  return a + b');
  git(root, 'commit', '-am', 'Add');
  await record(root);
  assert.deepEqual((await selected(root, { base: 'HEAD~1' })).names, ['adds']);
  edit(root, 'sum.js', 'a * RATE', 'a / RATE');
  git(root, 'commit', '-am', 'Scale');
  assert.deepEqual((await selected(root)).names, ['scales']);
  await assert.rejects(selected(root, { base: 'nowhere' }), /Cannot compare with nowhere/);
});

test('without git, the record alone tells what changed', async () => {
  const root = writeProject(FILES);
  assert.equal((await selected(root)).names, 'all');
  await record(root);
  edit(root, 'sum.js', 'a + b', 'a - b');
  assert.deepEqual((await selected(root)).names, ['adds']);
});

test('tests that failed, whose reach is incomplete, or that a failure kept from running, are always selected', async () => {
  const root = checkout();
  const { adds, scales, starts } = TESTS;
  await record(root, { adds: { ...adds, status: 'failed' }, scales, starts: { ...starts, isIncomplete: true } });
  assert.deepEqual((await selected(root)).names, ['adds', 'starts', 'idles']);
});

test('a result that joins to no test runs its whole file when its trace is touched', async () => {
  const root = checkout();
  await record(root, { ...TESTS, made: { file: 'c.test.js', calls: ['scale'] } });
  assert.deepEqual((await selected(root)).names, []);
  edit(root, 'sum.js', 'a * RATE', 'a / RATE');
  const { only } = await selected(root);
  assert.deepEqual(
    only.map(({ name, withItsFile }) => [name, withItsFile]),
    [
      ['scales', undefined],
      ['idles', true],
    ],
  );
});

test('a statement after the end of a Python function is not in its body', () => {
  const prints = (text) => linePrints(Buffer.from(text));
  const regions = [
    { kind: 'module', line: 1, endLine: 2 },
    { kind: 'function', line: 1, endLine: 2, body: [2, 2] },
  ];
  const outline = { lines: prints('def f():\n    a()\n'), regions };
  assert.deepEqual(touchedBy(outline, [prints('def f():\n    a()\n    b()\n')]), new Set([1]));
  assert.equal(touchedBy(outline, [prints('def f():\n    a()\nb()\n')]), 'all');
});

test('with no record, the suites of the changed projects run, and of those that name them', async () => {
  const member = (name, dependencies) => ({
    [`${name}/package.json`]: { name, scripts: { test: 'node --test' }, dependencies },
    [`${name}/a.test.js`]: NEW_TEST,
  });
  const root = checkout({
    ...member('core'),
    ...member('shop', { core: '*' }),
    ...member('web', { shop: '*' }),
    ...member('zoo'),
  });
  const started = async () =>
    (await run({ cwd: root, changed: true, dryRun: true })).suites
      .filter((one) => one.command)
      .map((one) => one.directory);
  assert.deepEqual(await started(), []);
  write('core/data.txt', '1')(root);
  assert.deepEqual(await started(), ['core', 'shop', 'web']);
  write('outside.txt', '1')(root);
  assert.deepEqual(await started(), ['core', 'shop', 'web', 'zoo']);
});

test('a suite that cannot record is named', async () => {
  const suites = [{ name: 'own', command: [process.execPath, '-e', '0'] }];
  const report = await run({ cwd: writeProject({ 'testworth.config.json': { run: { suites } } }), record: true });
  assert.match(report.suites[0].warnings.join('\n'), /The record does not cover it/);
});

test('a partial update keeps the reach of the other tests, where a new file comes before theirs', async () => {
  const root = checkout();
  await record(root);
  write('0.test.js', NEW_TEST)(root);
  git(root, 'add', '0.test.js');
  git(root, 'commit', '-m', 'Add');
  await record(root, { scales: TESTS.scales }, { isNarrowed: true });
  edit(root, 'sum.js', 'a + b', 'a - b');
  assert.deepEqual((await selected(root)).names, ['is new', 'adds']);
});

test('installed packages that git does not ignore are no change', async () => {
  const root = checkout();
  for (const file of ['env/pyvenv.cfg', 'node_modules/a/index.js']) {
    mkdirSync(dirname(join(root, file)), { recursive: true });
    write(file, '')(root);
  }
  await record(root);
  edit(root, 'sum.js', 'a + b', 'a - b');
  assert.deepEqual((await selected(root)).names, ['adds']);
});

import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync, utimesSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { beforeEach, test } from 'node:test';
import { promisify } from 'node:util';
import { audit } from '../../dist/index.js';
import { CLI, cleanEnvironment, runCli, writeProject } from '../support/project.js';

const PROJECT = `
  -- package.json --
  { "devDependencies": { "vitest": "3" } }
  -- src/cart.js --
  export function total(items) { return items.length }
  -- src/ship.js --
  export function ship() {}
  -- test/helpers.js --
  import { expect } from 'vitest'
  export function verify(value) { expect(value).toBe(1) }
  export function twice(value) { verify(value) }
  -- test/a.test.js --
  import { it } from 'vitest'
  import { twice } from './helpers.js'
  import { total } from '../src/cart.js'
  it('counts', () => { twice(total([1])) })
  -- test/b.test.js --
  import { it } from 'vitest'
  import { twice } from './helpers.js'
  it('counts again', () => { twice(1) })
  -- test/c.test.js --
  import { it } from 'vitest'
  import { ship } from '../src/ship.js'
  it('ships', () => { ship() })
  // testworth-ignore skipped-test -- not yet
  it.skip('tracks', () => { ship() })
`;

let root;
let folder;

beforeEach(() => {
  root = writeProject(PROJECT);
  folder = join(writeProject({}), 'cache');
  process.env.TESTWORTH_CACHE_DIR = folder;
});

/** Audits with the cache, checks the result against an audit without it, and gives the files that were analysed. */
async function audited() {
  const analysed = [];
  const report = await audit({ root, cwd: root, onProgress: ({ file }) => analysed.push(file) });
  assert.equal(JSON.stringify(report), JSON.stringify(await audit({ root, cwd: root, cache: false })));
  const unchecked = report.findings.filter(({ rule }) => rule === 'no-assertion').map(({ file }) => file);
  return { analysed: analysed.filter((file) => file.includes('.test.')), unchecked, report };
}

function edit(path, change) {
  writeFileSync(join(root, path), change(readFileSync(join(root, path), 'utf8')));
}

function cacheFile() {
  return join(folder, 'outcomes', readdirSync(join(folder, 'outcomes'))[0]);
}

const ALL = ['test/a.test.js', 'test/b.test.js', 'test/c.test.js'];

test('a second audit analyses nothing, and gives the same report', async () => {
  assert.deepEqual((await audited()).analysed, ALL);
  const second = await audited();
  assert.deepEqual(second.analysed, []);
  assert.equal(second.report.summary.suppressed, 1);
});

test('only a changed test file is analysed again', async () => {
  await audited();
  edit('test/b.test.js', (text) => text.replace('it(', 'it.only('));
  const { analysed, report } = await audited();
  assert.deepEqual(analysed, ['test/b.test.js']);
  assert.equal(report.findings[0].rule, 'focused-test');
});

test('the cache goes by content: a file that is written again unchanged stays cached', async () => {
  await audited();
  edit('test/helpers.js', (text) => text);
  assert.deepEqual((await audited()).analysed, []);
});

test('an edit that keeps the size and the time is seen', async () => {
  await audited();
  const { atime, mtime } = statSync(join(root, 'test/helpers.js'));
  edit('test/helpers.js', (text) => text.replace('expect(value).toBe(1)', 'String(value).trim(1)'));
  utimesSync(join(root, 'test/helpers.js'), atime, mtime);
  assert.deepEqual((await audited()).unchecked, ALL);
});

test('a changed helper invalidates each of its users, also one that reused what the first worked out', async () => {
  assert.deepEqual((await audited()).unchecked, ['test/c.test.js']);
  edit('test/helpers.js', (text) => text.replace('expect(value).toBe(1)', 'return value'));
  const { analysed, unchecked } = await audited();
  assert.deepEqual(analysed, ['test/a.test.js', 'test/b.test.js']);
  assert.deepEqual(unchecked, ALL);
});

test('production code that starts to check invalidates the test that calls it', async () => {
  await audited();
  edit('src/ship.js', () => "import { expect } from 'vitest'\nexport function ship() { expect(Date.now()).toBe(1) }\n");
  const { analysed, unchecked } = await audited();
  assert.deepEqual(analysed, ['test/c.test.js']);
  assert.deepEqual(unchecked, []);
});

test('a changed config and a changed framework each invalidate everything', async () => {
  writeFileSync(join(root, 'testworth.config.json'), '{}');
  await audited();
  edit('testworth.config.json', () => '{ "assertions": ["ship"] }');
  assert.deepEqual(await audited().then(({ analysed, unchecked }) => [analysed, unchecked]), [ALL, []]);
  edit('package.json', (text) => text.replace('vitest', 'jest'));
  assert.deepEqual((await audited()).analysed, ALL);
});

test('a file that comes or goes, or a new version in the manifest, invalidates only what it bears on', async () => {
  await audited();
  writeFileSync(join(root, 'test/d.test.js'), "it('is new', () => { run() })");
  edit('package.json', (text) => text.replace('"3"', '"4"'));
  assert.deepEqual((await audited()).analysed, ['test/d.test.js']);
  writeFileSync(join(root, 'test/helpers.ts'), 'export function twice() {}');
  assert.deepEqual((await audited()).analysed, ALL.slice(0, 2));
  rmSync(join(root, 'test/b.test.js'));
  assert.deepEqual(await audited().then(({ analysed, report }) => [analysed, report.summary.files]), [[], 3]);
});

test('an ignored file that takes the place of a helper is seen', async () => {
  writeFileSync(join(root, '.gitignore'), '*.ts\n');
  await audited();
  writeFileSync(join(root, 'test/helpers.ts'), 'export function twice() {}');
  assert.deepEqual((await audited()).analysed, ALL.slice(0, 2));
});

test('with results, only the files whose tests ran differently are judged again', async () => {
  const results = join(writeProject({}), 'junit.xml');
  const judged = async (cases) => {
    const rows = cases.map(([file, name]) => `<testcase classname="${file}" file="${file}" name="${name}"/>`);
    writeFileSync(results, `<testsuite>${rows.join('')}</testsuite>`);
    const [options, analysed] = [{ root, cwd: root, results: [results] }, []];
    const report = await audit({ ...options, onProgress: ({ file }) => analysed.push(file) });
    assert.equal(JSON.stringify(report), JSON.stringify(await audit({ ...options, cache: false })));
    return [analysed, report.findings.filter(({ rule }) => rule === 'never-run').length];
  };
  edit(ALL[0], (text) => `${text}it('counts two', () => { twice(2) })\n`);
  const cases = [
    [ALL[0], 'counts'],
    [ALL[1], 'counts again'],
    [ALL[2], 'ships'],
    [ALL[0], 'counts two'],
  ];
  assert.equal((await judged(cases))[1], 0);
  assert.deepEqual(await judged(cases), [[], 0]);
  assert.deepEqual(await judged(cases.slice(0, 3)), [[ALL[0]], 1]);
});

test('a changed tsconfig invalidates the imports that it resolved', async () => {
  const paths = (target) => JSON.stringify({ compilerOptions: { baseUrl: '.', paths: { kit: [target] } } });
  writeFileSync(join(root, 'base.json'), paths('test/helpers.js'));
  writeFileSync(join(root, 'tsconfig.json'), '{ "extends": "./base.json" }');
  writeFileSync(join(root, 'test/idle.js'), 'export function twice() {}');
  for (const path of ALL.slice(0, 2)) edit(path, (text) => text.replace('./helpers.js', 'kit'));
  assert.deepEqual((await audited()).unchecked, ['test/c.test.js']);
  edit('base.json', () => paths('test/idle.js'));
  assert.deepEqual((await audited()).unchecked.toSorted(), ALL);
});

for (const [name, spoil] of Object.entries({
  empty: () => '',
  truncated: (text) => text.slice(0, text.length / 2),
  altered: (text) => text.replace('no-assertion"', 'tautology"').replaceAll('"line":3', '"line":4'),
})) {
  test(`a cache file that is ${name} is not used, and is replaced`, async () => {
    await audited();
    writeFileSync(cacheFile(), spoil(readFileSync(cacheFile(), 'utf8')));
    assert.deepEqual((await audited()).analysed, ALL);
    assert.deepEqual((await audited()).analysed, []);
  });
}

test('a cache folder that cannot be written changes nothing', async () => {
  // Permissions do not stop root, and a file in the folder's place stops everyone.
  writeFileSync(folder, '');
  assert.deepEqual((await audited()).analysed, ALL);
  assert.deepEqual((await audited()).analysed, ALL);
});

for (const command of ['audit', 'list', 'mocks', 'smoke']) {
  test(`${command} writes nothing to the cache with --no-cache, and fills it without`, () => {
    assert.equal(runCli(root, [command, '--no-cache']).status, 0);
    assert.equal(existsSync(folder), false);
    assert.equal(runCli(root, [command]).status, 0);
    assert.ok(existsSync(join(folder, 'outcomes')));
  });
}

test('runs that share a cache at once give the same bytes', async () => {
  const options = { cwd: root, env: cleanEnvironment() };
  const run = () => promisify(execFile)(process.execPath, [CLI, '--format', 'json'], options);
  const outputs = await Promise.all([run(), run(), run(), run()]);
  const expected = runCli(root, ['--format', 'json', '--no-cache']).stdout;
  assert.deepEqual([...new Set([...outputs, await run()].map(({ stdout }) => stdout))], [expected]);
  assert.equal(readdirSync(join(folder, 'outcomes')).length, 1);
});

test('a change to the paths that a tsconfig inherits reaches every file that imports by them', async () => {
  const importer = `
  import { it } from 'vitest'
  import { verify } from 'kit'
  it('counts', () => { verify(1) })`;
  root = writeProject(`
  -- package.json --
  { "devDependencies": { "vitest": "3" } }
  -- tsconfig.json --
  { "extends": "./config/base" }
  -- config/base.json --
  { "compilerOptions": { "paths": { "kit": ["../test/strict.js"] } } }
  -- test/strict.js --
  export function verify(value) { expect(value).toBe(1) }
  -- test/lax.js --
  export function verify(value) { String(value) }
  -- test/a.test.js --${importer}
  -- test/b.test.js --${importer}
`);
  assert.deepEqual((await audited()).unchecked, []);
  edit('config/base.json', (text) => text.replace('strict', 'lax'));
  assert.deepEqual((await audited()).unchecked, ['test/a.test.js', 'test/b.test.js']);
});

for (const [place, named, path] of [
  ['installed', 'shared-config', 'app/node_modules/shared-config/tsconfig.json'],
  ['installed above the root', 'shared-config/base.json', 'node_modules/shared-config/base.json'],
  ['generated', './.generated/tsconfig.json', 'app/.generated/tsconfig.json'],
  ['above the root', '../base.json', 'base.json'],
]) {
  test(`a tsconfig's base that is ${place} counts once it appears`, async () => {
    const outer = writeProject({
      'app/.gitignore': '.generated\n',
      'app/tsconfig.json': JSON.stringify({ extends: named, compilerOptions: { baseUrl: '.' } }),
      'app/test/lax.js': 'export function confirm(value) { String(value) }',
      'app/test/a.test.js': "import { confirm } from 'kit'\nit('counts', () => { confirm(1) })",
    });
    root = join(outer, 'app');
    await audited();
    assert.deepEqual((await audited()).analysed, []);
    mkdirSync(dirname(join(outer, path)), { recursive: true });
    writeFileSync(join(outer, path), JSON.stringify({ compilerOptions: { paths: { kit: ['test/lax.js'] } } }));
    assert.deepEqual((await audited()).analysed, ['test/a.test.js']);
  });
}

test('a run that analyses no file still writes the patch, and knows a file of types', async () => {
  root = writeProject({
    'a.test.ts': "it.only('adds', () => {\n  expect(add(1, 1)).toBe(2);\n});\n",
    'src/add.ts': 'export const add = (a, b) => a + b;\n',
    'src/types.ts': 'export interface Sum { value: number }\n',
    'coverage/lcov.info': ['add', 'types'].map((name) => `SF:src/${name}.ts\nDA:1,0\nend_of_record\n`).join(''),
  });
  await audited();
  const { analysed, report } = await audited();
  assert.deepEqual(analysed, []);
  assert.deepEqual(
    report.findings.filter(({ rule }) => rule === 'uncovered-file').map(({ file }) => file),
    ['src/add.ts'],
  );
  const patch = join(writeProject({}), 'fix.patch');
  await audit({ root, cwd: root, patch });
  assert.match(readFileSync(patch, 'utf8'), /^\+it\('adds'/m);
});

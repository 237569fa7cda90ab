import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { audit } from '../../dist/index.js';
import { runCli, writeProject } from '../support/project.js';

const FILE = 'testworth-baseline.json';
const EMPTY = "it('a', () => {});\n";

function project(files) {
  const root = writeProject(files);
  const run = (options = {}) =>
    audit({ root, cwd: root, ...options, rules: { 'pyramid-shape': 'off', ...options.rules } });
  return {
    root,
    run,
    record: (options) => run({ ...options, updateBaseline: true }),
    write: (path, text) => writeFileSync(join(root, path), text),
    text: () => readFileSync(join(root, FILE), 'utf8'),
    async fresh(options) {
      const { findings } = await run(options);
      return findings.filter(({ baselined }) => !baselined).map(({ rule, file, line }) => `${rule} ${file}:${line}`);
    },
  };
}

test('the gate fails on new findings only', () => {
  const focused = "it.only('a', () => { expect(f()).toBe(1); });\n";
  const { root, write } = project({ 'a.test.js': focused });
  const statuses = [[], ['--update-baseline'], []].map((args) => runCli(root, args).status);
  write('a.test.js', focused + focused.replace("'a'", "'b'"));
  assert.deepEqual([...statuses, runCli(root).status], [1, 0, 0, 1]);
});

test('the file has a version, one sorted entry a line, and no line numbers', async () => {
  const { record, text } = project({ 'b.test.js': EMPTY, 'a.test.js': EMPTY });
  const { findings } = await record();
  const row = ({ file, severity, fingerprint }) =>
    `    {"file":"${file}","rule":"empty-test","test":"a","severity":"${severity}","fingerprint":"${fingerprint}"}`;
  assert.equal(text(), `{\n  "testworthBaseline": 1,\n  "findings": [\n${findings.map(row).join(',\n')}\n  ]\n}\n`);
});

test('it survives moved lines and reformatting', async () => {
  const { record, write, run } = project({
    'a.test.js': [
      "it('it\\'s \\'a\\' b', () => {});",
      "it(name('a', 0XFF, .50), () => {});",
      "it(`b ${list.map(x => x+'c')}`, () => { console.log('a', {b:1}); f() });",
    ].join('\n'),
  });
  await record();
  write(
    'a.test.js',
    [
      '// moved\n',
      'it(`b ${list.map((x) => x + "c")}`, () => {\n  console.log(\n    "a", // why\n    { b: 1 },\n  );\n  f();\n});',
      'it(\n  name(\n    "a",\n    0xff,\n    0.5,\n  ),\n  () => {},\n);',
      "it(\"it's 'a' b\", () => {});",
    ].join('\r\n'),
  );
  assert.deepEqual((await run()).baseline, { file: FILE, known: 4, gone: 0 });
});

test('one more of the same is new, and a mended one is gone', async () => {
  const printing = (count) => `it('a', () => {\n${'console.log(1);\n'.repeat(count)}expect(f()).toBe(1);\n});\n`;
  const { record, write, run, fresh } = project({ 'a.test.js': printing(2) });
  await record();
  write('a.test.js', printing(3));
  assert.deepEqual(await fresh(), ['debug-output a.test.js:4']);
  write('a.test.js', printing(1));
  assert.deepEqual((await run()).baseline, { file: FILE, known: 1, gone: 1 });
});

test('an update keeps what it could not see', async () => {
  const { record, write, text } = project({ 'a.test.js': EMPTY, 'b.test.js': EMPTY });
  await record();
  const whole = text();
  await record({ paths: ['a.test.js'] });
  await record({ rules: { 'empty-test': 'off' } });
  write('b.test.js', Buffer.alloc(100));
  await record();
  assert.equal(text(), whole);
  write('b.test.js', '');
  await record();
  assert.deepEqual(JSON.parse(text()).findings, JSON.parse(whole).findings.slice(0, 1));
});

test('an update drops the entries of the last test file', async () => {
  const { record, write, text } = project({ 'a.test.js': `// testworth-ignore tautology\n${EMPTY}` });
  const { baseline } = await record();
  write('a.test.js', '');
  await record();
  assert.deepEqual([baseline.known, JSON.parse(text()).findings], [2, []]);
});

test('a finding that got worse is new', async () => {
  const sleeping = (ms) =>
    `const MS = ${ms};\nit('a', async () => {\n  await new Promise((r) => setTimeout(r, MS));\n  expect(f()).toBe(1);\n});\n`;
  const { record, write, fresh } = project({ 'a.test.js': sleeping(100) });
  const { findings } = await record();
  write('a.test.js', sleeping(5000));
  assert.deepEqual([findings.length, await fresh()], [1, ['hardcoded-sleep a.test.js:3']]);
});

test('neither the share of skips nor the config makes a finding new', async () => {
  const passing = "it('b', () => { expect(f()).toBe(1); });\n";
  const skipped = `it.skip('s', () => { f(); });\n${EMPTY}`;
  const { record, write, fresh } = project({ 'a.test.js': skipped + passing.repeat(20) });
  await record();
  write('a.test.js', skipped);
  assert.deepEqual(await fresh({ rules: { 'empty-test': 'critical' } }), []);
});

for (const [content, cause] of [
  ['{"testworthBaseline": 1, "find', /not valid JSON/],
  ['<<<<<<< HEAD\n', /merge conflict/],
  ['{"testworthBaseline": 2, "findings": []}', /needs a newer testworth/],
  ['{"testworthBaseline": 1, "findings": [null]}', /entry 1 is malformed/],
  ['{"name": "other"}', /not a testworth baseline/],
]) {
  test(`a bad baseline is an error, and is replaced only by force: ${cause.source}`, async () => {
    const { run, record, text } = project({ 'a.test.js': EMPTY, [FILE]: content });
    await assert.rejects(run(), { name: 'InputError', message: cause });
    await assert.rejects(record(), { name: 'InputError', message: cause });
    assert.equal(text(), content);
    assert.deepEqual((await record({ force: true })).baseline, { file: FILE, known: 1, gone: 0 });
  });
}

test('a named baseline must exist', async () => {
  await assert.rejects(project({ 'a.test.js': EMPTY }).run({ baseline: 'none.json' }), /There is no baseline/);
});

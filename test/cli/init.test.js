import assert from 'node:assert/strict';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { init } from '../../dist/index.js';
import { runCli, writeProject } from '../support/project.js';

const OLD = { 'old.test.js': "it.only('adds', () => {\n  add(1, 1);\n});\n" };
const read = (root, name) => readFileSync(join(root, name), 'utf8');

test('after init an old suite passes, and a new test that checks nothing fails', () => {
  const root = writeProject(OLD);
  const { status, stdout } = runCli(root, ['init']);
  assert.equal(status, 0);
  assert.match(stdout, /Wrote testworth\.config\.json[^]*accepts 1 critical finding[^]*uses: OWNER\/testworth@REF/);
  assert.equal(runCli(root).status, 0);
  writeFileSync(join(root, 'new.test.js'), "it('takes', () => {\n  take(2, 1);\n});\n");
  assert.equal(runCli(root).status, 1);
});

test('a second init keeps both files, and accepts no new finding', async () => {
  const root = writeProject(OLD);
  const first = await init({ cwd: root });
  const baseline = read(root, first.baseline.file);
  writeFileSync(join(root, 'new.test.js'), "it('takes', () => {});\n");
  const second = await init({ cwd: root });
  assert.deepEqual([second.config.written, second.baseline], [false, { ...first.baseline, written: false }]);
  assert.equal(read(root, first.baseline.file), baseline);
});

test('a config of another form is kept, and none is written beside it', async () => {
  const root = writeProject({ ...OLD, 'testworth.config.yaml': 'failOn: low\n' });
  assert.deepEqual((await init({ cwd: root })).config, { file: 'testworth.config.yaml', written: false });
  assert.equal(existsSync(join(root, 'testworth.config.json')), false);
});

test('the config names the schema where that is installed, and loads', async () => {
  const root = writeProject({ ...OLD, 'node_modules/testworth/schema.json': '{}' });
  await init({ cwd: root });
  assert.equal(JSON.parse(read(root, 'testworth.config.json')).$schema, './node_modules/testworth/schema.json');
  assert.equal(runCli(root).status, 0);
});

test('a broken baseline is an error that writes nothing', async () => {
  const root = writeProject({ ...OLD, 'testworth-baseline.json': '{' });
  await assert.rejects(init({ cwd: root }), /testworth-baseline\.json/);
  assert.equal(existsSync(join(root, 'testworth.config.json')), false);
});

test('the docs show the snippets that init prints', async () => {
  const page = readFileSync(join(import.meta.dirname, '../../docs/ci.md'), 'utf8');
  const { snippets } = await init({ cwd: writeProject(OLD) });
  assert.ok(page.includes(snippets.workflow) && page.includes(snippets.preCommit));
});

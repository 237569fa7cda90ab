import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { mkdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { it } from 'node:test';
import { runOnly } from '../test/run/only.js';
import { writeProject } from '../test/support/project.js';
import { countsOf, installed, installedProject, suitesIn, useNode } from './support/node-runners.js';

const QUIET = {
  TURBO_TELEMETRY_DISABLED: '1',
  TURBO_NO_UPDATE_NOTIFIER: '1',
  YARN_ENABLE_TELEMETRY: '0',
  YARN_ENABLE_NETWORK: '0',
};
const IN_SHOP = "it('is set up', () => { if (process.env.SHOP !== 'a') throw new Error('no shop'); });";
const NODE_TEST = `const { it } = require('node:test'); ${IN_SHOP}\nit('adds', () => {});`;

function scripted(test, files) {
  return installedProject({ 'package.json': { scripts: { test } }, '.env.test': 'SHOP=a', ...files }, 'node-newest');
}

async function outcomesOf(root, options) {
  return (await suitesIn(root, options)).flatMap((suite) => [
    countsOf(suite),
    ...suite.failures.map(({ message }) => message),
  ]);
}

for (const script of [
  'SHOP=a NODE_OPTIONS=--no-warnings jest',
  'cross-env SHOP=a NODE_OPTIONS=--no-warnings jest',
  'dotenv -e .env.test -- jest',
  'SHOP=a jest --reporters default summary',
  'SHOP=a jest --coverage --coverage-directory out --coverageReporters text json --testPathIgnorePatterns old older --roots test',
  'SHOP=a jest --watch --testLocationInResults --randomize --pass-with-no-tests -- shop',
  'SHOP=a jest --filter ./filter.cjs',
  'SHOP=a vitest --globals --reporter verbose --coverage.enabled --coverage.reporter text --sequence.shuffle',
  'SHOP=a c8 --reporter text mocha --parallel',
]) {
  it(`counts, measures and narrows \`${script}\``, async (t) => {
    useNode(t, 24);
    const root = scripted(script, {
      'src/shop.js': 'exports.name = 1;',
      'filter.cjs': 'module.exports = (filtered) => ({ filtered });',
      'test/shop.test.js': `${script.includes('vitest') ? 'await import' : 'require'}('../src/shop.js'); ${IN_SHOP}\nit('adds', () => {});`,
    });
    const [suite] = await suitesIn(root, { coverage: true, repeat: 2 });
    assert.deepEqual([suite.status, suite.passed, suite.failures, suite.warnings], ['passed', 2, [], []]);
    assert.deepEqual(await runOnly(root, ({ name }) => name === 'adds'), ['test/shop.test.js: adds passed']);
  });
}

it("lifts c8's thresholds from a part of the run", async (t) => {
  useNode(t, 24);
  const root = scripted('c8 --100 mocha && c8 check-coverage --lines 100', {
    'src/shop.js': 'exports.open = () => {\n  return 1;\n};',
    'test/shop.test.js': "require('../src/shop.js'); it('adds', () => {});",
  });
  assert.equal((await suitesIn(root))[0].status, 'error');
  assert.deepEqual(await runOnly(root, () => true), ['test/shop.test.js: adds passed']);
});

for (const [runner, command] of Object.entries({ jest: 'jest', vitest: 'vitest run --globals', mocha: 'mocha' })) {
  it(`does not count a runner that a test of ${runner} starts`, async (t) => {
    useNode(t, 24);
    const root = scripted(command, {
      'test/outer.test.js': `it('starts another', () => {
        const { status } = require('node:child_process').spawnSync('mocha', ['inner.cjs']);
        if (status !== 1) throw new Error('it exited with ' + status);
      });`,
      'inner.cjs': "it('fails', () => { throw new Error('inner'); });",
    });
    assert.deepEqual(await outcomesOf(root), [`${runner} passed: 1 passed, 0 failed, 0 skipped`]);
  });

  it(`${runner} works from a temporary folder with spaces and quotes in its name`, async (t) => {
    const TMPDIR = join(writeProject({}), "Ann's temp (é)");
    mkdirSync(TMPDIR);
    useNode(t, 24, { TMPDIR });
    const root = scripted(`SHOP=a NODE_OPTIONS=--no-warnings ${command}`, { 'test/shop.test.js': IN_SHOP });
    assert.deepEqual(await outcomesOf(root, { coverage: true }), [`${runner} passed: 1 passed, 0 failed, 0 skipped`]);
    assert.deepEqual(await runOnly(root, () => true), ['test/shop.test.js: is set up passed']);
  });
}

for (const [script, file, test] of [
  ['ava', 'test/a.test.mjs', "import test from 'ava'; test('adds', (t) => t.is(process.env.SUM, '2'));"],
  ['jasmine spec/a.spec.js', 'spec/a.spec.js', "it('adds', () => expect(process.env.SUM).toBe('2'));"],
  [
    'tape test/*.js',
    'test/a.test.js',
    "const test = require('tape'); test('adds', (t) => { t.equal(process.env.SUM, '2'); t.end(); });",
  ],
]) {
  it(`judges \`${script}\` by its exit code`, async (t) => {
    useNode(t, 24);
    const statusWith = async (sum) =>
      (await suitesIn(scripted(`SUM=${sum} ${script}`, { [file]: test }))).map(({ status }) => status);
    assert.deepEqual([await statusWith(2), await statusWith(3)], [['passed'], ['error']]);
    const root = scripted(`SUM=2 ${script}`, {
      [file]: test,
      [file.replace('/a.', '/b.')]: test.replace("'2'", "'3'"),
    });
    assert.deepEqual(await runOnly(root, (one) => one.file === file), []);
  });
}

for (const [title, program, path, files] of [
  ['pnpm', 'pnpm', 'pnpm/bin/pnpm.cjs', { 'pnpm-lock.yaml': '' }],
  ['Yarn 1', 'yarn', 'yarn/bin/yarn.js', { 'yarn.lock': '' }],
  ['Yarn 4', 'yarn', 'berry/bin/yarn.js', { 'yarn.lock': '', '.yarnrc.yml': 'nodeLinker: node-modules' }],
  ["Yarn 4 with Plug'n'Play", 'yarn', 'berry/bin/yarn.js', { 'yarn.lock': '', '.yarnrc.yml': 'nodeLinker: pnp' }],
]) {
  it(`runs the script through ${title}`, async (t) => {
    const bin = writeProject({});
    symlinkSync(installed('node-managers', path), join(bin, program));
    useNode(t, 22, { ...QUIET, YARN_ENABLE_IMMUTABLE_INSTALLS: '0', YARN_GLOBAL_FOLDER: bin }, [bin]);
    const scripts = { test: `SHOP=a ${program} run unit`, unit: 'NODE_OPTIONS=--no-warnings node --test' };
    const root = writeProject({ 'package.json': { scripts }, 'shop.test.js': NODE_TEST, ...files });
    if (path.startsWith('berry')) execFileSync(program, ['install'], { cwd: root });
    const [suite] = await suitesIn(root);
    assert.deepEqual([suite.command[0], countsOf(suite)], [program, 'node:test passed: 2 passed, 0 failed, 0 skipped']);
    assert.deepEqual(await runOnly(root, ({ name }) => name === 'adds'), ['shop.test.js: adds passed']);
  });
}

it('runs each member of a Turborepo, and neither reads nor fills its cache', async (t) => {
  useNode(t, 24, QUIET);
  const member = (name) => ({
    [`packages/${name}/package.json`]: { name, scripts: { test: 'SHOP=a node --test' } },
    [`packages/${name}/shop.test.js`]: NODE_TEST,
  });
  const root = scripted('', {
    'package.json': {
      name: 'shop',
      packageManager: 'npm@10.0.0',
      workspaces: ['packages/*'],
      scripts: { test: 'turbo run test' },
    },
    'turbo.json': { tasks: { test: {} } },
    ...member('api'),
    ...member('web'),
  });
  const turbo = () => execFileSync('npm', ['test'], { cwd: root, encoding: 'utf8', stdio: 'pipe' });
  const isWanted = ({ file, name }) => file.includes('web') && name === 'adds';
  assert.deepEqual(await runOnly(root, isWanted), ['packages/web/shop.test.js: adds passed']);
  assert.match(turbo(), /\b0 cached/);
  assert.match(turbo(), /\b2 cached/);
  assert.deepEqual(await outcomesOf(root), ['node:test passed: 4 passed, 0 failed, 0 skipped']);
});

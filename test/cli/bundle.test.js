import assert from 'node:assert/strict';
import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { before, test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import * as bundled from 'testworth';
import * as plain from '../../dist/index.js';
import { CLI, runCli, writeProject } from '../support/project.js';

const root = writeProject({
  'package.json': { devDependencies: { vitest: '1' } },
  'vitest.config.ts': "export default { test: { include: ['checks/*.js'] } };",
  '.gitignore': 'old.test.js',
  'old.test.js': "it('is ignored', () => {});",
  'checks/cart.js': "it('加える', () => {});",
  'cart.test.ts': "it.only('adds', () => { expect(add(1)).toBe(1); });",
  'pyproject.toml': '[tool.pytest.ini_options]\npython_files = ["check_*.py"]',
  'check_cart.py': 'def test_adds():\n    add(1)\n',
});

function auditWith(cacheFolder, ...flags) {
  const { stdout, stderr } = runCli(root, ['--format', 'json', ...flags], { TESTWORTH_CACHE_DIR: cacheFolder });
  assert.equal(stderr, '');
  return JSON.parse(stdout);
}

let expected;
before(async () => {
  expected = JSON.parse(JSON.stringify(await bundled.audit({ root, cwd: root, cache: false })));
  // The code of a file that was written a moment ago is not cached.
  await sleep(Math.max(0, statSync(CLI).ctimeMs + 2100 - Date.now()));
});

test('the bundled library has every export, and reads configs and tests', () => {
  assert.deepEqual(Object.keys(bundled), Object.keys(plain));
  assert.deepEqual(expected.findings.map(({ rule, file }) => `${rule} ${file}`).toSorted(), [
    'empty-test checks/cart.js',
    'focused-test cart.test.ts',
    'never-run cart.test.ts',
    'no-assertion check_cart.py',
    'pyramid-shape .',
  ]);
});

test('compiled code is kept, reused, and replaced when it is damaged', () => {
  const folder = writeProject({});
  const paths = () => readdirSync(join(folder, 'code')).map((name) => join(folder, 'code', name));
  const times = () => paths().map((path) => statSync(path).mtimeMs);
  assert.deepEqual(auditWith(folder), expected);
  const written = times();
  assert.deepEqual(auditWith(folder), expected);
  assert.deepEqual(times(), written);

  const damaged = paths().map((path) => {
    const bytes = readFileSync(path);
    writeFileSync(path, bytes.fill(0xff, bytes.length >> 1));
    return bytes;
  });
  assert.deepEqual(auditWith(folder), expected);
  assert.ok(paths().some((path, index) => !readFileSync(path).equals(damaged[index])));
});

test('--no-cache keeps no compiled code', () => {
  const folder = join(writeProject({}), 'cache');
  assert.deepEqual(auditWith(folder, '--no-cache'), expected);
  assert.equal(existsSync(folder), false);
});

test('a cache folder that cannot be made changes nothing', () => {
  assert.deepEqual(auditWith(join(root, 'package.json', 'cache')), expected);
});

test('the licence of a bundled package is passed on', () => {
  const notices = readFileSync(new URL('../../dist/bundle/LICENSES.txt', import.meta.url), 'utf8');
  const licence = readFileSync(new URL('../../node_modules/commander/LICENSE', import.meta.url), 'utf8');
  assert.ok(notices.includes(licence.trim()));
});

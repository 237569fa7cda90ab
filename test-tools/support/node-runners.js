import assert from 'node:assert/strict';
import { existsSync, readdirSync, symlinkSync } from 'node:fs';
import { homedir } from 'node:os';
import { delimiter, join } from 'node:path';
import { it } from 'node:test';
import { run } from '../../dist/index.js';
import { splitFiles, writeProject } from '../../test/support/project.js';

const TOOLS = process.env.TESTWORTH_TOOLS || join(homedir(), '.cache', 'testworth-tools');
// With this set, a `node --test` below this one runs nothing.
delete process.env.NODE_TEST_CONTEXT;

/** A path in one of the sets of packages that scripts/tools/node.sh installs. */
export function installed(set, ...parts) {
  const path = join(TOOLS, set, 'node_modules', ...parts);
  assert.ok(existsSync(path), `${path} is missing. Run scripts/install-tools.sh first.`);
  return path;
}

export function installedProject(description, set = 'node-runners') {
  const root = writeProject(description);
  symlinkSync(installed(set), join(root, 'node_modules'));
  return root;
}

/** Puts a major version of Node first on the PATH, and sets variables, until the test ends. */
export function useNode(t, major, variables = {}, folders = []) {
  const before = { ...process.env };
  const PATH = [...folders, installed(`node-${major}`, '.bin'), before.PATH].join(delimiter);
  Object.assign(process.env, variables, { PATH });
  t.after(() => {
    for (const name of Object.keys(variables)) delete process.env[name];
    Object.assign(process.env, before);
  });
}

export async function suitesIn(root, options = {}) {
  return (await run({ root, cwd: root, timeout: 60, ...options })).suites;
}

export function countsOf({ framework, status, passed, failed, skipped }) {
  return `${framework} ${status}: ${passed} passed, ${failed} failed, ${skipped} skipped`;
}

export function placesOf({ failures }) {
  return failures.map(({ file, line }) => `${file}:${line}`);
}

/** What every runner has to do. `header` is one line that gives a test file `describe` and `it`. */
export function itBehavesAsARunner({ framework, manifest, header, hasCoverage = true, isInstallable = true }) {
  const project = (text = '') => ({
    'package.json': manifest,
    'src/price.js':
      'exports.price = (count) => {\n  if (count >= 10) {\n    return count * 4;\n  }\n  return count * 5;\n};\n',
    ...splitFiles(text).files,
  });
  const start = `${header} const assert = require('node:assert');`;

  it('gives the counts, the failure and the coverage, and leaves no other file', async () => {
    const root = installedProject(
      project(`
      -- test/price.test.js --
      ${start}
      const { price } = require('../src/price.js');
      describe('price', () => {
        it('charges five each', () => assert.equal(price(2), 10));
        it('gives a discount', () => {
          assert.ok(price(3) < 15, 'no discount');
        });
        it.skip('rounds', () => {});
      });
    `),
    );
    const [suite, ...others] = await suitesIn(root, { coverage: true });
    assert.deepEqual([suite, ...others].map(countsOf), [`${framework} failed: 1 passed, 1 failed, 1 skipped`]);
    assert.deepEqual(placesOf(suite), ['test/price.test.js:6']);
    assert.match(suite.failures[0].name, /price.+gives a discount$/);
    assert.match(suite.failures[0].message, /no discount/);
    if (hasCoverage) assert.ok(suite.coverage.percentage > 0 && suite.coverage.percentage < 100);
    // Playwright makes `test-results` on every run, and the coverage report is kept in `.testworth`.
    const left = readdirSync(root).filter((name) => name !== 'test-results' && name !== '.testworth');
    assert.deepEqual(left.toSorted(), ['node_modules', 'package.json', 'src', 'test']);
  });

  it('is an error when a file does not load', async () => {
    const files = project(`
      -- test/price.test.js --
      ${start}
      require('./no-such-helper.js');
    `);
    const [suite] = await suitesIn(installedProject(files));
    assert.equal(suite.status, 'error');
    assert.deepEqual(placesOf(suite), ['test/price.test.js:2']);
    assert.match(suite.failures[0].message, /no-such-helper/);
  });

  it('passes without tests', async () => {
    const suites = await suitesIn(installedProject(project()));
    assert.deepEqual(suites.map(countsOf), [`${framework} passed: 0 passed, 0 failed, 0 skipped`]);
  });

  it('keeps what had finished before a hang', async () => {
    // Vitest can hold back a result that comes within 100 ms of the one before.
    const files = project(`
      -- test/price.test.js --
      ${start}
      it('finishes', () => new Promise((resolve) => setTimeout(resolve, 300)));
      it('hangs', async () => {
        await new Promise((resolve) => setTimeout(resolve, 500));
        Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0);
      });
    `);
    const [suite] = await suitesIn(installedProject(files), { timeout: 10 });
    assert.deepEqual([suite.status, suite.timedOut, suite.passed], ['error', true, 1]);
  });

  if (!isInstallable) return;
  it('names what to install', async () => {
    const [suite] = await suitesIn(writeProject({ ...project(), 'pnpm-lock.yaml': '' }));
    assert.equal(suite.status, 'error');
    assert.match(JSON.stringify(suite), /is not installed\. Run `pnpm install`/);
  });
}

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, it } from 'node:test';
import { runOnly } from '../test/run/only.js';
import { countsOf, installedProject, placesOf, suitesIn, useNode } from './support/node-runners.js';

const SETS = { 'node-oldest': 20, 'node-middle': 22, 'node-newest': 24 };
const RUNNERS = {
  vitest: ['vitest', "import { describe, it } from 'vitest';"],
  jest: ['jest', ''],
  mocha: ['mocha', ''],
  'node:test': ['node --test', "import { describe, it } from 'node:test';"],
  playwright: ['playwright test', "import { test as it } from '@playwright/test'; const { describe } = it;"],
};
const THRESHOLDS = {
  'vitest.config.mjs': 'export default { test: { coverage: { thresholds: { lines: 100 } } } };',
  'jest.config.json': { coverageThreshold: { global: { lines: 100 } } },
};

function projectOf(runner, set, files = {}, flags = '') {
  const [command, header] = RUNNERS[runner];
  const isModule = header !== '';
  const start = `${header} ${isModule ? "import { price } from '../src/price.js';" : "const { price } = require('../src/price.js');"}`;
  const body = '(count) => {\n  if (count >= 10) {\n    return count * 4;\n  }\n  return count * 5;\n};\n';
  const all = {
    'package.json': { type: isModule ? 'module' : 'commonjs', scripts: { test: `${command} ${flags}` } },
    'src/price.js': `${isModule ? 'export const ' : 'exports.'}price = ${body}`,
    'test/price.test.js': `${start}
      describe('price', () => {
        it('charges (five) each', () => { price(2); });
        it('charges (five) each time', () => {});
        it.skip('rounds', () => {});
      });`,
    ...Object.fromEntries(
      Object.entries(files).map(([name, text]) => [name, name.startsWith('test/') ? `${start}\n${text}` : text]),
    ),
  };
  return installedProject(all, set);
}

const FAILING = {
  'test/tax.test.js': "it('adds tax', () => { throw new Error('no tax'); });\nit('charges (five) each', () => {});",
};

for (const [set, major] of Object.entries(SETS)) {
  for (const runner of Object.keys(RUNNERS)) {
    describe(`${runner} of ${set} on Node ${major}`, () => {
      it('counts, measures and repeats', async (t) => {
        useNode(t, major);
        const [suite] = await suitesIn(projectOf(runner, set, FAILING), { coverage: true, repeat: 2 });
        assert.deepEqual(
          [countsOf(suite), ...placesOf(suite)],
          [`${runner} failed: 3 passed, 1 failed, 1 skipped`, 'test/tax.test.js:2'],
        );
        assert.deepEqual([suite.runs, suite.flaky, suite.unreached], [2, [], []]);
        if (runner !== 'playwright')
          assert.ok(suite.coverage?.percentage > 0 && suite.coverage.percentage < 100, JSON.stringify(suite.warnings));
      });

      it('is an error when a file does not load', async (t) => {
        useNode(t, major);
        const [suite] = await suitesIn(projectOf(runner, set, { 'test/tax.test.js': "throw new Error('no rates');" }));
        assert.deepEqual([suite.status, ...placesOf(suite)], ['error', 'test/tax.test.js:2']);
        assert.match(suite.failures[0].message, /no rates/);
      });

      it('runs one test alone', async (t) => {
        useNode(t, major);
        const isWanted = ({ file, name }) => file === 'test/price.test.js' && name === 'charges (five) each';
        assert.deepEqual(await runOnly(projectOf(runner, set, FAILING), isWanted), [
          'test/price.test.js: charges (five) each passed',
        ]);
      });
    });
  }

  for (const runner of ['vitest', 'jest']) {
    it(`${runner} of ${set} keeps the config's reporters, and thresholds only for a whole run that the script measures`, async (t) => {
      useNode(t, major);
      const root = projectOf(runner, set, {
        'own.cjs': `module.exports = class { constructor(...given) { require('node:fs').writeFileSync('own.txt', given.find((one) => one.word).word); } };`,
        'vitest.config.mjs': `export default { test: { coverage: { thresholds: { lines: 100 } },
          reporters: ['dot', ['junit', { outputFile: 'junit.xml' }], ['./own.cjs', { word: 'kept' }]] } };`,
        'jest.config.json': { ...THRESHOLDS['jest.config.json'], reporters: [['./own.cjs', { word: 'kept' }]] },
      });
      const [suite] = await suitesIn(root, { coverage: true });
      assert.equal(countsOf(suite), `${runner} passed: 2 passed, 0 failed, 1 skipped`, JSON.stringify(suite.failures));
      assert.equal(readFileSync(join(root, 'own.txt'), 'utf8'), 'kept');
      if (runner === 'vitest') assert.match(readFileSync(join(root, 'junit.xml'), 'utf8'), /each time/);
      const measured = projectOf(runner, set, THRESHOLDS, '--coverage');
      assert.equal((await suitesIn(measured, { coverage: true }))[0].status, 'error');
      assert.deepEqual(await runOnly(measured, ({ name }) => name.endsWith('time')), [
        'test/price.test.js: charges (five) each time passed',
      ]);
    });
  }
}

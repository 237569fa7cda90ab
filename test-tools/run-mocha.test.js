import assert from 'node:assert/strict';
import { it } from 'node:test';
import { countsOf, installedProject, itBehavesAsARunner, suitesIn } from './support/node-runners.js';

itBehavesAsARunner({ framework: 'mocha', manifest: { scripts: { test: 'mocha' } }, header: '' });

it('follows the scripts for the environment, the flags and the files, and warns of the rest', async () => {
  const scripts = {
    pretest: 'node build.js',
    test: 'eslint . && cross-env SHOP="a b" npm run unit -- --require ./setup.js',
    unit: "nyc mocha -R dot --parallel 'spec/**/*.js'",
  };
  const root = installedProject({
    'package.json': { scripts },
    'setup.js': 'globalThis.shop = process.env.SHOP;',
    'spec/deep/er/shop.js': "it('is set up', () => require('node:assert').equal(shop, 'a b'));",
  });
  const suites = await suitesIn(root);
  assert.deepEqual(suites.map(countsOf), ['mocha passed: 1 passed, 0 failed, 0 skipped']);
  assert.match(suites[0].warnings.join('\n'), /^The script "test" also has `node build\.js`[^\n]*$/);
});

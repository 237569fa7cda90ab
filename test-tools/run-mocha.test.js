import assert from 'node:assert/strict';
import { it } from 'node:test';
import { countsOf, installedProject, itBehavesAsARunner, suitesIn } from './support/node-runners.js';

itBehavesAsARunner({ framework: 'mocha', manifest: { scripts: { test: 'mocha' } }, header: '' });

it('runs the whole script, with its variables, wrappers and steps', async () => {
  const scripts = {
    pretest: 'node build.js',
    test: 'SHOP="a b" npm run unit -- --require ./setup.js',
    unit: "c8 mocha -R dot --parallel 'spec/**/*.js'",
  };
  const root = installedProject({
    'package.json': { scripts },
    'build.js': "require('node:fs').writeFileSync('setup.js', 'globalThis.shop = process.env.SHOP;');",
    'spec/deep/er/shop.js': "it('is set up', () => require('node:assert').equal(shop, 'a b'));",
  });
  const suites = await suitesIn(root);
  assert.deepEqual(suites.map(countsOf), ['mocha passed: 1 passed, 0 failed, 0 skipped']);
  assert.deepEqual(suites[0].warnings, []);
});

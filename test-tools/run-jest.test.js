import assert from 'node:assert/strict';
import { it } from 'node:test';
import { countsOf, installedProject, itBehavesAsARunner, suitesIn } from './support/node-runners.js';

itBehavesAsARunner({ framework: 'jest', manifest: { devDependencies: { jest: '*' } }, header: '' });

it("takes Node's flags and the config from the script", async () => {
  const test = 'node --experimental-vm-modules node_modules/jest/bin/jest.js --config unit.json --coverage';
  const root = installedProject({
    'package.json': { type: 'module', scripts: { test } },
    'unit.json': { transform: {}, testMatch: ['**/*.check.js'] },
    'price.check.js': "import 'node:os'; it('is a module', () => expect(import.meta.url).toMatch('file:'));",
  });
  assert.deepEqual((await suitesIn(root)).map(countsOf), ['jest passed: 1 passed, 0 failed, 0 skipped']);
});

import assert from 'node:assert/strict';
import { it } from 'node:test';
import { countsOf, installedProject, itBehavesAsARunner, suitesIn } from './support/node-runners.js';

const header = "const { describe, it } = require('node:test');";

itBehavesAsARunner({
  framework: 'node:test',
  manifest: { scripts: { test: 'node --test' } },
  header,
  isInstallable: false,
});

it('counts both runners of one script', async () => {
  const root = installedProject({
    'package.json': { scripts: { test: 'node --import tsx --test unit/*.test.ts && mocha spec' } },
    'unit/a.test.ts': "import { it } from 'node:test'; it('is typed', (): void => {});",
    'spec/b.spec.js': "it('passes', () => {}); it('is pending');",
  });
  assert.deepEqual((await suitesIn(root)).map(countsOf), ['node:test passed: 2 passed, 0 failed, 1 skipped']);
});

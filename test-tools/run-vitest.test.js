import assert from 'node:assert/strict';
import { it } from 'node:test';
import { countsOf, installedProject, itBehavesAsARunner, suitesIn } from './support/node-runners.js';

const header = "import { describe, it } from 'vitest';";
const passing = `${header} it('passes', () => {});`;

itBehavesAsARunner({ framework: 'vitest', manifest: { scripts: { test: 'vitest --watch' } }, header });

it('runs a workspace once, and a member that the root leaves out by itself', async () => {
  const root = installedProject({
    'package.json': { scripts: { test: 'vitest' } },
    'vitest.config.mjs': "export default { test: { projects: ['packages/*'] } };",
    'packages/a/package.json': { name: 'a', scripts: { test: 'vitest' } },
    'packages/a/a.test.js': passing,
    'packages/b/package.json': { name: 'b' },
    'packages/b/b.test.js': passing,
    'site/package.json': { name: 'site', scripts: { test: 'vitest run' } },
    'site/vitest.config.mjs': 'export default {};',
    'site/site.test.js': passing,
  });
  assert.deepEqual((await suitesIn(root)).map(countsOf), [
    'vitest passed: 2 passed, 0 failed, 0 skipped',
    'vitest passed: 1 passed, 0 failed, 0 skipped',
  ]);
});

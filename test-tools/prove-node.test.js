import assert from 'node:assert/strict';
import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { writeProject } from '../test/support/project.js';
import { it } from 'node:test';
import { prove } from '../dist/index.js';
import { assertProvesShop, shop } from '../test/prove/node-shop.js';
import { installedProject, useNode } from './support/node-runners.js';

for (const [script, set, major] of [
  ['vitest --globals --coverage', 'node-runners', 20],
  ['NODE_OPTIONS=--no-warnings jest --coverage -i', 'node-runners', 20],
  ['c8 --100 mocha --check-leaks -t 20000', 'node-runners', 20],
  ['jest', 'node-newest', 24],
]) {
  it(`proves ${script} on Node ${major}`, (t) => {
    useNode(t, major);
    return assertProvesShop(installedProject(shop({ script }), set));
  });
}

it('names a runner that it cannot drive', async () => {
  const root = installedProject(shop({ script: 'mocha -t 20000 && playwright test' }));
  assert.match(await prove({ root }).then(JSON.stringify, String), /also starts playwright/);
});

it('proves what tsc compiles, though switches spoil its types', async () => {
  const root = writeProject({
    'package.json': {
      type: 'module',
      scripts: { test: 'npm run build && node --test dist/', build: 'rm -rf dist && tsc' },
    },
    '.gitignore': 'dist\nnode_modules\n',
    'tsconfig.json': {
      compilerOptions: { module: 'nodenext', rootDir: 'src', outDir: 'dist', types: ['node'], noEmitOnError: true },
    },
    'src/size.ts': `export function size(text?: string) {
  if (text === undefined) return 0;
  return text.length;
}
export const label = (text: string): string => text.trim();
`,
    'src/size.test.ts': `import assert from 'node:assert';
import { it } from 'node:test';
import { label, size } from './size.js';
it('measures', () => { label('a'); assert.equal(size('ab'), 2); assert.equal(size(), 0); });
`,
  });
  symlinkSync(fileURLToPath(new URL('../node_modules', import.meta.url)), join(root, 'node_modules'));
  const { functions } = await prove({ root, deep: true });
  assert.deepEqual(
    functions.map(({ name, verdict }) => `${name} ${verdict}`),
    ['size checked', 'label unchecked'],
  );
});

for (const script of ['vitest --globals', 'jest']) {
  it(`confirms line breaks with nothing left of earlier runs, under ${script}`, async () => {
    const root = installedProject({
      'package.json': { scripts: { test: script } },
      'src/fee.js': `function rate(base) { return (globalThis.cents ??= base * 2); }
function fee(base) { const cents = base * 3; return rate(base) > 0 ? cents : 1; }
function tip(base) { const cents = base * 4; return cents > 0; }
module.exports = { rate, fee, tip };
`,
      'test/fee.test.js': `const { fee, tip } = require('../src/fee.js');
it('charges', () => { expect(fee(5)).toBe(15); expect(tip(5)).toBe(true); });
it('keeps the rate', () => { expect(globalThis.cents).toBe(10); });
`,
    });
    const { functions } = await prove({ root, deep: true });
    const divided = functions.map(({ name, breaks }) => [name, breaks.find((one) => one.replacement === '/').status]);
    assert.deepEqual(Object.fromEntries(divided), { rate: 'killed', fee: 'killed', tip: 'survived' });
  });
}

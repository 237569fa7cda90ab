import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { list } from '../dist/index.js';
import { assertRecordsShop, launched, recorded, shop } from '../test/run/recorded.js';
import { installedProject, useNode } from './support/node-runners.js';

const SETS = { 'node-runners': 20, 'node-oldest': 20, 'node-middle': 22, 'node-newest': 24 };
const imports = (names, from) => `import { describe, it, beforeEach, afterEach, ${names} } from '${from}';`;
const VITEST = { script: 'vitest', header: imports('beforeAll', 'vitest'), isModule: true, beforeAll: 'beforeAll' };
const JEST = { script: 'jest', beforeAll: 'beforeAll' };
const RUNNERS = {
  vitest: VITEST,
  jest: JEST,
  mocha: { script: 'mocha --check-leaks -t 20000' },
  'mocha with ES modules': { script: 'mocha -t 20000', isModule: true },
  'node:test': { script: 'node --test', header: imports('before', 'node:test'), isModule: true },
};

for (const [set, major] of Object.entries(SETS)) {
  describe(set, () => {
    for (const [name, runner] of Object.entries(RUNNERS)) {
      it(`records ${name} in ${set}`, (t) => {
        useNode(t, major);
        return assertRecordsShop(installedProject(shop(runner), set), { isolatesFiles: !name.startsWith('mocha') });
      });
    }
  });
}

for (const [runner, flags, isolatesFiles] of [
  [VITEST, '--pool=threads', true],
  [VITEST, '--pool=vmThreads --no-file-parallelism', false],
  [VITEST, '--no-isolate --no-file-parallelism', false],
  [JEST, '--maxWorkers=2 --no-cache', true],
  [RUNNERS.mocha, '--parallel --jobs 2', false],
]) {
  const script = `${runner.script} ${flags}`;
  it(`records under ${script}`, async () => {
    const { of, sharedWith } = await recorded(installedProject(shop({ ...runner, script })));
    assert.deepEqual(of('sells two'), [4, 'price']);
    assert.deepEqual(of('starts a child'), ['atImport', 'inChild']);
    assert.ok(sharedWith('test/shop.test.js').includes('forLazy'));
    if (isolatesFiles) assert.deepEqual(sharedWith('test/other.test.js'), ['atImport']);
  });
}

for (const runner of [
  VITEST,
  JEST,
  { ...JEST, script: 'jest --coverageProvider=v8' },
  RUNNERS.mocha,
  RUNNERS['node:test'],
]) {
  it(`leaves the coverage of ${runner.script} as it was`, async () => {
    const root = installedProject(shop(runner));
    const { attempt, of } = await recorded(root, { coverage: true });
    const { coverage } = await launched(root, { coverage: true });
    assert.ok(coverage);
    assert.deepEqual(attempt.coverage, coverage);
    assert.deepEqual(of('sells many'), [2, 'price']);
  });
}

const TYPED = {
  'package.json': { type: 'module', scripts: { test: 'vitest' } },
  'src/rate.ts': 'export function rate(): number {\n  return 1;\n}\n',
  'src/sum.ts': `import { rate } from './rate';
interface Item {
  cost: number;
}
export const cost = (item: Item): number => item.cost * rate();
export function first(): void {}
export function second(): void {}
export function connect(): void {}
`,
  'sum.test.ts': `import { expect, it, vi } from 'vitest';
import { cost, first, second } from './src/sum';
vi.mock('./src/rate', () => ({ rate: () => 3 }));
it('mocks', () => { vi.useFakeTimers(); expect(cost({ cost: 2 })).toMatchInlineSnapshot('6'); vi.useRealTimers(); });
it.concurrent('overlaps', async () => { await new Promise((done) => setTimeout(done, 50)); first(); });
it.concurrent('is overlapped', async () => second());
`,
  'fixture.test.ts': `import { test } from 'vitest';
import { connect } from './src/sum';
const it = test.extend({ db: [async ({}, use) => use(connect()), { scope: 'file' }] });
it('connects', ({ db }) => {});
it('reuses', ({ db }) => {});
`,
};

for (const set of ['node-runners', 'node-newest'])
  it(`follows TypeScript, mocks, concurrent tests and fixtures that outlive a test in ${set}`, async (t) => {
    useNode(t, SETS[set]);
    const { of, sharedWith } = await recorded(installedProject(TYPED, set));
    assert.deepEqual(of('mocks'), ['cost']);
    assert.ok(of('overlaps').includes('first'));
    assert.ok(of('is overlapped').includes('second'));
    assert.deepEqual(sharedWith('sum.test.ts'), []);
    assert.deepEqual(sharedWith('fixture.test.ts'), ['connect']);
  });

for (const script of ['jest', 'vitest --globals', 'mocha'])
  it(`${script} runs a chosen test without its namesakes or its neighbours`, async () => {
    const text = `describe('cart', () => {
  it('works', () => {});
  it('isn\\'t "empty"', () => {});
  for (const count of [1, 2]) it(\`holds \${count} items\`, () => {});
  describe('sums', () => { for (const count of [3]) it('of ' + count + ' items', () => {}); });
  it('is left out', () => {});
});
describe('till', () => { it('works', () => {}); });`;
    const root = installedProject({ 'package.json': { scripts: { test: script } }, 'test/a.test.js': text });
    const only = (await list({ root, cwd: root })).tests.slice(0, 4);
    const { attempt } = await recorded(root, { only });
    assert.deepEqual(
      attempt.tests.filter(({ status }) => status === 'passed').map(({ suite, name }) => `${suite.at(-1)} ${name}`),
      ['cart works', 'cart isn\'t "empty"', 'cart holds 1 items', 'cart holds 2 items', 'sums of 3 items'],
    );
  });

it('does not know the reach of a test that bundles source with esbuild', async () => {
  const root = installedProject({
    'package.json': { type: 'module', scripts: { test: 'vitest' } },
    'src/a.js': 'export const a = 1;',
    'test/a.test.js': `import { it } from 'vitest'; import { build } from 'esbuild';
it('idles', () => {});
it('bundles', () => build({ entryPoints: ['src/a.js'], write: false }));`,
  });
  const { traces } = (await recorded(root)).attempt.recording;
  assert.deepEqual(
    traces.filter(({ test, isIncomplete }) => test && isIncomplete).map(({ test }) => test.name),
    ['bundles'],
  );
});

it('records a selection', async () => {
  const only = [{ file: 'test/shop.test.js', suite: ['shop'], name: 'waits', line: 6, framework: 'jest' }];
  const { attempt, of } = await recorded(installedProject(shop(JEST)), { only });
  assert.deepEqual(of('waits'), ['Till.open', 'later']);
  assert.equal(attempt.recording.traces.filter(({ test }) => test).length, 1);
});

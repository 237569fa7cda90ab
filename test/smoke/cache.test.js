import assert from 'node:assert/strict';
import { readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeEach, test } from 'node:test';
import { smoke } from '../../dist/index.js';
import { writeProject } from '../support/project.js';

const PROJECT = `
  -- package.json --
  { "devDependencies": { "vitest": "3" } }
  -- .github/workflows/ci.yml --
  on: pull_request
  jobs: { unit: { steps: [{ run: sh scripts/test.sh }] } }
  -- scripts/test.sh --
  npx vitest run test/cart.test.js
  -- src/shop.js --
  export const total = (items) => items.length
  -- test/cart.test.js --
  import { expect, it } from 'vitest'
  import { total } from '../src/shop.js'
  it('counts', () => { expect(total([1])).toBe(1) })
  -- test/till.test.js --
  import { expect, it } from 'vitest'
  import { total } from '../src/shop.js'
  it('starts empty', () => { expect(total([])).toBe(0) })
`;

let root;
let folder;

beforeEach((t) => {
  root = writeProject(PROJECT);
  folder = process.env.TESTWORTH_CACHE_DIR = join(writeProject({}), 'cache');
  // The times of a file that was just written are not relied on.
  t.mock.timers.enable({ apis: ['Date'], now: Date.now() + 600_000 });
});

/** Plans with the cache, and checks the result against a run without it. */
async function planned() {
  const report = await smoke({ root, cwd: root });
  assert.equal(JSON.stringify(report), JSON.stringify(await smoke({ root, cwd: root, cache: false })));
  return report.files;
}

const runByCi = async () => (await planned()).flatMap(({ file, currentPlan }) => (currentPlan ? [file] : []));
const inodeIn = (kind) => statSync(join(folder, kind, readdirSync(join(folder, kind))[0])).ino;

function edit(path, before, after) {
  writeFileSync(join(root, path), readFileSync(join(root, path), 'utf8').replace(before, after));
}

test('what CI runs is kept over an edit of the plan, whose pin counts', async () => {
  assert.deepEqual(await runByCi(), ['test/cart.test.js']);
  const kept = inodeIn('untouched');
  await planned();
  edit('ci-smoke/smoke-plan.yaml', /pinned: false/g, 'pinned: true');
  assert.deepEqual(
    (await planned()).map(({ pinned }) => pinned),
    [true, true],
  );
  assert.equal(inodeIn('untouched'), kept);
});

test('scores are not kept over an edit of a test, or for another path', async () => {
  const [before] = await planned();
  edit('test/cart.test.js', 'expect(total([1])).toBe(1)', 'total([1])');
  assert.notEqual((await planned())[0].worthless, before.worthless);
  const narrow = (path) => smoke({ root, cwd: root, path, outDir: 'none', write: false });
  assert.equal((await narrow('test/till.test.js')).files[0].file, 'test/till.test.js');
  assert.equal((await narrow('test/cart.test.js')).files[0].file, 'test/cart.test.js');
});

for (const [what, path, before, after] of [
  ['a script that CI calls', 'scripts/test.sh', 'cart', 'till'],
  ['a workflow', '.github/workflows/ci.yml', 'sh scripts/test.sh', 'npx vitest run test/till.test.js'],
]) {
  test(`an edit of ${what} changes what CI runs`, async () => {
    assert.deepEqual(await runByCi(), ['test/cart.test.js']);
    edit(path, before, after);
    assert.deepEqual(await runByCi(), ['test/till.test.js']);
  });
}

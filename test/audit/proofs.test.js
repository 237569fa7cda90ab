import assert from 'node:assert/strict';
import { appendFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { hasherIn, writeProofs } from '../../dist/evidence/proof/index.js';
import { audit, mocks } from '../../dist/index.js';
import { runCli, writeProject } from '../support/project.js';

const FILE = 'cart.test.js';
const PROJECT = `
  -- package.json --
  { "devDependencies": { "vitest": "*" } }
  -- cart.js --
  export const total = (items) => items.length;
  export const cart = { total };
  export const keep = (store, item) => store.save(item);
  -- cart.test.js --
  import { describe, expect, it, vi } from 'vitest';
  import { cart, keep, total } from './cart.js';
  describe('cart', () => {
    it('totals', () => {
      total([1]);
    });
    it('counts', () => {
      expect(total([1]));
      expect(total([])).toBe(0);
    });
    it('sums', () => {
      vi.spyOn(cart, 'total').mockReturnValue(3);
      expect(cart.total([])).toBe(3);
    });
    it('keeps the item', () => {
      const store = { save: vi.fn() };
      keep(store, 'pen');
      expect(store.save).toHaveBeenCalled();
    });
  });
`;
const IDS = ['totals', 'counts', 'sums', 'keeps the item'].map((name) => `${FILE}::cart::${name}`);
const ALL = ['mocked-subject', 'no-assertion', 'incomplete-assertion', 'call-only-assertion'];

function keep(root, verdict, ids = IDS) {
  const hashOf = hasherIn(root);
  const proof = { verdict, functions: ['total'], files: { [FILE]: hashOf(FILE), 'cart.js': hashOf('cart.js') } };
  writeProofs(root, { verdicts: {}, tests: Object.fromEntries(ids.map((id) => [id, proof])) });
  return root;
}

const shown = ({ findings }) =>
  findings.filter(({ rule }) => rule !== 'pyramid-shape').map(({ rule, proved }) => rule + (proved ? ' proved' : ''));

test('verdicts come and go while the cache stays', async () => {
  const cwd = writeProject(PROJECT);
  const outcome = async () => {
    const report = await audit({ cwd });
    return [shown(report), report.summary.proofs, report.gate.passed];
  };
  assert.deepEqual(await outcome(), [ALL, undefined, false]);
  keep(cwd, 'misses');
  assert.deepEqual(await outcome(), [ALL.map((rule) => `${rule} proved`), { proved: 4, refuted: 0 }, false]);
  keep(cwd, 'notices');
  assert.deepEqual(await outcome(), [['incomplete-assertion', 'call-only-assertion'], { proved: 0, refuted: 2 }, true]);
  assert.deepEqual(shown(await mocks({ cwd })), ['call-only-assertion']);
  appendFileSync(join(cwd, 'cart.js'), '// edited\n');
  assert.deepEqual(await outcome(), [ALL, undefined, false]);
});

test('a verdict speaks for its own test alone', async () => {
  const cwd = keep(writeProject(PROJECT), 'notices', [IDS[1], `${FILE}::totals`]);
  assert.deepEqual(shown(await audit({ cwd })), ALL);
});

test('a test that notices does not excuse its subtest, or the other tests of its double', async () => {
  const cwd = writeProject(`
    -- package.json --
    { "devDependencies": { "vitest": "*" } }
    -- cart.js --
    export const cart = { total: (items) => items.length };
    -- sub.test.js --
    import assert from 'node:assert';
    import { test } from 'node:test';
    import { cart } from './cart.js';
    test('cart', async (t) => {
      await t.test('totals', () => assert.equal(cart.total([]), 0));
      await t.test('counts', () => {
        cart.total([1]);
      });
    });
    -- cart.test.js --
    import { beforeEach, expect, it, vi } from 'vitest';
    import { cart } from './cart.js';
    beforeEach(() => {
      vi.spyOn(cart, 'total').mockReturnValue(3);
    });
    it('sums', () => expect(cart.total([])).toBe(3));
    it('adds', () => expect(cart.total([1])).toBe(3));
  `);
  keep(cwd, 'notices', ['sub.test.js::cart', `${FILE}::sums`]);
  assert.deepEqual(shown(await audit({ cwd })), ['mocked-subject', 'no-assertion']);
});

test('the baseline holds a refuted finding, for a checkout with no verdicts', async () => {
  const cwd = keep(writeProject(PROJECT), 'notices');
  const { baseline, findings } = await audit({ cwd, updateBaseline: true });
  assert.deepEqual([baseline.known, baseline.gone], [findings.length, 0]);
  rmSync(join(cwd, '.testworth'), { recursive: true });
  assert.equal((await audit({ cwd, failOn: 'high' })).gate.passed, true);
});

test('every format marks what is proved, and counts both kinds', () => {
  const cwd = keep(writeProject(PROJECT), 'misses', IDS.slice(0, 1));
  for (const format of ['terminal', 'markdown', 'sarif', 'github', 'html']) {
    const { stdout } = runCli(cwd, ['--format', format]);
    assert.match(stdout, /proved\b.*the test passed with `total` emptied/i, format);
    assert.match(stdout, /1 finding proved, 0 refuted and dropped/, format);
  }
});

test("a comment that suppresses a rule of prove is not the audit's to call unused", async () => {
  const unused = async (rule) => {
    const cwd = writeProject(PROJECT.replace("    it('counts'", `    // testworth-ignore ${rule} -- known\n$&`));
    return shown(await audit({ cwd })).includes('unused-suppression');
  };
  assert.deepEqual([await unused('test-misses-subject'), await unused('hardcoded-sleep')], [false, true]);
});

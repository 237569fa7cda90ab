// What a release stored must open whole in every later one. test/released holds such files: never write them anew.
import assert from 'node:assert/strict';
import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { audit, prune, smoke } from '../dist/index.js';
import { runCli, writeProject } from './support/project.js';

function stored() {
  const cwd = writeProject({});
  cpSync(join(import.meta.dirname, 'released/4fdd839'), cwd, { recursive: true });
  return { cwd, read: (path) => readFileSync(join(cwd, path), 'utf8') };
}

test('the config sets the gate, and the baseline holds its findings', async () => {
  const { gate, baseline } = await audit({ cwd: stored().cwd });
  assert.deepEqual([gate.failOn, gate.passed, baseline.known, baseline.gone], ['high', true, 2, 0]);
});

test('the backlog knows its findings again', () => {
  const { cwd, read } = stored();
  const before = read('docs/refactoring-backlog.md');
  const { stderr } = runCli(cwd, ['--no-baseline', '--backlog', '--select', 'all']);
  assert.match(stderr, /no-assertion .*\(already TEST-\d\)/);
  assert.deepEqual(
    before.split('\n').filter((line) => !read('docs/refactoring-backlog.md').includes(line)),
    [],
  );
});

test("the smoke plan keeps its pin and comment, and its manifest vouches for the release's files", async () => {
  const { cwd, read } = stored();
  const { files, written } = await smoke({ cwd, generate: true });
  assert.equal(files.find(({ file }) => file === 'test/cart.test.js').tier, 'T2');
  assert.match(read('ci-smoke/smoke-plan.yaml'), /moved by the team/);
  assert.ok(written.includes('ci-smoke/node/t2.sh'));
});

test('the prune CSV verifies, and is pruned again', async () => {
  const { cwd } = stored();
  const { rows, downgraded } = await prune({ cwd, verify: 'review/selenium-audit/e2e.csv' });
  assert.deepEqual([rows.map(({ verdict }) => verdict), downgraded], [['DELETE_SKIPPED'], []]);
  assert.equal((await prune({ cwd, path: 'cypress/e2e', runDir: 'review' })).rows.length, 1);
});

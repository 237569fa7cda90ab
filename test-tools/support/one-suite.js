import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { run } from '../../dist/commands/run/index.js';

/** Runs a project that has to be one suite. */
export async function runOne(root, options = {}) {
  const { suites } = await run({ root, cwd: root, ...options });
  assert.equal(suites.length, 1);
  return suites[0];
}

export function outline({ status, passed, failed, skipped, failures }) {
  return { status, counts: [passed, failed, skipped], places: failures.map(({ file, line }) => `${file}:${line}`) };
}

/** Interrupts the run once a test has written process ids to `hanging`, and checks that those processes ended. */
export async function runUntilHang(root) {
  const marker = join(root, 'hanging');
  const controller = new AbortController();
  const watch = setInterval(() => existsSync(marker) && readFileSync(marker).length > 0 && controller.abort(), 100);
  const suite = await runOne(root, { signal: controller.signal }).finally(() => clearInterval(watch));
  assert.ok(existsSync(marker), JSON.stringify(suite.failures));
  const states = spawnSync('ps', ['-o', 'stat=', '-p', readFileSync(marker, 'utf8')], { encoding: 'utf8' }).stdout;
  assert.doesNotMatch(states, /^\s*[^Z\s]/m, 'a process is still running');
  return suite;
}

import { spawnSync } from 'node:child_process';
import { closeSync, mkdtempSync, openSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

export const scratch = realpathSync(mkdtempSync(join(tmpdir(), 'testworth-bench-')));
process.on('exit', () => rmSync(scratch, { recursive: true, force: true }));

const OUTPUT = join(scratch, 'output');
const PEAK = join(scratch, 'peak');
// Either slows the start of every Node process, which would flatter the ratios.
const INHERITED = { ...process.env, NODE_EXTRA_CA_CERTS: undefined, NODE_OPTIONS: undefined };

/** Runs Node, and gives its wall time and peak memory. With `bare`, nothing is preloaded, so memory is not measured. */
export function measure(args, { cwd, statuses = [0], cache = join(scratch, 'cache'), bare = false } = {}) {
  writeFileSync(PEAK, '');
  const output = openSync(OUTPUT, 'w');
  const env = { ...INHERITED, BENCH_PEAK_FILE: PEAK, TESTWORTH_CACHE_DIR: cache };
  const options = { cwd, env, stdio: ['ignore', output, 'pipe'], encoding: 'utf8', maxBuffer: Infinity };
  const preload = bare ? [] : ['--require', join(import.meta.dirname, 'peak.cjs')];
  const start = performance.now();
  const { status, signal, stderr, error } = spawnSync(process.execPath, [...preload, ...args], options);
  const seconds = (performance.now() - start) / 1000;
  closeSync(output);
  if (!statuses.includes(status)) {
    const cause = error?.message ?? `${signal ?? `status ${status}`}\n${stderr || lastOutput().slice(0, 2000)}`;
    throw new Error(`${args.slice(0, 4).join(' ')} failed: ${cause}`);
  }
  return { seconds, megabytes: Math.max(...readFileSync(PEAK, 'utf8').split('\n').map(Number)) / 1024 };
}

/** What the last measured process printed. */
export function lastOutput() {
  return readFileSync(OUTPUT, 'utf8');
}

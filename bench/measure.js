import { spawnSync } from 'node:child_process';
import { closeSync, mkdtempSync, openSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

export const scratch = realpathSync(mkdtempSync(join(tmpdir(), 'testworth-bench-')));
process.on('exit', () => rmSync(scratch, { recursive: true, force: true }));

const OUTPUT = join(scratch, 'output');
const PEAK = join(scratch, 'peak');
// Each slows the start of every Node or Python process, which would flatter the ratios.
const INHERITED = {
  ...process.env,
  NODE_EXTRA_CA_CERTS: undefined,
  NODE_OPTIONS: undefined,
  PYTHONDONTWRITEBYTECODE: undefined,
};

/** Bash's `time` counts the CPU of the children too. */
const TIMED = ['bash', '-c', 'TIMEFORMAT="%U %S"; time "$@"', 'bash'];
/** For commands that kill their children. */
const TIMED_TREE = ['python3', join(import.meta.dirname, 'cpu.py')];

function cpuSecondsIn(stderr) {
  const [user, system] = stderr.trim().split('\n').at(-1).replaceAll(',', '.').split(' ');
  return Number(user) + Number(system);
}

/** Runs a command, and gives its wall time, or with `cpu` its CPU time. `cpu: 'tree'` counts orphans too. */
export function measureCommand(command, { cwd, statuses = [0], cache = join(scratch, 'cache'), cpu = false } = {}) {
  writeFileSync(PEAK, '');
  const output = openSync(OUTPUT, 'w');
  const env = { ...INHERITED, BENCH_PEAK_FILE: PEAK, TESTWORTH_CACHE_DIR: cache };
  const options = { cwd, env, stdio: ['ignore', output, 'pipe'], encoding: 'utf8', maxBuffer: Infinity };
  const [program, ...rest] = [...(cpu === 'tree' ? TIMED_TREE : cpu ? TIMED : []), ...command];
  const start = performance.now();
  const { status, signal, stderr, error } = spawnSync(program, rest, options);
  const wall = (performance.now() - start) / 1000;
  closeSync(output);
  if (!statuses.includes(status)) {
    const cause = error?.message ?? `${signal ?? `status ${status}`}\n${stderr}${lastOutput().slice(0, 2000)}`;
    throw new Error(`${command.slice(0, 7).join(' ')} failed: ${cause}`);
  }
  const seconds = cpu ? cpuSecondsIn(stderr) : wall;
  return { seconds, megabytes: Math.max(...readFileSync(PEAK, 'utf8').split('\n').map(Number)) / 1024 };
}

/** Runs Node, and also gives its peak memory. With `bare`, nothing is preloaded, so memory is not measured. */
export function measure(args, { bare = false, ...options } = {}) {
  const preload = bare ? [] : ['--require', join(import.meta.dirname, 'peak.cjs')];
  return measureCommand([process.execPath, ...preload, ...args], options);
}

/** What the last measured process printed. */
export function lastOutput() {
  return readFileSync(OUTPUT, 'utf8');
}

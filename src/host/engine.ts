/** V8's settings for a process that is the command's own. The library leaves them alone. */
import { setFlagsFromString } from 'node:v8';
import { isSmallRun } from './small-run.js';

const HEAP = [
  // Syntax trees fill the young generation at once, so it grows to its full size in one step.
  '--semi-space-growth-factor=16',
  // Otherwise each thread's heap grows to four times what it holds before it is collected.
  '--heap-growing-percent=150',
  // One long file can persuade V8 that all lowered code lives long, and then none of it is collected cheaply.
  '--no-allocation-site-pretenuring',
];

/**
 * A pattern's bytecode would run once before machine code replaced it, so making it never pays. Not
 * `--no-regexp-tier-up`: with that, a pattern that Node has already made bytecode of can crash the process.
 */
const COMPILE_PATTERNS_ONCE = '--regexp-tier-up-ticks=0';

/** Node does not exit while V8 optimises, and optimising a WebAssembly parser takes longer than a whole small run. */
const OPTIMISE_PARSERS_LATE = ['--wasm-tiering-budget=30000000'];
/** One long file is enough to use any budget up. */
const OPTIMISE_NO_PARSER = ['--no-wasm-dynamic-tiering', '--no-wasm-tier-up'];
const OPTIMISE_NEVER = [...OPTIMISE_NO_PARSER, '--no-opt'];

/** Inlining multiplies the optimiser's work, for which no core is spare. */
const INLINE_LITTLE = ['--max-inlined-bytecode-size=60', '--max-inlined-bytecode-size-cumulative=100'];
const WITH_MAGLEV = {
  late: ['--invocation-count-for-maglev=4000', '--invocation-count-for-turbofan=200000'],
  more: [],
};

/**
 * By V8's major version, since it complains on stderr of a flag that it does not know. Its defaults suit a server:
 * on a run of seconds, optimising every warm function costs more time than it saves, so `late` puts that off.
 */
const VERSIONS: Record<string, { late: string[]; more: string[] }> = {
  11: { late: ['--interrupt-budget=1000000'], more: INLINE_LITTLE },
  12: { late: ['--invocation-count-for-turbofan=30000'], more: INLINE_LITTLE },
  13: WITH_MAGLEV,
  14: WITH_MAGLEV,
};

/** Node's precompiled code for its own modules fits only the default settings, so these are loaded first. */
const NEEDED = ['node:child_process', 'node:crypto', 'node:os'];

export function tuneEngine(args: readonly string[]): void {
  for (const name of NEEDED) process.getBuiltinModule(name);
  const version = VERSIONS[Number.parseInt(process.versions.v8, 10)];
  if (!version) return;
  // Prune works for long on one thread, which leaves a core for the optimiser.
  const late = args[0] === 'prune' ? [] : version.late;
  // Most changes are a few files, and a large one spends little of its time in these parsers.
  const usual = args[0] === 'diff' ? OPTIMISE_NO_PARSER : OPTIMISE_PARSERS_LATE;
  const parsers = isSmallRun(args) ? OPTIMISE_NEVER : usual;
  for (const flag of [...HEAP, COMPILE_PATTERNS_ONCE, ...version.more, ...late, ...parsers]) setFlagsFromString(flag);
}

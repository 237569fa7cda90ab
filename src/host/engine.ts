/** V8's settings for a process that is the command's own. The library never changes them. */
import { setFlagsFromString } from 'node:v8';
import { isSmallRun } from './small-run.js';

/** Syntax trees fill the young generation at once, so it grows to its full size in one step. */
const GROW_AT_ONCE = '--semi-space-growth-factor=16';

/** Node does not exit while V8 optimises, and optimising a WebAssembly parser takes longer than a whole small run. */
const OPTIMISE_PARSERS_LATE = '--wasm-tiering-budget=30000000';
/** One long file is enough to use any budget up. */
const OPTIMISE_NEVER = ['--no-wasm-dynamic-tiering', '--no-wasm-tier-up', '--no-opt'];

/** Otherwise each thread's heap grows to four times what it holds before it is collected. */
const COLLECT_SOONER = '--heap-growing-percent=60';

/** One long file can persuade V8 that all lowered code lives long, and then none of it is collected cheaply. */
const ALLOCATE_YOUNG = '--no-allocation-site-pretenuring';

const OPTIMISE_LATE = '--interrupt-budget=1000000';
/** Inlining multiplies the optimiser's work, for which no core is spare. */
const INLINE_LITTLE = ['--max-inlined-bytecode-size=60', '--max-inlined-bytecode-size-cumulative=100'];

/** A pattern's bytecode would run once before machine code replaced it, so making it never pays. */
const COMPILE_PATTERNS_ONCE = '--no-regexp-tier-up';

const HEAP = [GROW_AT_ONCE, COLLECT_SOONER, ALLOCATE_YOUNG];

/**
 * By V8's major version, since it complains on stderr of a flag that it does not know. Its defaults suit a server:
 * on a run of seconds, optimising every warm function costs more time than it saves. Later versions have a cheaper
 * compiler for warm functions, and gain nothing.
 */
const FLAGS: Record<string, string[]> = {
  11: [...HEAP, ...INLINE_LITTLE, COMPILE_PATTERNS_ONCE, OPTIMISE_PARSERS_LATE, OPTIMISE_LATE],
  12: [...HEAP, '--invocation-count-for-turbofan=20000'],
};

/** Node's precompiled code for its own modules fits only the default settings, so these are loaded first. */
const NEEDED = ['node:child_process', 'node:crypto', 'node:os'];

export function tuneEngine(args: readonly string[]): void {
  for (const name of NEEDED) process.getBuiltinModule(name);
  for (const flag of FLAGS[Number.parseInt(process.versions.v8, 10)] ?? []) {
    // Prune works for long on one thread, which leaves a core for the optimiser.
    if (flag === OPTIMISE_LATE && args[0] === 'prune') continue;
    const chosen = flag === OPTIMISE_PARSERS_LATE && isSmallRun(args) ? OPTIMISE_NEVER : [flag];
    for (const one of chosen) setFlagsFromString(one);
  }
}

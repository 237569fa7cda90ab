import { spawnSync } from 'node:child_process';
import { constants } from 'node:os';

export const INTERRUPTS = ['SIGINT', 'SIGTERM', 'SIGHUP', 'SIGQUIT'] as const;

const NO_TRAP_HANDLER = '--disable-wasm-trap-handler';
const PARSER_MEMORIES = 4;
const DEFAULT_WIDTH = 120;

export interface Screen {
  interactive: boolean;
  color: boolean;
  width: number;
}

type StreamName = 'stdout' | 'stderr';

/** FORCE_COLOR wins over NO_COLOR, as it does in Node itself. */
function wantsColor(interactive: boolean): boolean {
  const { FORCE_COLOR, NO_COLOR } = process.env;
  if (FORCE_COLOR) return FORCE_COLOR !== '0' && FORCE_COLOR !== 'false';
  return interactive && !NO_COLOR;
}

export function screenOf(name: StreamName): Screen {
  const stream = process[name];
  const interactive = stream.isTTY === true && process.env.TERM !== 'dumb';
  return { interactive, color: wantsColor(interactive), width: (interactive && stream.columns) || DEFAULT_WIDTH };
}

function ignore(): void {}

/** Resolves once the text is flushed, or once the reader has gone: `| head` is no failure. */
export function print(name: StreamName, text: string): Promise<void> {
  const stream = process[name];
  // The callback below gets the same error; without a listener it would also end the process.
  if (!stream.listeners('error').includes(ignore)) stream.on('error', ignore);
  return new Promise((resolve, reject) => {
    stream.write(text, (error?: NodeJS.ErrnoException | null) => {
      if (error && name === 'stdout' && error.code !== 'EPIPE') reject(error);
      else resolve();
    });
  });
}

export function now(): number {
  return performance.now();
}

/** V8 reserves about 10 GB of address space for each WebAssembly memory, which `ulimit -v` may refuse. */
export function needsSmallerWasmMemory(error: unknown): boolean {
  const refused = error instanceof RangeError && /WebAssembly.*memory/i.test(error.message);
  return refused && !process.execArgv.includes(NO_TRAP_HANDLER);
}

/** Meets that refusal now, if the parsers of a few languages would meet it later. */
export function probeWasmMemory(): void {
  Array.from({ length: PARSER_MEMORIES }, () => new WebAssembly.Memory({ initial: 1 }));
}

/** Runs this command again with bounds checks in place of that reservation, and returns its exit code. */
export function rerunWithSmallerWasmMemory(): number {
  const args = [NO_TRAP_HANDLER, ...process.execArgv, ...process.argv.slice(1)];
  const { status, signal, error } = spawnSync(process.execPath, args, { stdio: 'inherit' });
  if (error) throw error;
  return status ?? 128 + constants.signals[signal ?? 'SIGKILL'];
}

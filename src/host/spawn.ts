import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { availableParallelism } from 'node:os';
import spawn from 'cross-spawn';
import { LONGEST_TIMER_MS, within } from './deadline.js';
import { INTERRUPTS } from './process.js';
import { lineSplitter, Tail } from './spawn-output.js';
import { endTree, killGroup } from './spawn-tree.js';

/** How long the pipes may stay open after the command has exited. */
const DRAIN_SECONDS = 0.5;
const STREAMS = ['stdout', 'stderr'] as const;

interface Job {
  command: readonly string[];
  directory: string;
  env?: Record<string, string> | undefined;
  timeoutMs: number;
  signal?: AbortSignal | undefined;
  onLine?: ((line: string, stream: 'stdout' | 'stderr') => void) | undefined;
}

export interface Exit {
  /** Null when it was killed, or never started. */
  exitCode: number | null;
  killedBy: string | null;
  stoppedFor: 'timeout' | 'abort' | null;
  /** The error code, such as ENOENT, when it could not be started. */
  notStarted: string | null;
  tail: string;
}

const runningGroups = new Set<number>();

function killRunningGroups(): void {
  for (const leader of runningGroups) killGroup(leader);
}

function stopReason(exited: Promise<unknown>, { timeoutMs, signal }: Job): Promise<Exit['stoppedFor']> {
  return new Promise((resolve) => {
    const settle = (reason: Exit['stoppedFor']): void => {
      clearTimeout(timer);
      signal?.removeEventListener('abort', abort);
      resolve(reason);
    };
    const abort = (): void => settle('abort');
    const timer = setTimeout(settle, Math.min(timeoutMs, LONGEST_TIMER_MS), 'timeout');
    signal?.addEventListener('abort', abort);
    if (signal?.aborted) abort();
    void exited.then(() => settle(null));
  });
}

/** Runs a command with no input, and no shell unless it is a Windows batch file, until it exits, its time is up or the signal aborts. */
export async function runProcess(job: Job): Promise<Exit> {
  const mark = `TESTWORTH_RUN_${randomUUID().replaceAll('-', '')}`;
  // With NODE_TEST_CONTEXT, `node --test` takes itself for a test file of an outer run, and runs nothing.
  const env = { ...process.env, NODE_TEST_CONTEXT: undefined, PWD: job.directory, ...job.env, [mark]: '1' };
  let child;
  try {
    child = spawn(job.command[0]!, job.command.slice(1), {
      cwd: job.directory,
      env,
      stdio: ['ignore', 'pipe', 'pipe'],
      detached: process.platform !== 'win32',
    });
    await once(child, 'spawn');
  } catch (error) {
    const notStarted = (error as NodeJS.ErrnoException).code ?? String(error);
    return { exitCode: null, killedBy: null, stoppedFor: null, notStarted, tail: '' };
  }
  const leader = child.pid!;
  if (runningGroups.size === 0) process.on('exit', killRunningGroups);
  runningGroups.add(leader);
  const tail = new Tail();
  const readers = STREAMS.map((name) => {
    const lines = job.onLine && lineSplitter((line) => job.onLine!(line, name));
    child[name]!.on('data', (chunk: Buffer) => {
      tail.add(chunk);
      lines?.add(chunk);
    });
    return lines;
  });
  const closed = new Promise((resolve) => child.on('close', resolve));
  let notStarted: string | null = null;
  // On Windows a missing program is known only once the shell has looked for it.
  const exited = once(child, 'exit').catch(
    (error: NodeJS.ErrnoException) => (notStarted = error.code ?? String(error)),
  );
  const stoppedFor = await stopReason(exited, job);
  if (stoppedFor !== null || (await within(DRAIN_SECONDS, closed)) === 'timeout') {
    await endTree(leader, mark);
    await within(DRAIN_SECONDS, closed);
  }
  killGroup(leader);
  runningGroups.delete(leader);
  if (runningGroups.size === 0) process.off('exit', killRunningGroups);
  for (const name of STREAMS) child[name]!.destroy();
  for (const lines of readers) lines?.end();
  return { exitCode: child.exitCode, killedBy: child.signalCode, stoppedFor, notStarted, tail: tail.text() };
}

export function coreCount(): number {
  return availableParallelism();
}

/** While the work lasts, Ctrl-C and its like abort the signal, and do not end this process. */
export async function untilInterrupted<Result>(work: (signal: AbortSignal) => Promise<Result>): Promise<Result> {
  const controller = new AbortController();
  const abort = (): void => controller.abort();
  for (const name of INTERRUPTS) process.on(name, abort);
  try {
    return await work(controller.signal);
  } finally {
    for (const name of INTERRUPTS) process.off(name, abort);
  }
}

/** Runs programs in a scratch copy, for a prover. */
import { homedir } from 'node:os';
import { basename, join } from 'node:path';
import type { Copy } from '../host/copy.js';
import { confinementTo, variablesIn } from '../host/sandbox.js';
import { makeScratch } from '../host/scratch.js';
import { runProcess } from '../host/spawn.js';
import type { Layout } from '../model/layout.js';
import type { Ending } from '../toolchains/adapter.js';
import type { Bench, Job } from '../toolchains/prover.js';
import { openChannel } from './channel.js';
import type { Task } from './task.js';

export interface BenchParts {
  copy: Copy;
  /** The copy's, and its suite. */
  layout: Layout;
  task: Task;
  /** It holds the copy. */
  scratch: string;
  signal: AbortSignal;
}

/** Lends a bench. No process outlives the work. */
export async function withBench<Result>(
  { copy, layout, task, scratch, signal }: BenchParts,
  work: (bench: Bench) => Promise<Result>,
): Promise<Result> {
  const directory = join(layout.root, task.directory);
  const [wrapper, variables] = [confinementTo(scratch), variablesIn(scratch, copy)];
  const closing = new AbortController();
  const running = new Set<Promise<unknown>>();
  let count = 0;
  const start = async (job: Job, seconds: number, own?: AbortSignal): Promise<Ending> => {
    const signals = AbortSignal.any([signal, closing.signal, ...(own ? [own] : [])]);
    const exiting = runProcess({
      ...job,
      directory: job.directory ?? directory,
      timeoutMs: seconds * 1000,
      signal: signals,
    });
    running.add(exiting);
    const { exitCode, stoppedFor, notStarted, tail } = await exiting.finally(() => running.delete(exiting));
    const said = notStarted === null ? tail : `${job.command[0]} could not be started (${notStarted}).`;
    return { exitCode, cutShort: stoppedFor !== null, tail: said };
  };
  const confined = (job: Job): Job => ({
    ...job,
    command: [...wrapper, ...job.command],
    env: { ...variables, ...job.env } as Job['env'],
  });
  const bench: Bench = {
    layout,
    origin: copy.origin,
    home: homedir(),
    launch: (fields) => ({
      layout,
      directory,
      scratch: makeScratch(join(scratch, String(count++))),
      coverage: false,
      seed: undefined,
      ...fields,
    }),
    plan: (launch) => task.plan(launch),
    write: (file, text) => copy.write(file, text),
    run: (job, seconds) => start(confined(job), seconds),
    build: (job, seconds) => start(job, seconds),
    async serve(jobFor, seconds) {
      const name = `${count++}.sock`;
      const address = process.platform === 'win32' ? `\\\\.\\pipe\\${basename(scratch)}-${name}` : join(scratch, name);
      const job = confined(await jobFor(address));
      return openChannel(address, (own) => start(job, Infinity, own), seconds);
    },
  };
  try {
    return await work(bench);
  } finally {
    closing.abort();
    await Promise.allSettled(running);
  }
}

/** Shares the files out among threads, where there are enough of them for that to pay. */
import { join } from 'node:path';
import type { Worker } from 'node:worker_threads';
import { sizeOf, threadCount } from '../host/threads.js';
import { familyOf } from '../analysis/languages/index.js';
import { type Answer, isSearch } from '../analysis/link/cache/dependency-log.js';
import type { WorkspaceSpec, Workspace } from '../analysis/workspace/index.js';
import { type CompletedFile, type Share, analyseShare } from './share.js';

export interface Assignment extends Share {
  spec: WorkspaceSpec;
  /** The searches whose answers are known. Missing when nothing is cached. */
  known?: [string, Answer][];
}

/** A thread takes about as long to start and warm up as this many bytes take to audit. */
const BYTES_PER_THREAD = 400_000;
/** JavaScript is parsed several times faster than the other languages. */
const SCRIPT_DISCOUNT = 3;

function threadsWorth({ layout }: Workspace, paths: readonly string[], most: number): number {
  let bytes = 0;
  for (const path of paths) {
    if (bytes >= most * BYTES_PER_THREAD) break;
    const isScript = familyOf(layout.languageOf(path)) === 'javascript';
    bytes += sizeOf(join(layout.root, path)) / (isScript ? SCRIPT_DISCOUNT : 1);
  }
  return Math.min(most, paths.length, Math.floor(bytes / BYTES_PER_THREAD));
}

function startWorker(
  workerData: Assignment,
  take: (done: CompletedFile) => void,
): { worker: Worker; ended: Promise<unknown> } {
  const threads = process.getBuiltinModule('node:worker_threads');
  // The bundle reads this before it loads the thread's code.
  const argv = workerData.known ? [] : ['--no-cache'];
  const worker = new threads.Worker(new URL('./worker.js', import.meta.url), { argv, workerData });
  worker.on('message', (text: string) => take(JSON.parse(text) as CompletedFile));
  // Whatever a failed thread leaves undone is done again on this one.
  worker.on('error', () => {});
  return { worker, ended: new Promise((resolve) => worker.once('exit', resolve)) };
}

/** Gives each file's outcome to `take` once, in no particular order. */
export async function shareOut(
  workspace: Workspace,
  paths: readonly string[],
  take: (done: CompletedFile) => void,
): Promise<void> {
  const count = threadCount((most) => threadsWorth(workspace, paths, most));
  const claims = new Int32Array(new SharedArrayBuffer(4 * paths.length));
  const finished = new Int32Array(paths.length);
  let left = paths.length;
  let onLast = (): void => {};
  const last = new Promise<void>((resolve) => (onLast = resolve));
  const finish = (done: CompletedFile): void => {
    finished[done.index] = 1;
    take(done);
    if ((left -= 1) === 0) onLast();
  };
  const answers = count > 1 ? workspace.linker.sources.dependencyLog?.answers : undefined;
  const known = answers && [...answers].filter(([key]) => isSearch(key));
  const helpers = Array.from({ length: paths.length > 0 ? count - 1 : 0 }, (_, index) => {
    const backwards = index % 2 === 0;
    const border = Math.floor(((index + (backwards ? 2 : 1)) * paths.length) / count);
    const start = backwards ? Math.max(0, border - 1) : border;
    return startWorker({ spec: workspace.spec, paths, claims, start, backwards, known }, finish);
  });
  try {
    await analyseShare(workspace, { paths, claims, start: 0 }, finish);
    await Promise.race([last, Promise.all(helpers.map(({ ended }) => ended))]);
    if (left > 0) await analyseShare(workspace, { paths, claims: finished, start: 0 }, finish);
  } finally {
    for (const { worker } of helpers) void worker.terminate();
  }
}

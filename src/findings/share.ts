/** One thread's share of the files. */
import { nextTurn } from '../host/threads.js';
import type { DependencyBatch } from '../analysis/link/cache/dependency-log.js';
import type { Workspace } from '../analysis/workspace/index.js';
import { type FileOutcome, type Observer, outcomeOf } from './outcome.js';

export interface CompletedFile {
  index: number;
  outcome: FileOutcome;
  /** The queries that the outcome rests on. */
  reads: string[];
  /** From another thread: the answers that it has not yet given. */
  batch?: DependencyBatch;
}

export interface Share {
  paths: readonly string[];
  /** One for each path, in shared memory: whoever turns a 0 into a 1 has that file. */
  claims: Int32Array;
  /** Threads start far apart, so that each meets its own helpers. */
  start: number;
  /** Threads work towards each other in pairs, so that they share one folder at most. */
  backwards?: boolean;
}

export async function analyseShare(
  workspace: Workspace,
  { paths, claims, start, backwards }: Share,
  deliver: (done: CompletedFile) => void,
  observer?: Observer,
): Promise<void> {
  const { sources } = workspace.linker;
  const logged = { ...workspace, layout: sources.layout };
  for (let turn = 0; turn < paths.length; turn += 1) {
    const index = (start + (backwards ? paths.length - turn : turn)) % paths.length;
    const path = paths[index]!;
    if (Atomics.load(claims, index) !== 0) continue;
    await sources.loadFor(path);
    if (Atomics.compareExchange(claims, index, 0, 1) !== 0) continue;
    const work = (): FileOutcome => outcomeOf(logged, path, observer);
    const { result: outcome, reads } = sources.dependencyLog?.track(work) ?? { result: work(), reads: [] };
    deliver({ index, outcome, reads });
    await nextTurn();
  }
}

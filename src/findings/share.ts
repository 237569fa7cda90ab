/** One thread's share of the files. */
import { nextTurn } from '../host/threads.js';
import { type Read, trackReads } from '../analysis/languages/contract/memo.js';
import type { DependencyBatch } from '../analysis/link/cache/dependency-log.js';
import type { ReadFile, Workspace } from '../analysis/workspace/index.js';
import { QueryGrouper } from './cache/query-groups.js';
import { type FileOutcome, outcomeOf } from './outcome.js';

export interface CompletedFile {
  index: number;
  outcome: FileOutcome;
  /** The queries that the outcome rests on, and the answers that this thread has not yet given. */
  reads: string[];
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
  onFile?: (read: ReadFile) => void,
): Promise<void> {
  const { sources } = workspace.linker;
  const { dependencyLog } = sources;
  const grouper = dependencyLog && new QueryGrouper();
  for (let turn = 0; turn < paths.length; turn += 1) {
    const index = (start + (backwards ? paths.length - turn : turn)) % paths.length;
    const path = paths[index]!;
    if (Atomics.load(claims, index) !== 0) continue;
    await sources.loadFor(path);
    if (Atomics.compareExchange(claims, index, 0, 1) !== 0) continue;
    const work = (): FileOutcome => outcomeOf(workspace, path, onFile);
    const { result: outcome, reads } = grouper ? trackReads(work) : { result: work(), reads: [] as Read[] };
    const queries = grouper?.flatten(reads) ?? [];
    const batch = dependencyLog?.flush(workspace.layout.consulted());
    batch?.answers.push(...(grouper?.takeNew() ?? []));
    deliver({ index, outcome, reads: queries, batch });
    await nextTurn();
  }
}

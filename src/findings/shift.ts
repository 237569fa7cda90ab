/** One thread's share of the files. */
import { nextTurn } from '../host/threads.js';
import { type Read, trackReads } from '../analysis/languages/contract/memo.js';
import type { LedgerPage } from '../analysis/link/ledger.js';
import type { ReadFile, Workspace } from '../analysis/workspace/index.js';
import { Bundler } from './cache/bundles.js';
import { type FileOutcome, outcomeOf } from './outcome.js';

export interface Done {
  index: number;
  outcome: FileOutcome;
  /** The questions that the outcome rests on, and the answers that this thread has not yet given. */
  reads: string[];
  page?: LedgerPage;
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

export async function workShift(
  workspace: Workspace,
  { paths, claims, start, backwards }: Share,
  deliver: (done: Done) => void,
  onFile?: (read: ReadFile) => void,
): Promise<void> {
  const { sources } = workspace.linker;
  const { ledger } = sources;
  const bundler = ledger && new Bundler();
  for (let turn = 0; turn < paths.length; turn += 1) {
    const index = (start + (backwards ? paths.length - turn : turn)) % paths.length;
    const path = paths[index]!;
    if (Atomics.load(claims, index) !== 0) continue;
    await sources.loadFor(path);
    if (Atomics.compareExchange(claims, index, 0, 1) !== 0) continue;
    const work = (): FileOutcome => outcomeOf(workspace, path, onFile);
    const { result: outcome, reads } = bundler ? trackReads(work) : { result: work(), reads: [] as Read[] };
    const questions = bundler?.flatten(reads) ?? [];
    const page = ledger?.turnPage(workspace.layout.consulted());
    page?.answers.push(...(bundler?.takeNew() ?? []));
    deliver({ index, outcome, reads: questions, page });
    await nextTurn();
  }
}

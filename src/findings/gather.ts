/** Gets each test file's outcome: from the cache, from another thread or from this one. */
import type { ReadFile, Workspace } from '../analysis/workspace/index.js';
import { OutcomeCache } from './cache/index.js';
import type { FileOutcome } from './outcome.js';
import { type CompletedFile, analyseShare } from './share.js';
import { shareOut } from './threads.js';

/** In path order. `onFile` needs every file parsed on this thread, so with it there is no cache and no other thread. */
export async function gatherOutcomes(
  workspace: Workspace,
  onFile?: (read: ReadFile) => void,
): Promise<Map<string, FileOutcome>> {
  const { sources } = workspace.linker;
  const all = workspace.layout.files.filter((path) => workspace.inScope(path) && sources.mayHoldTests(path));
  const cache = sources.dependencyLog && !onFile ? new OutcomeCache(workspace, sources.dependencyLog) : undefined;
  await cache?.refresh();
  const outcomes = new Map(all.map((path) => [path, cache?.get(path) ?? {}]));
  const paths = all.filter((path) => !cache?.get(path));
  let count = 0;
  const take = (done: CompletedFile): void => {
    const path = paths[done.index]!;
    outcomes.set(path, done.outcome);
    cache?.put(path, done);
    workspace.onProgress?.({ done: count, total: paths.length, file: path });
    count += 1;
  };
  if (onFile) await analyseShare(workspace, { paths, claims: new Int32Array(paths.length), start: 0 }, take, onFile);
  else await shareOut(workspace, paths, take);
  cache?.save();
  return outcomes;
}

/** Gets each test file's outcome: from the cache, from another thread or from this one. */
import { mayHoldTestsIn, OutcomeCache } from '../analysis/workspace/cache.js';
import type { Workspace } from '../analysis/workspace/index.js';
import type { FileOutcome, Observer } from './outcome.js';
import { type CompletedFile, analyseShare } from './share.js';
import { shareOut } from './threads.js';

/** In path order. An observer cannot be sent to another thread, so with one there is none. */
export async function gatherOutcomes(workspace: Workspace, observer?: Observer): Promise<Map<string, FileOutcome>> {
  const cache = await OutcomeCache.open(workspace, ['findings', workspace.settings.rules, observer?.purpose]);
  const all = mayHoldTestsIn(workspace);
  const outcomes = new Map(all.map((path) => [path, cache.get<FileOutcome>(path) ?? {}]));
  const paths = all.filter((path) => !cache.has(path));
  let count = 0;
  const take = ({ index, outcome, reads, batch }: CompletedFile): void => {
    const path = paths[index]!;
    outcomes.set(path, outcome);
    if (batch) workspace.linker.sources.dependencyLog?.absorb(batch);
    if (!outcome.isOwnFault) cache.put(path, outcome, reads);
    workspace.onProgress?.({ done: count, total: paths.length, file: path });
    count += 1;
  };
  if (observer)
    await analyseShare(workspace, { paths, claims: new Int32Array(paths.length), start: 0 }, take, observer);
  else await shareOut(workspace, paths, take);
  cache.save();
  return outcomes;
}

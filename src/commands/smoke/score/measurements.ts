/** What result files, or the record, say about each test. */
import { listIn } from '../../../analysis/workspace/list.js';
import { groupBy } from '../../../model/group.js';
import { plural } from '../../../model/words.js';
import { flakyAmong, joinResults, readResultFiles } from '../../../evidence/results/index.js';
import type { Workspace } from '../../../analysis/workspace/index.js';

/** By test id. */
export interface Measurements {
  /** The mean over the runs that timed it. */
  seconds: Map<string, number>;
  skipped: Set<string>;
  flaky: Map<string, { runs: number; failures: number }>;
  warnings: string[];
}

/** Each path is one run. */
export async function measure(workspace: Workspace, paths: readonly string[]): Promise<Measurements> {
  const found: Measurements = { seconds: new Map(), skipped: new Set(), flaky: new Map(), warnings: [] };
  if (paths.length === 0) return found;
  // Against all tests, so that the result of one out of scope is not given to its namesake.
  const { tests } = await listIn({ ...workspace, inScope: () => true });
  const goTests = new Set(tests.filter(({ language }) => language === 'go').map(({ id }) => id));
  const runs = [];
  const timings = new Map<string, number[]>();
  for (const path of new Set(paths.toSorted())) {
    const results = (await readResultFiles([path])).flatMap((set) => set.tests);
    const joined = joinResults(results, tests).filter(({ id }) => id !== null);
    runs.push(joined);
    if (joined.length < results.length) {
      const lost = `${results.length - joined.length} of ${plural(results.length, 'result')}`;
      found.warnings.push(`No test was found for ${lost} in one run, so those are not used.`);
    }
    for (const [id, cases] of groupBy(joined, (result) => result.id!)) {
      const ran = cases.filter(({ status }) => status !== 'skipped');
      const durations = ran.flatMap(({ duration }) => duration ?? []);
      if (ran.length === 0) found.skipped.add(id);
      if (durations.length === 0) continue;
      // The time of a Go test includes that of its subtests.
      const total = durations.reduce((a, b) => (goTests.has(id) ? Math.max(a, b) : a + b));
      timings.set(id, [...(timings.get(id) ?? []), total]);
    }
  }
  for (const [id, totals] of timings) found.seconds.set(id, totals.reduce((a, b) => a + b) / totals.length);
  for (const { result, ...tally } of flakyAmong(runs).toReversed()) found.flaky.set(result.id!, tally);
  return found;
}

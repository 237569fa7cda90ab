/** What the record says of each test's time and steadiness, and of each file's reach. */
import type { Workspace } from '../../../analysis/workspace/index.js';
import { listIn } from '../../../analysis/workspace/list.js';
import { currentIn } from '../../../evidence/record/current.js';
import { numbering } from '../../../evidence/record/numbering.js';
import { append, groupBy } from '../../../model/group.js';
import type { Layout } from '../../../model/layout.js';
import type { Hits, RecordedTest, TestRecord } from '../../../model/reach.js';
import type { ListedTest } from '../../../model/reports.js';
import type { Platform } from '../../../model/smoke.js';
import { plural } from '../../../model/words.js';
import { basePlatformOf } from '../inventory/platforms.js';
import type { Measurements } from './measurements.js';
import { type FileReach, weighReach } from './reach.js';

/** A share of a small part of the suite would make that part look like all that matters. */
const LEAST_KNOWN_PERCENT = 90;

export interface Recorded {
  measured: Measurements;
  /** By test file, where it is known. */
  reach: Map<string, FileReach>;
  notes: string[];
}

function measurementsOf(tests: readonly RecordedTest[]): Measurements {
  // A test without a result is recorded as skipped too, and may have run under a name that was not joined.
  const found: Measurements = { seconds: new Map(), skipped: new Set(), flaky: new Map(), warnings: [] };
  for (const { id, outcome, duration, passes, failures } of tests) {
    if (outcome !== 'skipped') found.seconds.set(id, Math.max(duration, found.seconds.get(id) ?? 0));
    if (passes > 0 && failures > 0) found.flaky.set(id, { runs: passes + failures, failures });
  }
  return found;
}

/** `live` are one platform's tests. A file's reach is known when that of each of its tests is, and one of them ran. */
function reachOn(
  live: readonly ListedTest[],
  current: ReadonlyMap<string, RecordedTest[]>,
  record: TestRecord,
  layout: Layout,
): { known: number; reach: Map<string, FileReach> } {
  const numbers = numbering(record, layout);
  const setUps = new Map<string, number[][]>();
  for (const { testFiles, hits } of record.shared) {
    const regions = testFiles ? numbers.of(hits()) : [];
    for (const file of testFiles ?? []) append(setUps, file, regions);
  }
  const files = new Map<string, number[]>();
  let known = 0;
  for (const [file, own] of groupBy(live, (test) => test.file)) {
    if (!own.every(({ id }) => current.has(id))) continue;
    const tests = own.flatMap(({ id }) => current.get(id)!);
    const all = tests.map((test) => test.hits());
    if (all.includes(undefined)) continue;
    known += own.length;
    if (tests.every(({ outcome }) => outcome === 'skipped')) continue;
    const regions = [...(all as Hits[]).map((hits) => numbers.of(hits)), ...(setUps.get(file) ?? [])];
    files.set(file, [...new Set(regions.flat())]);
  }
  return { known, reach: weighReach(files, numbers.count()) };
}

/** Reach is weighed against all tests, so that a file's scores do not depend on the path that is planned. */
export async function recordedIn(workspace: Workspace, record: TestRecord, planned: Set<Platform>): Promise<Recorded> {
  const { layout } = workspace;
  const platformOf = (file: string): Platform | undefined => basePlatformOf(layout, file);
  const isPlanned = (file: string): boolean => layout.has(file) && planned.has(platformOf(file)!);
  const { tests, notes } = currentIn(record, isPlanned, 'code');
  const found: Recorded = { measured: measurementsOf(tests), reach: new Map(), notes };
  if (tests.length === 0) return found;
  const listed = (await listIn({ ...workspace, inScope: isPlanned })).tests;
  const ids = new Set(record.tests.map(({ id }) => id));
  // A framework that the record has never seen, such as Playwright, is no gap in it.
  const frameworks = new Set(listed.filter(({ id }) => ids.has(id)).map(({ framework }) => framework));
  const live = listed.filter(({ status, framework }) => status === 'active' && frameworks.has(framework));
  const current = groupBy(tests, ({ id }) => id);
  for (const [platform, own] of groupBy(live, ({ file }) => platformOf(file))) {
    const { known, reach } = reachOn(own, current, record, layout);
    if (known * 100 >= own.length * LEAST_KNOWN_PERCENT) for (const entry of reach) found.reach.set(...entry);
    else {
      const share = `${known} of ${plural(own.length, `${platform} test`)}`;
      notes.push(`The record has the reach of only ${share}, so scores do not use it.`);
    }
  }
  return found;
}

/** Joins supplied results to the tests, for the report and for `never-run`. */
import { explainIn } from '../../analysis/workspace/flaky.js';
import { summariseTestFiles } from '../../analysis/workspace/cache.js';
import { listedIn } from '../../analysis/workspace/list.js';
import type { AuditResults, ListedTest } from '../../model/reports.js';
import { type JoinedResult, totalsOf } from '../../model/results.js';
import type { TestCase } from '../../model/tests.js';
import { compareText } from '../../model/words.js';
import { flakyAmong, joinResults, readRuns } from '../../evidence/results/index.js';
import type { Workspace } from '../../analysis/workspace/index.js';
import type { Observer } from '../outcome.js';
import { type Expectations, expectationsIn, type Missed, missedTests } from './missed.js';

export const SLOWEST_SHOWN = 10;

export async function judgeResults(
  workspace: Workspace,
  paths: readonly string[],
  cwd: string | undefined,
): Promise<{ results: AuditResults; observer: Observer; notes: string[] }> {
  const read = await readRuns(paths, cwd);
  // Whether a run was full is a question about the whole root, whatever narrows the report.
  const { files } = await summariseTestFiles(
    { ...workspace, inScope: () => true },
    { purpose: 'expected', depth: 'inventory' },
    (one) => ({ tests: listedIn(one), expected: [...expectationsIn(one.file)] }),
  );
  const tests = [...files.values()].flatMap((file) => file.tests);
  const expected: Expectations = new Map([...files.values()].flatMap((file) => file.expected));
  const sets = read.flatMap((run) => run.sets);
  const runs = read.map((run) =>
    joinResults(
      run.sets.flatMap((set) => set.tests),
      tests,
    ),
  );
  const byId = new Map(tests.map((test) => [test.id, test]));
  const isInScope = ({ id }: JoinedResult): boolean => {
    const source = byId.get(id ?? '');
    return !source || workspace.inScope(source.file);
  };
  const shown = runs.map((run) => run.filter(isInScope));
  const all = shown.flat();
  const faults = sets.flatMap((set) => set.faults);
  const { missed, notes } = missedTests(workspace.layout, { tests, expected }, runs, faults);
  return {
    results: {
      runs: runs.length,
      totals: totalsOf(all),
      joined: all.filter(({ id }) => id !== null).length,
      slowest: slowestOf(all, byId),
      flaky: await explainIn(workspace, tests, flakyAmong(shown)),
    },
    observer: markerOf(missed, workspace),
    notes,
  };
}

/** Marks the tests that did not run. A file's outcome then rests on the results through its own tests alone. */
function markerOf(missed: Missed, { linker }: Workspace): Observer<void> {
  const find = (id: string): TestCase['missed'] => missed.get(id);
  const missedOf = linker.sources.dependencyLog?.repeated('missed', find) ?? find;
  return {
    purpose: 'results',
    see({ file }) {
      for (const test of file.tests) test.missed = missedOf(test.id);
    },
  };
}

export function slowestOf(results: readonly JoinedResult[], byId: Map<string, ListedTest>): AuditResults['slowest'] {
  const longest = new Map<string, AuditResults['slowest'][number]>();
  for (const result of results) {
    const { id, name, suite, duration } = result;
    const key = JSON.stringify([id ?? suite, name]);
    if (duration === null || duration <= (longest.get(key)?.duration ?? 0)) continue;
    const { file, line } = byId.get(id ?? '') ?? result;
    longest.set(key, { name, file, line, duration });
  }
  return [...longest.values()]
    .toSorted(
      (a, b) => b.duration - a.duration || compareText(a.file ?? '', b.file ?? '') || compareText(a.name, b.name),
    )
    .slice(0, SLOWEST_SHOWN);
}

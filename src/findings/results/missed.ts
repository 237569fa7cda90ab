/** Which tests a full run left out. No result format says whether a run was full, so that is judged from what ran. */
import { posix } from 'node:path';
import { groupBy } from '../../model/group.js';
import type { Layout } from '../../model/layout.js';
import type { ListedTest } from '../../model/reports.js';
import type { JoinedResult, RunFault } from '../../model/results.js';
import type { TestCase, TestFile } from '../../model/tests.js';
import { plural } from '../../model/words.js';

export type Missed = Map<string, NonNullable<TestCase['missed']>>;
/** The tests that a full run has to run, by id. */
export type Expectations = Map<string, { tagged: boolean }>;

/** The percentage of a suite's tests, and of its files, that a full run has run. */
const FULL_PERCENT = 90;
/** In a suite too small for that share, one test may be missing when this many ran. */
const FEWEST_IN_SMALL_SUITE = 3;

/** Leaves out the tests whose source already says why they may not run, or may be reported as skipped. */
export function expectationsIn(file: TestFile): Expectations {
  const expected: Expectations = new Map();
  const isFocused = [...file.suites, ...file.tests].some(({ marks }) => marks.some(({ kind }) => kind === 'focus'));
  if (isFocused || file.language === 'other') return expected;
  const uncollected = new Set(file.uncollected.map(({ nameStart }) => nameStart));
  for (const test of file.tests) {
    const marks = [...file.marks, ...test.marks];
    for (let suite = file.suites[test.suite ?? -1]; suite; suite = file.suites[suite.parent ?? -1])
      marks.push(...suite.marks);
    const isExcused = marks.some(({ kind }) => kind === 'expected-failure' || kind === 'may-not-check');
    if (test.status !== 'active' || isExcused || uncollected.has(test.nameStart)) continue;
    expected.set(test.id, { tagged: marks.some(({ kind }) => kind === 'tag') });
  }
  return expected;
}

export function missedTests(
  layout: Layout,
  { tests, expected }: { tests: readonly ListedTest[]; expected: Expectations },
  runs: readonly JoinedResult[][],
  faults: readonly RunFault[],
): { missed: Missed; notes: string[] } {
  const missed: Missed = new Map();
  const [fault] = faults;
  if (fault)
    return { missed, notes: [`No test is called never-run from the results: ${fault.name} failed outside any test.`] };

  const results = runs.flat();
  const idsWhere = (test: (result: JoinedResult) => boolean): Set<string | null> =>
    new Set(results.filter(test).map(({ id }) => id));
  const reported = idsWhere(() => true);
  const ran = idsWhere(({ status }) => status !== 'skipped');
  const failed = idsWhere(({ status }) => status === 'failed');
  const strayFiles = new Set(
    results.filter(({ id }) => id === null).map(({ file }) => file && posix.basename(file.replaceAll('\\', '/'))),
  );
  const failingFiles = new Set(tests.filter(({ id }) => failed.has(id)).map(({ file }) => file));
  const lastIds = new Set(runs.map((run) => run.at(-1)?.id));
  const endsInFailure = runs.some((run) => run.findLast(({ status }) => status !== 'skipped')?.status === 'failed');

  const notes: string[] = [];
  for (const [name, suite] of suitesOf(
    layout,
    tests.filter(({ id }) => expected.has(id)),
  )) {
    const run = suite.filter(({ id }) => ran.has(id));
    const filesRun = new Set(run.map(({ file }) => file));
    const files = new Set(suite.map(({ file }) => file));
    const lacksOne = run.length === suite.length - 1 && run.length >= FEWEST_IN_SMALL_SUITE;
    if (!(isMost(run.length, suite.length) || lacksOne) || !isMost(filesRun.size, files.size)) {
      const share = `${run.length} of ${plural(suite.length, 'test')} ran`;
      if (run.length > 0)
        notes.push(`The results are of a partial run of ${name} (${share}), so none of the rest is called never-run.`);
      continue;
    }
    const foldersRun = new Set([...filesRun].map((file) => posix.dirname(file)));
    const last = suite.findLast(({ id }) => reported.has(id));
    const lastLines = new Map(suite.filter(({ id }) => reported.has(id)).map(({ file, line }) => [file, line]));
    const endFiles = new Set(suite.filter(({ id }) => lastIds.has(id)).map(({ file }) => file));
    // A run that was cut off lacks the end of the file that it was in, and the files that it had not started.
    const isPastTheEnd = ({ file, line }: ListedTest): boolean =>
      lastLines.has(file) ? endFiles.has(file) && line > (lastLines.get(file) ?? 0) : file > (last?.file ?? '');
    const doubtOf = (test: ListedTest): string | undefined => {
      const { id, file } = test;
      if (!reported.has(id) && isPastTheEnd(test)) return 'the run may have been cut off before it';
      if (expected.get(id)?.tagged) return 'it has a tag, which a filter may leave out';
      if (!foldersRun.has(posix.dirname(file))) return 'nothing in its folder ran';
      if (endsInFailure || failingFiles.has(file)) return 'a failure may have stopped the run before it';
      const mayBeStray = !reported.has(id) && (strayFiles.has(null) || strayFiles.has(posix.basename(file)));
      return mayBeStray ? 'a result that matches no test may be its own' : undefined;
    };
    for (const test of suite) {
      if (!ran.has(test.id))
        missed.set(test.id, { how: reported.has(test.id) ? 'skipped' : 'absent', doubt: doubtOf(test) });
    }
  }
  return { missed, notes };
}

function isMost(part: number, whole: number): boolean {
  return part * 100 >= whole * FULL_PERCENT;
}

/** The tests that one command would run together: those of one project, framework and layer. */
function suitesOf({ projects }: Layout, tests: readonly ListedTest[]): Map<string, ListedTest[]> {
  const folders = projects.map(({ directory }) => directory).toSorted((a, b) => b.length - a.length);
  return groupBy(tests, (test) => {
    const folder = folders.find((directory) => test.file.startsWith(`${directory}/`));
    return `the ${test.framework} ${test.layer} tests${folder ? ` in ${folder}` : ''}`;
  });
}

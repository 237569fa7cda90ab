/** Runs one suite as often as was asked, and sums it up. */
import { append } from '../../model/group.js';
import type { ListedTest } from '../../model/reports.js';
import { type FlakyTest, type TestResult, totalsOf } from '../../model/results.js';
import { fullNameOf, type RunFailure, type SuiteReport } from '../../model/run-report.js';
import { type Attempt, launchOnce, unstarted } from '../../execution/launch.js';
import { type Context, isPartial, type Task } from '../../execution/task.js';
import { statusOf } from '../../execution/verdict.js';
import { suiteFault } from '../../toolchains/faults.js';
import { declaredBy, declaredIn } from '../../selection/declared.js';
import { hasRunAny, unreachedAmong } from './unreached.js';
import { plural } from '../../model/words.js';

const NAMED_FILES = 3;
const ONLY_EXIT_CODE =
  'Only its exit code is known. To count its tests, name its result files under "results" in the config.';
const WEIGHT = { skipped: 0, passed: 1, failed: 2 };

export function roundSeconds(seconds: number): number {
  return Math.round(seconds * 1000) / 1000;
}

async function attemptsOf(task: Task, context: Context): Promise<Attempt[]> {
  const { skipEmpty, repeat, signal, onProgress } = context.options;
  if (skipEmpty && task.testFiles?.length === 0) {
    return [unstarted({ warnings: ['It has no test files, and was not started.'] })];
  }
  if (task.only?.length === 0) return [unstarted({})];
  const attempts: Attempt[] = [];
  for (let run = 1; run <= repeat; run++) {
    if (signal?.aborted)
      return [...attempts, unstarted({ faults: [suiteFault('interrupted', 'The run was interrupted.')] })];
    onProgress?.({ event: 'start', suiteName: task.name, run });
    const attempt = await launchOnce(task, context, run);
    attempts.push(attempt);
    // A suite that does not build, or hangs, would only do so again.
    if (!attempt.started || attempt.timedOut || (attempt.faults.length > 0 && attempt.tests.length === 0)) break;
  }
  return attempts;
}

/** Each test once, at its worst. Tests of one name stay apart, by their order within a run. */
function worstOfEach(runs: TestResult[][]): TestResult[] {
  if (runs.length === 1) return runs[0]!;
  const merged = new Map<string, TestResult[]>();
  for (const tests of runs) {
    const seen = new Map<string, number>();
    // Shuffling reorders namesakes, so the worst of one run is matched with the worst of another.
    for (const test of tests.toSorted((a, b) => WEIGHT[b.status] - WEIGHT[a.status])) {
      const name = JSON.stringify([test.suite, test.name]);
      seen.set(name, (seen.get(name) ?? 0) + 1);
      append(merged, `${name}${seen.get(name)}`, test);
    }
  }
  return [...merged.values()].map((results) => {
    const worst = results.toSorted((a, b) => WEIGHT[b.status] - WEIGHT[a.status])[0]!;
    const { passed, failed } = totalsOf(results);
    const earlier = results.reduce((sum, { failedAttempts }) => sum + failedAttempts, 0);
    return passed > 0 && failed > 0
      ? { ...worst, failedAttempts: earlier + failed - 1, passedAttempts: passed }
      : worst;
  });
}

async function flakyIn(runs: TestResult[][], { layout, options }: Context): Promise<FlakyTest[]> {
  const isSuspect = (test: TestResult): boolean =>
    test.failedAttempts > 0 || (runs.length > 1 && test.status === 'failed');
  if (!runs.some((tests) => tests.some(isSuspect))) return [];
  const [{ flakyAmong }, { explainFlaky }] = await Promise.all([
    import('../../evidence/results/index.js'),
    import('../../analysis/workspace/flaky.js'),
  ]);
  return explainFlaky(flakyAmong(runs), { root: layout.root, config: options.config, cache: options.cache });
}

/** Looks up in the source the failures that their runner gave no place. */
async function withPlaces(tests: TestResult[], { directory }: Task, context: Context): Promise<TestResult[]> {
  const { layout, options } = context;
  const unplaced = tests.filter(({ status, line }) => status === 'failed' && line === null);
  if (unplaced.length === 0 || options.signal?.aborted) return tests;
  const { joinResults } = await import('../../evidence/results/index.js');
  const files = unplaced.map(({ file }) => file ?? '');
  const paths = files.every((file) => layout.has(file)) ? [...new Set(files)] : [directory || '.'];
  const listed = await declaredIn(context, paths);
  const byId = new Map<string | null, ListedTest>(listed.map((test) => [test.id, test]));
  const sources = new Map(joinResults(unplaced, listed).map(({ id }, index) => [unplaced[index], byId.get(id)]));
  return tests.map((test) => {
    const source = sources.get(test);
    return source ? { ...test, file: source.file, line: source.line } : test;
  });
}

function failureOf(test: TestResult): RunFailure {
  const message = test.message ?? test.detail ?? 'The runner gave no message.';
  return { kind: 'test', name: fullNameOf(test), message, file: test.file, line: test.line };
}

function noneRanText(live: readonly ListedTest[]): string {
  return `It declares ${plural(live.length, 'live test')}, such as "${live[0]!.name}" in ${live[0]!.file}, and ran none. Check its filters and file patterns.`;
}

function unreachedText(tests: readonly ListedTest[]): string {
  const files = [...new Set(tests.map(({ file }) => file))];
  const rest = files.length > NAMED_FILES ? ` and ${plural(files.length - NAMED_FILES, 'more file')}` : '';
  return `The run gave no result for ${plural(tests.length, 'declared test')}, in ${files.slice(0, NAMED_FILES).join(', ')}${rest}.`;
}

/** Sees a suite's runs before they are summed up, and gives warnings. */
export type Observer = (task: Task, attempts: readonly Attempt[]) => Promise<string[]>;

export async function runSuite(task: Task, context: Context, observe?: Observer): Promise<SuiteReport> {
  const attempts = await attemptsOf(task, context);
  const runs = attempts.filter(({ started }) => started).map(({ tests }) => tests);
  const tests = await withPlaces(worstOfEach(runs), task, context);
  const faults = [...new Map(attempts.flatMap((one) => one.faults).map((one) => [JSON.stringify(one), one])).values()];
  const warnings = [
    ...new Set(attempts.flatMap((attempt) => attempt.warnings)),
    ...((await observe?.(task, attempts)) ?? []),
  ];
  const { uncounted = [] } = attempts[0]!;
  const isWhole = runs.length > 0 && faults.length === 0;
  // A selection, a shard or a filter may hold only tests that the suite's command skips or leaves out.
  const files =
    isWhole && !isPartial(task, context) && uncounted !== 'all'
      ? (task.testFiles ?? []).filter((file) => !uncounted.includes(file))
      : [];
  const [declared = []] = await declaredBy([{ ...task, testFiles: files }], context);
  const live = declared.filter(({ status, language }) => status === 'active' && language !== 'other');
  const ranNone = isWhole && !hasRunAny(tests, live);
  if (ranNone && live.length > 0) faults.push(suiteFault('no test ran', noneRanText(live)));
  const unreached = ranNone ? [] : unreachedAmong(declared, tests, context.layout);
  if (unreached.length > 0) warnings.push(unreachedText(unreached));
  const failures = [
    ...faults.map((fault): RunFailure => ({ kind: 'suite', ...fault })),
    ...tests.filter(({ status }) => status === 'failed').map(failureOf),
  ];
  let status = statusOf({ tests, faults });
  if (ranNone && status === 'passed') {
    const message = uncounted === 'all' ? ONLY_EXIT_CODE : 'It ran no tests.';
    if (context.options.requireTests) {
      status = 'failed';
      failures.push({ kind: 'suite', ...suiteFault('no tests', message) });
    } else warnings.push(message);
  }
  return {
    suiteName: task.name,
    framework: task.framework,
    directory: task.directory,
    command: attempts[0]!.command,
    status,
    timedOut: attempts.some(({ timedOut }) => timedOut),
    runs: runs.length,
    ...totalsOf(tests),
    duration: roundSeconds(attempts.reduce((sum, { duration }) => sum + duration, 0)),
    failures,
    coverage: attempts[0]!.coverage,
    unreached: unreached.map(({ name, file, line }) => ({ name, file, line })),
    flaky: await flakyIn(runs, context),
    warnings,
    tests,
  };
}

/** Runs test files by the project's own command, in fresh processes. */
import { relative, sep } from 'node:path';
import type { SurveyedTest, TrialOutcome } from '../../../model/breaks.js';
import type { RunFault, TestResult } from '../../../model/results.js';
import type { Ending, Obstacle } from '../../adapter.js';
import type { Bench } from '../../prover.js';
import type { Started } from '../entries.js';
import { readJournal } from '../journal.js';
import { loadPreload } from '../preload-file.js';
import { isAssertion } from '../preload/prove/assertions.cjs';
import type { Settings } from '../preload/prove/hook.cjs';
import type * as Keys from '../preload/prove/key.cjs';
import type * as Switch from '../preload/prove/switch.cjs';
import { hitLimitOf, type Order, switchedPlan } from './launch.js';

export interface Result {
  key: string;
  /** Relative to the root. */
  file: string | null;
  test: TestResult;
  runner: Started;
}

export interface Run {
  settings: Settings;
  runners: Started[];
  /** Without the tests that were skipped. */
  results: Result[];
  faults: RunFault[];
  ending: Ending;
}

export async function runCold(bench: Bench, order: Order, seconds: number): Promise<Run | Obstacle> {
  const plan = await switchedPlan(bench, { ...order, settings: { ...order.settings, goesOn: true } });
  if ('problem' in plan) return plan;
  const { settings, command, env } = plan;
  const own = await bench.run({ command, env }, seconds);
  const { runs, exitCode } = readJournal(settings.journal, plan.directory);
  const ending = { ...own, exitCode: exitCode ?? own.exitCode };
  const { faults } = await plan.collect(ending);
  const keyOf = loadPreload<typeof Keys>('prove/key.cjs').keyMaker(settings.root);
  const results = runs.flatMap((runner) =>
    runner.tests.map((test) => ({
      key: keyOf(test.file, test.suite, test.name),
      file: test.file && relative(settings.root, test.file).replaceAll(sep, '/'),
      test,
      runner,
    })),
  );
  return { settings, runners: runs, results: results.filter(({ test }) => test.status !== 'skipped'), faults, ending };
}

/** What the survey has learnt that a cold run needs. */
export interface Baseline {
  keys: ReadonlySet<string>;
  /** The ids of the breaks whose code runs outside any test file, perhaps in a build. */
  global: ReadonlySet<string>;
  exitedWell: boolean;
}

function endingOf(
  { results, faults, ending }: Run,
  tests: readonly SurveyedTest[],
  { keys, exitedWell }: Baseline,
): Partial<TrialOutcome> {
  if (ending.cutShort) return { ending: 'timeout' };
  const failed = results.filter(({ test }) => test.status === 'failed');
  // Mocha reports a hook that fails as a test.
  const detail = faults[0]?.message ?? failed.find(({ key }) => !keys.has(key))?.test.message;
  const ran = new Set(results.map(({ file }) => file));
  const isUnloaded = failed.length === 0 && faults.some(({ name, file }) => file && name !== 'Unhandled error');
  if (detail)
    return { ending: isUnloaded && tests.every(({ file }) => !ran.has(file)) ? 'unloadable' : 'crash', detail };
  if (ending.exitCode !== 0 && failed.length === 0 && exitedWell) return { ending: 'crash', detail: ending.tail };
  return results.length === 0 ? { ending: 'lost', detail: `no test ran: ${ending.tail.slice(-300)}` } : {};
}

/** The whole files run, and the outcome speaks of the tests that were asked for. */
export async function tryCold(
  bench: Bench,
  baseline: Baseline,
  breaks: readonly string[],
  tests: readonly SurveyedTest[],
  seconds: number,
): Promise<TrialOutcome> {
  if (tests.length === 0) return { failed: [], passed: [], hit: [] };
  const { writeLink, readLink } = loadPreload<typeof Switch>('prove/switch.cjs');
  const link = writeLink(bench.launch().scratch, breaks, hitLimitOf(tests));
  const files = [...new Set(tests.map(({ file }) => file))];
  const settings = { rebuilds: breaks.some((id) => baseline.global.has(id)) };
  const order = { link, settings, files: files.every((file) => file !== null) ? files : undefined };
  const run = await runCold(bench, order, seconds);
  if ('problem' in run) return { failed: [], passed: [], hit: [], ending: 'lost', detail: run.problem };
  const { hit, isRunaway } = readLink(link);
  const asked = new Set(tests.map(({ key }) => key));
  const own = run.results.filter(({ key }) => asked.has(key));
  return {
    failed: own
      .filter(({ test }) => test.status === 'failed')
      .map(({ key, test }) => ({ key, isAssertion: isAssertion(`${test.message}\n${test.detail}`) })),
    passed: own.filter(({ test }) => test.status === 'passed').map(({ key }) => key),
    hit,
    ...(isRunaway ? { ending: 'timeout' } : endingOf(run, tests, baseline)),
  };
}

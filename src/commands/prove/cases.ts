/** Each break with the tests that may notice it, likely killers first. */
import { hashOf } from '../../host/cache.js';
import type { Break, Survey, SurveyedTest } from '../../model/breaks.js';
import { topicOf } from '../../model/file-names.js';
import { append, groupBy } from '../../model/group.js';
import { memoised } from '../../model/memo.js';
import type { BreakStatus } from '../../model/proof.js';
import { compareText, wordsOf } from '../../model/words.js';
import { shortNameOf, type Target } from './targets.js';

/** What a trial costs beyond its tests. */
const OVERHEAD_SECONDS = 0.005;
/** All tests depend on code that runs at import. These few are tried for each break, and the rest for many at once. */
const RELOADED_GROUPS = 3;
/** The likeliest killers are this many tests, or fewer where they would take more than this share of the suite's time. */
export const LIKELIEST = { least: 3, most: 20, share: 0.1 };

export const UNWATCHED = 'its file may run where the breaks do not reach, as in an installed copy or another build';

/** One trial that is still to come. */
export interface Step {
  group: string;
  tests: SurveyedTest[];
  reloads?: boolean;
}

export interface Case {
  target: Target;
  break: Break;
  /** The passing tests that run it, best first. */
  tests: SurveyedTest[];
  /** The groups that run it at import or in shared set-up. */
  sharedIn: string[];
  steps: Step[];
  /** Missing while it is open. */
  status?: BreakStatus;
  kill?: { test: SurveyedTest; isAssertion: boolean };
  /** It is `invalid` since the code no longer loads, which no test run overlooks. */
  stopsLoading?: boolean;
  /** Why it is `unknown`. */
  reason?: string;
  isReused?: boolean;
  /** A kill of it has been taken back, as the tests then failed unbroken too. */
  isRetried?: boolean;
  /** Its code has run in a trial. */
  hasRun?: boolean;
  /** The tests that failed with it after other tests, and passed with it alone. */
  upset?: SurveyedTest[];
}

/** Where a test's hit of the break is noted. All the stand-ins of a function have one site. */
export function siteOf(target: Target, { kind, id }: Break): string {
  return kind === 'body' ? target.id : id;
}

/** The first stand-in meets every test by itself. A later one meets the likeliest, and the rest while it is confirmed. */
export function isLaterStandIn({ target, break: { kind, id } }: Pick<Case, 'target' | 'break'>): boolean {
  return kind === 'body' && id !== target.id;
}

export function isNoticed({ status, stopsLoading }: Pick<Case, 'status' | 'stopsLoading'>): boolean {
  return status === 'killed' || status === 'timeout' || stopsLoading === true;
}

export function secondsOf(tests: readonly SurveyedTest[]): number {
  return tests.reduce((sum, { seconds }) => sum + seconds, 0);
}

const TITLES = new WeakMap<SurveyedTest, string>();

export function titleOf(test: SurveyedTest): string {
  if (!TITLES.has(test)) TITLES.set(test, ` ${wordsOf([...test.suite, test.name].join(' '))} `);
  return TITLES.get(test)!;
}

/** The words that a test's title has if it is about the function. */
export function mentionOf(target: Target): string {
  return ` ${wordsOf(shortNameOf(target))} `;
}

/** How much more likely than any other test each is to check the function. */
export function nearnessTo(target: Target): (test: SurveyedTest) => number {
  const [mention, topic] = [mentionOf(target), topicOf(target.file)];
  return (test) => (titleOf(test).includes(mention) ? 4 : 1) * (test.file && topicOf(test.file) === topic ? 2 : 1);
}

function fileOf(id: string): string {
  return id.slice(0, id.lastIndexOf('#'));
}

/** What the test runs of each file, as one text. */
const routesOf = memoised(
  ({ hits }: SurveyedTest): Map<string, string> =>
    new Map([...groupBy([...hits], fileOf)].map(([file, ids]) => [file, hashOf(ids.toSorted().join())])),
);

/** A test that takes the same route through the file as an earlier one is less likely to notice more. */
function ranked(tests: readonly SurveyedTest[], target: Target): SurveyedTest[] {
  const nearness = nearnessTo(target);
  const byCost = (a: { test: SurveyedTest; cost: number }, b: typeof a): number =>
    a.cost - b.cost || compareText(a.test.key, b.test.key);
  const entries = tests.map((test) => ({ test, cost: (test.seconds + OVERHEAD_SECONDS) / nearness(test) }));
  for (const alike of groupBy(entries.toSorted(byCost), ({ test }) => routesOf(test).get(target.file)).values())
    for (const [before, entry] of alike.entries()) entry.cost *= before + 1;
  return entries.toSorted(byCost).map(({ test }) => test);
}

function likeliest(tests: readonly SurveyedTest[], suiteSeconds: number): SurveyedTest[] {
  let left = LIKELIEST.share * suiteSeconds;
  return tests
    .slice(0, LIKELIEST.most)
    .filter(({ seconds }, index) => (left -= seconds) >= 0 || index < LIKELIEST.least);
}

export function stepsFor(tests: readonly SurveyedTest[], reloads?: boolean): Step[] {
  return [...groupBy(tests, ({ group }) => group)].map(([group, own]) => ({ group, tests: own, reloads }));
}

/** Of tests that all rest on the same import, those that run most of the function's file. */
function witnesses(target: Target, groups: readonly string[], passing: readonly SurveyedTest[]): Step[] {
  const wanted = new Set(groups);
  const candidates = ranked(
    passing.filter(({ group }) => wanted.has(group)),
    target,
  );
  const nearness = nearnessTo(target);
  const near = new Set(candidates.filter((test) => nearness(test) > 1 || routesOf(test).has(target.file)));
  const best = likeliest([...near, ...candidates.filter((test) => !near.has(test))], secondsOf(passing));
  return stepsFor(best, true).slice(0, RELOADED_GROUPS);
}

export function casesOf(targets: readonly Target[], { tests, shared, seen, unwatched }: Survey): Case[] {
  const [reaching, sharing] = [new Map<string, SurveyedTest[]>(), new Map<string, string[]>()];
  for (const test of tests) for (const id of test.hits) append(reaching, id, test);
  for (const [group, ids] of shared) for (const id of ids) append(sharing, id, group);
  const passing = tests.filter(({ hasPassed }) => hasPassed);
  const suiteSeconds = secondsOf(passing);

  const nearFailure = new Set(tests.flatMap(({ hasPassed, hits }) => (hasPassed ? [] : [...hits].map(fileOf))));
  const isIncomplete = tests.some((test) => test.isIncomplete);
  const doubtAbout = (file: string): string | undefined => {
    if (unwatched.has(file)) return UNWATCHED;
    if (nearFailure.has(file)) return 'a test that fails unbroken may be meant to run it';
    return isIncomplete ? 'a test starts a program that could not be watched' : undefined;
  };
  return targets.flatMap((target) => {
    let reloaded: Step[] | undefined;
    return target.breaks
      .filter(({ ifSeen }) => ifSeen === undefined || seen.get(target.id)?.has(ifSeen))
      .map((one): Case => {
        const site = siteOf(target, one);
        const own = ranked(
          (reaching.get(site) ?? []).filter(({ hasPassed }) => hasPassed),
          target,
        );
        const sharedIn = sharing.get(site) ?? [];
        const steps = stepsFor(isLaterStandIn({ target, break: one }) ? likeliest(own, suiteSeconds) : own);
        if (sharedIn.length > 0) steps.push(...(reloaded ??= witnesses(target, sharedIn, passing)));
        const found = { target, break: one, tests: own, sharedIn, steps };
        if (steps.length > 0) return found;
        const reason =
          reaching.has(site) || sharing.has(site) ? 'only tests that were left out run it' : doubtAbout(target.file);
        return { ...found, status: reason ? 'unknown' : 'not-reached', reason };
      });
  });
}

/** Confirms survivors in fresh processes. Nearly all survive there too, so many are on at once. */
import type { SurveyedTest, TrialOutcome } from '../../model/breaks.js';
import { groupBy } from '../../model/group.js';
import { type Case, isLaterStandIn, isNoticed, siteOf, stepsFor, UNWATCHED } from './cases.js';
import type { Docket, Lab } from './docket.js';
import { tryAll } from './schedule.js';
import { limitFor } from './visit.js';

/** A test that never runs a function may still check what it left in a cache, so whole groups or files run. */
function testsFor(members: readonly Case[], { survey, leftOut }: Docket): SurveyedTest[] {
  const groups = new Set(members.flatMap(({ sharedIn }) => sharedIn));
  const files = new Set<string | null>();
  for (const {
    tests,
    break: { id },
    target,
  } of members) {
    for (const test of tests) {
      if (id === target.id || leftOut.has(test)) groups.add(test.group);
      else files.add(test.file);
    }
  }
  for (const { file, isIncomplete } of survey.tests) if (isIncomplete) files.add(file);
  return survey.tests.filter(({ group, file }) => groups.has(group) || files.has(file));
}

function hasMetItsTests(one: Case): boolean {
  return one.sharedIn.length === 0 && !isLaterStandIn(one);
}

/** Of one function's breaks. One may hide the next, so several go together only if each has run, and passed, by itself. */
function companyOf(own: readonly Case[]): Case[] {
  const isMild = (one: Case): boolean => one.break.kind !== 'body' && one.hasRun === true && hasMetItsTests(one);
  if (!isMild(own[0]!)) return own.slice(0, 1);
  // Two in one condition often fail together.
  return [...groupBy(own.filter(isMild), (one) => one.break.line).values()].map(([first]) => first!);
}

function settleSurvivor(one: Case, isPassed: (key: string) => boolean, { survey, leftOut }: Docket): void {
  const site = siteOf(one.target, one.break);
  const isDoubted = [...leftOut].some(
    ([test, reason]) => reason !== 'order-dependent' && (test.hits.has(site) || one.sharedIn.includes(test.group)),
  );
  const hasPassed = one.sharedIn.length > 0 || one.tests.some((test) => isPassed(test.key) && !leftOut.has(test));
  if (survey.unwatched.has(one.target.file)) one.reason = UNWATCHED;
  else if (isDoubted) one.reason = 'a test that fails unbroken runs it, and might notice';
  else if (survey.tests.some(({ escapesBreaks }) => escapesBreaks))
    one.reason = 'a test starts a program that no break reaches';
  else if (!hasPassed) one.reason = 'only tests that were left out run it';
  one.status = one.reason ? 'unknown' : 'survived';
}

export async function confirmAll(cases: readonly Case[], docket: Docket, lab: Lab): Promise<void> {
  /** What a break has survived of the rounds that failed in other groups. Groups share no process. */
  const cleared = new Map<Case, { groups: Set<string>; passed: Set<string> }>();
  /** The failing tests that each break has been tried on by itself. */
  const tried = new Map<Case, Set<SurveyedTest>>();
  const run = (members: readonly Case[], tests: readonly SurveyedTest[]): Promise<TrialOutcome> =>
    lab.session.confirm(
      members.map((one) => one.break.id),
      tests,
      limitFor(tests, lab.surveySeconds),
    );

  async function settleAlone(one: Case, outcome: TrialOutcome, tests: readonly SurveyedTest[]): Promise<void> {
    docket.judge(one, outcome);
    if (!isNoticed(one)) return;
    lab.restore({ removesNew: true });
    const control = await run([], tests);
    for (const { test } of lab.isAborted() ? [] : docket.failuresIn(control)) docket.leftOut.set(test, 'flaky');
    docket.reopen(one);
    if (lab.isAborted()) return;
    if (control.ending)
      Object.assign(one, { status: 'unknown', reason: 'its tests do not pass a second time unbroken' });
    else if (!docket.judge(one, outcome)) await round([one]);
  }

  /** A warm trial of the failing tests mostly finds the break that they noticed. */
  async function narrow(members: readonly Case[], failing: readonly SurveyedTest[]): Promise<void> {
    // One that is noticed only through what an earlier test leaves behind would pass those again.
    const upsetting = members.filter(({ upset }) => upset?.some((test) => failing.includes(test)));
    if (upsetting.length > 0 && upsetting.length < members.length) return split(members, upsetting);
    const reaching = (one: Case): SurveyedTest[] =>
      failing.filter((test) => one.tests.includes(test) || one.sharedIn.includes(test.group));
    // Tests that read a cache show whose it is once they run without the test that fills it.
    const isCached = failing.length > 0 && members.every((one) => reaching(one).length === 0);
    const hit = new Set(isCached ? (await run(members, failing)).hit : []);
    const testsOf = (one: Case): readonly SurveyedTest[] => (hit.has(one.break.id) ? failing : reaching(one));
    const suspects = members.filter((one) => testsOf(one).length > 0);
    // Those that have passed these tests by themselves are the last to suspect.
    const hasMetThem = (one: Case): boolean => !isCached && hasMetItsTests(one);
    for (const some of [suspects.filter((one) => !hasMetThem(one)), suspects.filter(hasMetThem)]) {
      for (const one of some) {
        const before = tried.get(one) ?? new Set();
        one.steps = stepsFor(
          testsOf(one).filter((test) => !before.has(test)),
          true,
        );
        tried.set(one, new Set([...before, ...testsOf(one)]));
      }
      await tryAll(some, docket, lab);
      if (some.some((one) => !docket.isOpen(one))) return round(members);
    }
    const likely = suspects.length > 0 && suspects.length < members.length ? suspects : members;
    await split(members, likely.slice(0, Math.ceil(likely.length / 2)));
  }

  async function split(members: readonly Case[], first: readonly Case[]): Promise<void> {
    await round(first);
    await round(members.filter((one) => !first.includes(one)));
  }

  function clear(
    members: readonly Case[],
    tests: readonly SurveyedTest[],
    { hit, passed }: TrialOutcome,
    failing: readonly SurveyedTest[],
  ): void {
    const [spoilt, ran, all] = [new Set(failing.map(({ group }) => group)), new Set(hit), new Set(passed)];
    // A round of its own would have run no more than has passed here.
    const hasPassed = (test: SurveyedTest): boolean => all.has(test.key) || docket.leftOut.has(test);
    for (const one of members)
      if (ran.has(one.break.id) && testsFor([one], docket).every(hasPassed))
        settleSurvivor(one, (key) => all.has(key), docket);
    const sound = tests.filter(({ group, key }) => !spoilt.has(group) && all.has(key));
    if (sound.length === 0) return;
    const [groups, keys] = [new Set(sound.map(({ group }) => group)), new Set(sound.map(({ key }) => key))];
    for (const one of members)
      if (ran.has(one.break.id) && !cleared.has(one)) cleared.set(one, { groups, passed: keys });
  }

  async function round(given: readonly Case[]): Promise<void> {
    const members = given.filter((one) => docket.isOpen(one));
    if (members.length === 0 || lab.isAborted()) return;
    const isCleared = ({ group }: SurveyedTest): boolean => members.every((one) => cleared.get(one)?.groups.has(group));
    const tests = testsFor(members, docket).filter((test) => !isCleared(test));
    const isClear = (one: Case): boolean =>
      cleared.has(one) &&
      [...one.tests.map(({ group }) => group), ...one.sharedIn].every((group) => cleared.get(one)!.groups.has(group));
    const isDone = tests.length === 0 && members.every(isClear);
    const outcome: TrialOutcome = isDone ? { failed: [], passed: [], hit: [] } : await run(members, tests);
    if (lab.isAborted()) return;
    const failing = docket.failuresIn(outcome).map(({ test }) => test);
    if (outcome.ending === 'lost') for (const one of members) docket.judge(one, outcome);
    else if (failing.length > 0 || outcome.ending) {
      if (members.length === 1) return settleAlone(members[0]!, outcome, tests);
      if (!outcome.ending) clear(members, tests, outcome, failing);
      lab.restore({ removesNew: true });
      const left = members.filter((one) => docket.isOpen(one));
      return left.length > 1 ? narrow(left, failing) : round(left);
    } else {
      const [hit, passed] = [new Set(outcome.hit), new Set(outcome.passed)];
      // Another break may have kept these from running.
      const hasRun = (one: Case): boolean => hit.has(one.break.id) || isClear(one);
      const hidden = members.filter((one) => !hasRun(one));
      for (const one of members.filter(hasRun))
        settleSurvivor(one, (key) => passed.has(key) || cleared.get(one)?.passed.has(key) === true, docket);
      if (members.length === 1 && hidden[0])
        Object.assign(hidden[0], { status: 'unknown', reason: 'the tests do not run it every time' });
      else if (hidden.length < members.length) await round(hidden);
      else await narrow(members, []);
    }
    lab.onProgress();
  }

  while (!lab.isAborted()) {
    const open = cases.filter((one) => one.steps.length === 0 && docket.isOpen(one));
    if (open.length === 0) return;
    await round([...groupBy(open, ({ target }) => target).values()].flatMap(companyOf));
  }
}

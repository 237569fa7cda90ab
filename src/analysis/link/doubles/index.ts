import { type Span, spanOf } from '../../../model/code.js';
import type { CallChecks, Double, Interception, Mocking } from '../../../model/doubles.js';
import { wordsOf } from '../../../model/words.js';
import { keep, reuse } from '../../languages/contract/memo.js';
import { checkMeaningOf } from '../behaviour/checks.js';
import type { Runnable } from '../declarations/found.js';
import type { Linker } from '../linker.js';
import { type Step, stepAt, type DoubleScan } from './steps.js';
import { findCallChecks, isOfCalls, verifiersAmong } from './call-checks.js';
import { isHarmless } from './families.js';
import { findHandMade } from './hand-made.js';
import { findInterception } from './interception.js';
import { startsWith } from './keys.js';
import { familyOf, isOfARecord, isFamilyGuessed, type LiveDouble } from './live.js';
import { isRealOrFault, type Overlaps } from './overlaps.js';
import { pathSearch } from './path.js';
import { Timeline } from './timeline.js';
import { type SetUp, setUpsOf, stepsOfTest, scanRoutine } from './set-up.js';
import { NO_USES } from './uses.js';

/** For each list of live doubles: whether one replaces a member and defeats something, and all that defeat something here. */
type Defeating = Map<readonly LiveDouble[], { hasMember: boolean; here?: readonly LiveDouble[] }>;

/** What doubles do to each test. Missing where they do nothing that is worth a look. */
export function mockingsOf(linker: Linker, tests: readonly Runnable[]): (Mocking | undefined)[] {
  const setUps = tests.map((test) => setUpsOf(linker, test));
  const scans = tests.map(({ scope }) => scanRoutine(linker, scope));
  const overlaps = new Map<readonly LiveDouble[], Overlaps>();
  const timelines = tests.map((test, index) => {
    const [setUp, scan] = [setUps[index]!, scans[index]!];
    if (!needsTimeline(linker, test, setUp, scan)) return undefined;
    return new Timeline(linker, test, setUp, stepsOfTest(linker, test.scope, scan), overlaps);
  });
  const verifiers = verifiersAmong(timelines);
  const defeating: Defeating = new Map();
  const callChecks = timelines.map((timeline) => timeline && findCallChecks(timeline, verifiers));
  return timelines.map((timeline, index) => timeline && mockingIn(timeline, callChecks[index], defeating));
}

function needsTimeline(linker: Linker, test: Runnable, setUp: readonly SetUp[], scan: DoubleScan): boolean {
  const mayHaveDoubles = scan.installsAny || scan.hasLazyValues || setUp.some((one) => one.installsAny);
  return test.layer !== 'unit' || mayHaveDoubles || startsByCheckingCalls(linker, scan);
}

function mockingIn(timeline: Timeline, callChecks: CallChecks | undefined, defeating: Defeating): Mocking | undefined {
  const { linker, test } = timeline;
  const { layer } = test;
  const handMade = layer === 'unit' ? [] : findHandMade(timeline);
  const interception = interceptionIn(timeline);
  const isClaiming = timeline.liveDoubles.length > 0 && claimsSomethingReal(test);
  const liveDoubles = defeatingIn(timeline, isClaiming, defeating);
  if (liveDoubles.length === 0 && !interception && !callChecks && handMade.length === 0) return undefined;

  const last = liveDoubles.at(-1);
  const action =
    last && timeline.steps.find((step, at) => at > last.from && isHere(timeline, step) && timeline.isReal(step));
  const subject = action && timeline.keyAt(action).slice(0, -1);
  const isOnSubject = ({ key, creation }: LiveDouble): boolean =>
    !creation && subject !== undefined && key.length === subject.length + 1 && startsWith(key, subject);
  const listed = isClaiming ? liveDoubles : [];
  const drivesApplication =
    layer !== 'unit' &&
    listed.length > 0 &&
    [...timeline.setUpSteps, ...timeline.steps].some((step) => step.uses.length === 0 && timeline.isRequest(step));
  const isOnPath = pathSearch(timeline, drivesApplication);
  const doubles = listed.map((live) => {
    const double = doubleOf(timeline, live);
    const mayBeBoundary = layer === 'e2e' || (layer === 'integration' && double.family !== undefined);
    return mayBeBoundary ? { ...double, isOnPath: double.verified || isOnPath(live) } : double;
  });
  return {
    doubles,
    action: action && timeline.actionOf(action),
    interception,
    onSubject: liveDoubles.filter(isOnSubject).map((live) => doubleOf(timeline, live)),
    callChecks,
    stateChecks: (doubles.length > 0 ? timeline.checks : [])
      .filter((check) => isHere(timeline, check) && !isOfCalls(linker, check))
      .map(({ code }) => spanOf(code)),
    drivesApplication,
    handMade,
  };
}

function defeatingIn(timeline: Timeline, isClaiming: boolean, defeating: Defeating): readonly LiveDouble[] {
  const all = timeline.liveDoubles;
  let known = defeating.get(all);
  if (!known) {
    const hasMember = all.some((live, place) => replacesAMember(live) && defeatsSomething(timeline, live, place));
    defeating.set(all, (known = { hasMember }));
  }
  if (!isClaiming && !known.hasMember) return [];
  return (known.here ??= all.filter(
    (live, place) => isHere(timeline, live.step) && defeatsSomething(timeline, live, place),
  ));
}

function startsByCheckingCalls(linker: Linker, { events, uses }: DoubleScan): boolean {
  const event = events.find((one) => checkMeaningOf(linker, one));
  if (!event) return uses.size > 0;
  return isOfCalls(linker, stepAt(event.code, event.place.scope, event, uses.get(event.code) ?? NO_USES));
}

/** Doubles are at home in a unit test, unless a title speaks of an integration or of starting something. */
function claimsSomethingReal({ layer, name, titles }: Runnable): boolean {
  return layer !== 'unit' || /start|spawn|launch/i.test(name) || titles.some((title) => /integration/i.test(title));
}

function isHere({ test }: Timeline, { scope }: Step): boolean {
  return scope.file === test.scope.file;
}

function replacesAMember(live: LiveDouble): boolean {
  return !live.creation && live.key.length > 1 && !isRealOrFault(live);
}

function interceptionIn(timeline: Timeline): Interception | undefined {
  const found = findInterception(timeline);
  if (!found || !isHere(timeline, found.live.step)) return undefined;
  const { live, at, action, check, mayBeSubject, isGuessed } = found;
  const isTitled = wordsOf(timeline.test.name).includes(wordsOf(live.key.at(-1) ?? ''));
  if (!isTitled && isHarmless(live.key.slice(-2).join(' '))) return undefined;
  return {
    double: doubleOf(timeline, live, at),
    action: timeline.actionOf(action),
    check: spanOf(check.code),
    mayBeSubject,
    isGuessed,
  };
}

/** A double that calls through or injects a fault defeats nothing, and nor does one that only tells another what to answer. */
function defeatsSomething(timeline: Timeline, live: LiveDouble, place: number): boolean {
  const isIdle = (): boolean => isHarmless(live.name) && !familyOf(timeline.linker, live);
  if (isRealOrFault(live) || reuse((live.isIdle ??= keep(isIdle)))) return false;
  return !timeline.overlaps.isOverridden(place);
}

function doubleOf(timeline: Timeline, live: LiveDouble, at: Span = live.step.code): Double {
  const { name, address, creation, key } = live;
  const { linker } = timeline;
  const family = familyOf(linker, live);
  const traits = (live.traits ??= keep(() => ({
    isFamilyGuessed: family !== undefined && isFamilyGuessed(linker, live),
    inProject: !creation && !family && key.length > 1 && !isOfARecord(linker, live),
  })));
  const { isFamilyGuessed: isGuessed, inProject } = reuse(traits);
  return {
    start: at.start,
    end: at.end,
    name,
    answer: timeline.overlaps.answerOf(live),
    family,
    isFamilyGuessed: isGuessed,
    address,
    verified: timeline.verifiedKeys.some((verified) => startsWith(verified, key)),
    inProject,
  };
}

/** Finds a test whose action is a call of its own double. */
import { SELF, type Span } from '../../../model/code.js';
import { wordsOf } from '../../../model/words.js';
import { isOwnFlow } from '../behaviour/trace.js';
import { looksAt, mentions, resultNames } from './flow.js';
import { keyOf, keyOfReference, startsWith } from './keys.js';
import { landingOf } from './landing.js';
import type { LiveDouble } from './live.js';
import { findStubbedProperty } from './properties.js';
import type { Timeline } from './timeline.js';
import { type Step, holds } from './steps.js';

const ABOUT_THE_SET_UP = /\b(mocks?|mocking|stubs?) ((is|are) )?(works?|working|set ?up|configured)\b/;
const SAYS_IT_IS_IN_PLACE =
  /^(?!.*\b(when|if|while|with|and|once|after)\b).*\b((is|are) (\w+ly )?(mocked|stubbed|faked)|(mock|stub|fake)s? (works?|(is|are) (installed|in place|set up)))( \w+ly)?$/;

export interface Intercepted {
  live: LiveDouble;
  /** Where the double is installed, or last told what to answer. */
  at: Span;
  action: Step;
  check: Step;
  mayBeSubject: boolean;
  isGuessed: boolean;
}

export function findInterception(timeline: Timeline): Intercepted | undefined {
  if (timeline.checks.length === 0 || timeline.liveDoubles.length === 0) return undefined;
  // A double that is there before the last real call is not untouched, so an action comes after that call.
  const lastReal = timeline.steps.findLastIndex((step) => timeline.isReal(step));
  for (const action of timeline.steps.filter(({ namedAt }, index) => index > lastReal || namedAt)) {
    const isPlainCall =
      timeline.isCall(action) &&
      action.event &&
      isOwnFlow(action.event.place) &&
      action.event.call?.hops.at(-1)?.link.args;
    const live = isPlainCall ? timeline.doubleBehind(action) : undefined;
    if (!live || live.answer === 'fault' || !isUntouched(timeline, live, action)) continue;
    const check = timeline.checks.find((candidate) => reads(timeline, candidate, action));
    if (!check) continue;
    const landings = timeline.steps.flatMap((step) => {
      const behind = timeline.isCall(step) ? timeline.doubleBehind(step) : undefined;
      return behind ? landingOf(timeline, behind, step) : [];
    });
    if (landings.includes('real')) return undefined;
    return {
      live,
      at: lastStubbed(timeline, live, action),
      action,
      check,
      mayBeSubject: mayBeSubject(timeline, live),
      isGuessed: landings.includes('guessed'),
    };
  }
  const read = findStubbedProperty(timeline);
  return read && { ...read, mayBeSubject: mayBeSubject(timeline, read.live), isGuessed: false };
}

/** No real code runs once the double is there, and none is made with the double in its hands and then read. */
function isUntouched(timeline: Timeline, live: LiveDouble, action: Step): boolean {
  const isAfter = (step: Step): boolean => timeline.steps.indexOf(step) > live.from;
  // What makes the action's own arguments, or reads its result, is not the subject running.
  const isBeside = (step: Step): boolean =>
    action.namedAt !== undefined &&
    (step.code === action.namedAt ||
      (step.namedAt === action.namedAt && step.code.end < action.code.end && step.isArranging === true));
  if (timeline.realCalls.some((step) => isAfter(step) && !isBeside(step))) return false;
  // What set-up runs, or a constructor is given, may have called or rebound the double.
  const root = action.code.kind === 'chain' ? (action.code.links[0]?.name ?? '') : '';
  const isHandedOver = (step: Step): boolean =>
    step !== action &&
    timeline.isCall(step) &&
    step.code.kind === 'chain' &&
    step.code.links.some(({ args }) => args?.some((given) => mentions(given, [root])));
  const laterSetUp = live.from < 0 ? timeline.setUpSteps.slice(timeline.setUpSteps.indexOf(live.step) + 1) : [];
  if ([...laterSetUp, ...timeline.steps.filter(isAfter)].some(isHandedOver)) return false;
  if (
    timeline.steps.some(
      ({ code }) =>
        code.kind === 'assignment' && code !== live.step.code && live.key.length === 1 && mentions(code.value, [root]),
    )
  )
    return false;
  // Every check is of the double, or the test has another point.
  return timeline.checks
    .filter(isAfter)
    .every((check) => reads(timeline, check, action) || isOfADouble(timeline, check));
}

function reads(timeline: Timeline, check: Step, action: Step): boolean {
  const parts = looksAt(check);
  if (parts.some((part) => holds(part, action.namedAt ?? action.code)) && check.scope.file === action.scope.file)
    return true;
  if (
    timeline.steps.indexOf(check) > timeline.steps.indexOf(action) &&
    parts.some((part) => mentions(part, resultNames(action)))
  )
    return true;
  const key = timeline.keyAt(action);
  return check.uses.some(
    (use) => use.does === 'verify' && startsWith(key, keyOfReference(timeline.linker, use.what, check.scope)),
  );
}

function isOfADouble(timeline: Timeline, check: Step): boolean {
  if (check.uses.some(({ does }) => does === 'verify')) return true;
  const holders = timeline.liveDoubles.flatMap(({ creation, key }) => (creation && key.length === 1 ? key : []));
  const kept = timeline.steps.filter((step) => timeline.isCall(step) && timeline.doubleBehind(step));
  const names = [...holders, ...kept.flatMap(resultNames)];
  return looksAt(check).some((part) => mentions(part, names) || kept.some(({ code }) => holds(part, code)));
}

/** A hand-written double gets its answer by an assignment to one of its fields. */
function lastStubbed(timeline: Timeline, live: LiveDouble, action: Step): Span {
  const isStubbed = ({ code, scope }: Step): boolean =>
    code.kind === 'assignment' &&
    code.end <= action.code.start &&
    startsWith(keyOf(timeline.linker, code.target, scope), live.key);
  return ((live.creation?.handWritten && timeline.steps.findLast(isStubbed)) || live.step).code;
}

function mayBeSubject({ test, linker }: Timeline, { creation, step }: LiveDouble): boolean {
  const { file } = test.scope;
  const home = `${linker.sources.layout.projectOf(file.path)?.name} ${file.facts.namespace} ${file.path}`;
  // A plain function that works on `this` is the test's input, and no canned answer.
  const extendsIt =
    step.code.kind === 'assignment' && step.code.value.kind === 'routine' && mentions(step.code.value, [SELF]);
  if (extendsIt || linker.sources.frontEnd(file).libraries.mocking?.test(home)) return true;
  if (
    /\b(mocks?|mocked|mocking|stubs?|stubbed|stubbing|spy|spies|fakes?|doubles?)\b/.test(
      wordsOf(`${test.scope.file.path.split('/').at(-1)} ${test.titles[0]}`),
    )
  )
    return true;
  if ([ABOUT_THE_SET_UP, SAYS_IT_IS_IN_PLACE].some((wording) => wording.test(wordsOf(test.name)))) return true;
  return creation?.handWritten !== undefined && !/mock|stub/i.test(creation.type ?? '');
}

/** Code that looks like a check and is none. */
import type { Scope } from '../../languages/contract/names.js';
import type { Flaw } from '../../../model/tests.js';
import { bareName } from '../../../model/traverse.js';
import { onlyHasToSurvive } from '../behaviour/wording.js';
import { isNamedLikeACheck } from '../behaviour/helper-search.js';
import { type Event, everyFrame, isOwnFlow, reaches, traceOf } from '../behaviour/trace.js';
import { boundValue } from '../names/constants.js';
import { routineOf } from '../names/scope.js';
import { checksAfter, type Examined } from './subject.js';

export function incompleteness(examined: Examined, event: Event): Flaw | undefined {
  const { code, call, meaning } = event;
  if (event.use === 'used') return undefined;
  if ((meaning && meaning.is !== 'unfinished-check') || !isDiscarded(examined, event)) return undefined;
  // Inside an expected exception, making the value is what should raise.
  if (!everyFrame(event.place, ({ how }) => how !== 'raises') || isFollowedByAFailMarker(examined, event))
    return undefined;
  if (meaning) return wrapsACheck(examined, event) ? undefined : { kind: 'incomplete', form: meaning.form };
  if (code.kind === 'operation') {
    return isIdleComparison(examined, event) ? { kind: 'incomplete', form: 'bare-comparison' } : undefined;
  }
  const { linker } = examined;
  const last = call?.hops.at(-1);
  if (!call || !last?.link.args || last.target.kind !== 'routine') return undefined;
  const result = linker.termLookup.meaningOfResult(call);
  if (result?.is !== 'unfinished-check' || result.form !== 'no-matcher') return undefined;
  const checksItself = last.target.scopes.some((helper) =>
    traceOf(linker, helper).events.some((inner) => inner.meaning?.is === 'check'),
  );
  return checksItself ? undefined : { kind: 'incomplete', form: 'no-matcher' };
}

function isFollowedByAFailMarker(examined: Examined, { code, place }: Event): boolean {
  const [next] = place.attempts.length > 0 ? checksAfter(examined, code.end) : [];
  return next?.place.steps === place.steps && next.meaning?.is === 'check' && next.meaning.style === 'failure';
}

/** `expect(screen.getByText('Saved'))` lacks a matcher, and fails all the same. */
function wrapsACheck({ linker, trace, checks }: Examined, { call }: Event): boolean {
  const given = call?.chain.links.length === 1 ? call.chain.links[0]?.args?.[0] : undefined;
  const name = bareName(given);
  const value = call && name ? boundValue(name, call.scope)?.code : undefined;
  const inner = given && trace.events.find(({ code }) => code === given || code === value);
  const last = inner?.call?.hops.at(-1);
  if (!inner || !last) return false;
  if (last.target.kind !== 'routine') return checks.includes(inner);
  const asserts = (helper: Scope): boolean =>
    reaches(linker, helper, (meaning) => meaning.is === 'check' && !meaning.native, 0);
  return isNamedLikeACheck(last.link.name) || last.target.scopes.some(asserts);
}

/** Dropped, or the last value of a body whose result nobody reads. */
function isDiscarded(examined: Examined, { code, use, place }: Event): boolean {
  const { step, frame } = place;
  if (use === 'dropped') return true;
  const isAwaitedAlone = use === 'awaited' && step.kind === 'operation' && step.operands[0] === code;
  if (isAwaitedAlone && !(routineOf(place.scope)?.returnsLast && step === place.steps.at(-1))) return true;
  if (use !== 'returned' || step.kind === 'exit') return false;
  if (frame) {
    const isPlain = frame.how === 'inline' || frame.how === 'subtest' || frame.how === 'unawaited';
    return isPlain && frame.enclosingCall !== undefined && isDiscarded(examined, frame.enclosingCall);
  }
  const { scope, marks } = examined.test;
  return !routineOf(scope)?.returnType && !marks.some(({ kind }) => kind === 'expectation');
}

/** A comparison can be there for what it raises, warns of or touches. */
function isIdleComparison({ test, checks }: Examined, { code, place }: Event): boolean {
  return (
    isOwnFlow(place) &&
    everyFrame(place, ({ enclosingCall, how }) => enclosingCall?.meaning?.is !== 'check' && how !== 'handed') &&
    place.attempts.every(({ handlers }) => handlers.length === 0) &&
    // The comparison may be the action that a double is to see.
    !checks.some(({ meaning }) => meaning?.is === 'check' && meaning.style === 'expectation') &&
    !checks.some((check) => code.start <= check.code.start && check.code.end <= code.end) &&
    !test.marks.some(({ kind }) => kind === 'expectation' || kind === 'may-not-check') &&
    !onlyHasToSurvive(test.name)
  );
}

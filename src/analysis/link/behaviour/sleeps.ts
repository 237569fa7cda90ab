/** Real time that a piece of test code lets pass, wherever it does so: in a stub, a closure, a timer or a loop. */
import type { Scope } from '../../languages/contract/names.js';
import { type Span, spanOf } from '../../../model/code.js';
import type { Trait } from '../../../model/tests.js';
import { wordsOf } from '../../../model/words.js';
import type { Linker } from '../linker.js';
import type { Arguments, LinkedCall } from '../names/parts.js';
import type { Helper } from './reached.js';
import { type Event, everyFrame, isOwnFlow, type Place } from './trace.js';
import { endOfTerm, textOf } from './trait-terms.js';
import { pauseOf } from './waits.js';

export interface Pause extends Span {
  call: LinkedCall;
  place: Place | undefined;
  /** It runs beside the code around it. */
  aside: boolean;
  alwaysReal: boolean;
  length(given: Arguments | undefined): number | undefined;
}

/** How a test comes to run a piece of code. */
export interface Route {
  /** From the test or its set-up down. */
  helpers: readonly Helper[];
  given: Arguments | undefined;
  realTime: boolean;
}

/** A time limit below this, in milliseconds, is one that a busy machine can miss. */
export const SHORT_LIMIT = 5000;
/** A stub that sleeps this long stands for an answer that never comes, and nothing waits for it. */
const NEVER = 10_000;
const CANCELS = /\b(?:cancel\w*|clearTimeout|invalidate|race)\(/;
const EXPECTS_NOTHING = /\b(?:no|not|never|nothing|inverted|failure)\b/;
const ASKS_FOR_NOTHING = /\b(?:\w*[cC]ount\s*[:=]\s*0|\w*[iI]nverted\s*[:=]\s*true)\b/;

export function pausesIn(linker: Linker, events: readonly Event[], named: readonly LinkedCall[]): Pause[] {
  const found = [
    ...events.flatMap((event) => waitAt(linker, event) ?? timerAt(linker, event.call, event.place) ?? []),
    ...named.flatMap((call) => timerAt(linker, call, undefined) ?? []),
  ];
  // `new Promise(… setTimeout …)` is one pause.
  return found.filter((pause, index) => {
    const outer = found[index - 1];
    return !outer || pause.start < outer.start || outer.end < pause.end;
  });
}

function waitAt(linker: Linker, event: Event): Pause | undefined {
  const { call, place, use } = event;
  const anywhere =
    place.frame || place.polling ? { ...event, place: { ...place, frame: undefined, polling: false } } : event;
  const wait = pauseOf(linker, anywhere, undefined, 0);
  if (!call || !wait || (wait.async && use !== 'awaited' && use !== 'returned')) return undefined;
  return {
    ...spanOf(call.chain),
    call,
    place,
    aside: !everyFrame(place, ({ how }) => how !== 'aside' && how !== 'later'),
    alwaysReal: wait.alwaysReal,
    length: (given) => pauseOf(linker, anywhere, given, 0)?.milliseconds,
  };
}

function timerAt({ sources }: Linker, call: LinkedCall | undefined, place: Place | undefined): Pause | undefined {
  if (!call) return undefined;
  const { terms } = sources.frontEnd(call.scope.file).traits;
  const term = terms.find((each) => each.kind === 'sleep' && endOfTerm(each, call) > call.ownFrom);
  if (!term) return undefined;
  const length = (given: Arguments | undefined): number | undefined => term.limit?.(call.givenValues(given));
  return { ...spanOf(call.chain), call, place, aside: place !== undefined, alwaysReal: !term.followsClock, length };
}

/** The nearest call that settles it wins: `runBlocking` in a helper keeps real time, whatever the test does. */
export function isRealTime(
  { sources }: Linker,
  { call, place }: Pick<Helper, 'call' | 'place'>,
  otherwise: boolean,
): boolean {
  const { clocks } = sources.frontEnd(call.scope.file).traits;
  if (!clocks) return otherwise;
  const calls = [call];
  for (let frame = place?.frame; frame; frame = frame.parent) {
    if (frame.enclosingCall?.call) calls.push(frame.enclosingCall.call);
  }
  return calls.flatMap((each) => clocks.filter((clock) => endOfTerm(clock, each) > 0))[0]?.real ?? otherwise;
}

export function takesTime(linker: Linker, pause: Pause, { realTime }: Route): boolean {
  return pause.alwaysReal || isRealTime(linker, pause, realTime);
}

/** A wait of no time only yields. */
export function traitOfPause(linker: Linker, pause: Pause, scope: Scope, route: Route): Trait | undefined {
  if (!takesTime(linker, pause, route)) return undefined;
  const length = pause.length(route.given);
  if (length === 0) return undefined;
  const span = spanOf(pause);
  const isLimit =
    pause.aside && scope.owner && CANCELS.test(textOf(scope.file, scope.owner)) && route.helpers.length > 0;
  if (isLimit && !route.helpers.some(mustRunOut)) {
    const isShort = length !== undefined && length < SHORT_LIMIT;
    return isShort ? { kind: 'timed-wait', what: `a limit of ${length} ms`, ...span } : undefined;
  }
  const isStub =
    pause.aside || route.helpers.some(({ calledBack }) => calledBack) || (pause.place && !isOwnFlow(pause.place));
  const milliseconds = isStub && !isLimit && length !== undefined && length >= NEVER ? undefined : length;
  const what = milliseconds === undefined ? 'a sleep' : `a sleep of ${Number(milliseconds.toFixed(3))} ms`;
  return [pause, ...route.helpers].some(({ place }) => place?.polling)
    ? { kind: 'poll', what: `${what} between polls`, ...span }
    : { kind: 'sleep', what, milliseconds, ...span };
}

/** A helper's time limit is a sleep when the test expects that nothing happens. */
function mustRunOut({ link, call }: Helper): boolean {
  const given = link.args?.filter((code) => code.kind === 'labelled' && code.value.kind === 'literal') ?? [];
  return (
    EXPECTS_NOTHING.test(wordsOf(link.name)) ||
    given.some((code) => ASKS_FOR_NOTHING.test(textOf(call.scope.file, code)))
  );
}

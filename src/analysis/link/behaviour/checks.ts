/** Which events are checks. */
import type { CheckMeaning } from '../../languages/contract/vocabulary.js';
import type { Attempt, Handler } from '../../../model/code.js';
import type { Linker } from '../linker.js';
import { isTestCode } from '../names/scope.js';
import { type Event, everyFrame } from './trace.js';

const OWN_THROW: CheckMeaning = { is: 'check', style: 'failure', native: true };
const ASSERTION_FAILURE = /Assert|Expectation|Comparison|Failure/;
export const CATCHES_ANY = /^(Base|Runtime|Standard)?(Exception|Error|Throwable)$/;

/** The first handler of the attempt that catches a failed assertion. */
export function catcherOf(attempt: Attempt, caughtBy: RegExp | null): Handler | undefined {
  return attempt.handlers.find(({ types }) => (types.length > 0 ? types : ['']).some((type) => caughtBy?.test(type)));
}

/** A `throw` that nothing around it catches. One that is caught or expected is only set-up. */
export function isEscapingThrow(linker: Linker, { code, call, meaning, place }: Event): boolean {
  if (code.kind !== 'exit' || (meaning && meaning.is !== 'check')) return false;
  if (!everyFrame(place, ({ how }) => how !== 'raises')) return false;
  const thrown = call?.chain.links.map((link) => link.name) ?? [];
  const { caughtBy } = linker.sources.frontEnd(place.scope.file).vocabulary;
  const catches = (attempt: Attempt): boolean =>
    thrown.some((name) => ASSERTION_FAILURE.test(name))
      ? catcherOf(attempt, caughtBy) !== undefined
      : attempt.handlers.some(
          ({ types }) => types.length === 0 || types.some((type) => thrown.includes(type) || CATCHES_ANY.test(type)),
        );
  return !place.attempts.some(catches);
}

/** A function that does nothing but throw is a fault to inject as often as it is a trap. */
function isInjectedFault({ place }: Event): boolean {
  const { frame } = place;
  if (!frame || frame.how === 'inline' || frame.how === 'subtest' || frame.how === 'polled') return false;
  return frame.how === 'aside' ? !frame.checks : place.steps === frame.steps;
}

export function checkMeaningOf(linker: Linker, event: Event): CheckMeaning | undefined {
  const thrown = event.code.kind === 'exit' && isEscapingThrow(linker, event) && !isInjectedFault(event);
  const pauses = event.meaning?.is === 'wait' || event.meaning?.is === 'breakpoint';
  const own = pauses && event.call ? linker.termLookup.checkBesideWait(event.call) : event.meaning;
  const meaning = own?.is === 'check' ? own : thrown ? OWN_THROW : undefined;
  return meaning?.native && !isTestCode(event.place.scope) ? undefined : meaning;
}

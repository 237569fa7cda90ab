/** Checks that the test does not wait for. */
import type { CheckMeaning } from '../../languages/contract/vocabulary.js';
import type { Flaw } from '../../../model/tests.js';
import { contains } from '../../../model/traverse.js';
import { wordsOf } from '../../../model/words.js';
import { HelperSearch, isNamedLikeACheck } from '../behaviour/helper-search.js';
import { type Event, everyFrame, type Frame, type Place } from '../behaviour/trace.js';
import { routineOf } from '../names/scope.js';
import { awaiting } from './awaiting.js';
import type { Examined } from './subject.js';

const LETS_OTHERS_RUN =
  /\b(a?wait|join|get|sleep|tick|flush|advance|run|drain|digest|apply|complete|resolve|fulfill\w*|acquire|take|eventually)\b/;

export function unawaitedCheck(examined: Examined, event: Event, meaning: CheckMeaning): Flaw | undefined {
  if (meaning.async && (event.use === 'dropped' || isStoredAndForgotten(event))) {
    return { kind: 'unawaited', form: 'assertion', cause: event.code, undo: awaiting(examined, event) };
  }
  for (let frame = event.place.frame; frame; frame = frame.parent) {
    if (frame.enclosingCall && floats(examined, frame, frame.enclosingCall)) {
      return { kind: 'unawaited', form: 'callback', cause: frame.enclosingCall.code };
    }
  }
  return undefined;
}

function isStoredAndForgotten({ code, place: { step, scope } }: Event): boolean {
  if (step.kind !== 'binding' || step.value !== code || step.names.length !== 1) return false;
  const rest = scope.file.text.slice(step.end, scope.owner?.end);
  return !rest.split(/[^\w$]+/).includes(step.names[0]?.name ?? '');
}

/** A call of an async helper that checks, whose result is dropped. */
export function unawaitedHelper(examined: Examined, event: Event): Flaw | undefined {
  const { linker } = examined;
  const { call, meaning, use, place, code } = event;
  const last = call?.hops.at(-1);
  if (meaning || use !== 'dropped' || !last?.link.args || last.target.kind !== 'routine') return undefined;
  const helpers = last.target.scopes;
  if (!helpers.every((helper) => routineOf(helper)?.modifiers.includes('async'))) return undefined;
  if (!linker.sources.frontEnd(place.scope.file).vocabulary.mustAwait || !isDirect(place)) return undefined;
  // One that is not named like a check may have been started on purpose, to run beside the test.
  if (!isNamedLikeACheck(last.link.name) && waitsLater(examined, event)) return undefined;
  const search = new HelperSearch(linker);
  for (const helper of helpers) search.addRoutine(helper);
  if (search.run().answer !== 'yes' || handsOverItsParameter(examined, event)) return undefined;
  return { kind: 'unawaited', form: 'helper', cause: code, undo: awaiting(examined, event) };
}

function floats(examined: Examined, { how, routine }: Frame, enclosingCall: Event): boolean {
  if (!isDirect(enclosingCall.place) || examined.test.wrappers.some((wrapper) => wrapper.end >= enclosingCall.code.end))
    return false;
  const last = enclosingCall.call?.hops.at(-1);
  const isLeftRunning =
    how === 'unawaited'
      ? (routine?.modifiers.includes('async') ?? false)
      : how === 'later' &&
        enclosingCall.use === 'dropped' &&
        enclosingCall.call !== undefined &&
        last !== undefined &&
        examined.linker.termLookup.runsAt(enclosingCall.call, last) === 'later' &&
        !waitsLater(examined, enclosingCall);
  return isLeftRunning && !handsOverItsParameter(examined, enclosingCall);
}

function isDirect(place: Place): boolean {
  return everyFrame(place, ({ how }) => how === 'inline' || how === 'subtest');
}

/** Anything that the test goes on to wait for gives the callback its chance to run. */
function waitsLater({ trace }: Examined, { code }: Event): boolean {
  return trace.events.some(({ code: later, call, use, meaning, place }) => {
    if (later.start < code.end || !isDirect(place)) return false;
    if (use === 'awaited' || use === 'returned' || meaning?.is === 'wait') return true;
    return call?.chain.links.some(({ name, args }) => args && LETS_OTHERS_RUN.test(wordsOf(name))) ?? false;
  });
}

/** A test that takes a `done` callback, or asks for one, ends when that is called. */
function handsOverItsParameter({ test }: Examined, { code }: Event): boolean {
  const parameters = routineOf(test.scope)?.parameters.filter((parameter) => !parameter.self) ?? [];
  const signals = parameters.map(({ name }) => name).filter((name) => /^(done|cb|callback|next|end|t)$/.test(name));
  return test.scope.steps.some((step) =>
    contains(step, (part) => {
      const [first, second] = part.kind === 'chain' ? part.links : [];
      if (first?.name === 'assert' && second?.name === 'async') return true;
      if (!first || !signals.includes(first.name)) return false;
      return first.name === 't' ? second?.name === 'end' || second?.name === 'plan' : part.start >= code.start;
    }),
  );
}

/** The edit that adds a missing `await`, where the test still compiles and cannot come to hang. */
import type { Scope } from '../../languages/contract/names.js';
import type { Code, Edit } from '../../../model/code.js';
import { contains, isCalled } from '../../../model/traverse.js';
import { wordsOf } from '../../../model/words.js';
import type { Event } from '../behaviour/trace.js';
import { routineOf } from '../names/scope.js';
import type { Examined } from './subject.js';

const SETTLES =
  /\b(?:advance|tick|timers?|flush|drain|forward|resolve|reject|complete|fulfill?|result|exception|abort|cancel|emit|send|notify|release|close|destroy|end|stop|terminate|kill)\b/;

export function awaiting(examined: Examined, event: Event): Edit | undefined {
  const { code, place, call } = event;
  const { text } = place.scope.file;
  const { awaits = 'before' } = examined.linker.sources.frontEnd(place.scope.file).vocabulary;
  if (!routineOf(place.scope)?.modifiers.some((word) => word === 'async' || word === 'may-await')) return undefined;
  // A variable that holds the result would change its type.
  if (place.step !== code) return undefined;
  const helper = call?.hops.at(-1)?.target;
  if (helper?.kind === 'routine' && helper.scopes.some(returnsNothing)) {
    return undefined;
  }
  const locks = (step: Code): boolean =>
    step.kind === 'block' && step.start < code.start && code.end <= step.end && /^lock\b/.test(text.slice(step.start));
  if (place.scope.steps.some((step) => contains(step, locks)) || maySettleLater(examined, event)) return undefined;
  return awaits === 'before'
    ? { start: code.start, end: code.start, text: 'await ' }
    : { start: code.end, end: code.end, text: '.await' };
}

/** What the check waits for may need a later line of the test, which the `await` would keep from running. */
function maySettleLater({ trace }: Examined, { code, call, meaning }: Event): boolean {
  const actions = trace.events.flatMap((later) =>
    later.call && later.code.start >= code.end && later.meaning?.is !== 'check' ? later.call.chain.links : [],
  );
  if (!actions.some(({ args }) => args)) return false;
  if (actions.some(({ name, args }) => args && SETTLES.test(wordsOf(name)))) return true;
  if (meaning?.is === 'check' && meaning.polls) return false;
  // A variable may hold work that began earlier.
  const holdsWork = (given: Code): boolean =>
    given.kind === 'routine' ? (given.steps ?? []).some(holdsWork) : given.kind === 'chain' && !isCalled(given);
  const first = call?.links.find(({ args }) => args);
  return first?.args?.some(holdsWork) ?? false;
}

/** An `async void` method gives nothing to wait for. */
function returnsNothing(helper: Scope): boolean {
  const routine = routineOf(helper);
  return routine !== undefined && /\bvoid\s+$/.test(helper.file.text.slice(routine.start, routine.nameStart));
}

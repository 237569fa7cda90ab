/** Checks whose failure a handler throws away. */
import type { CheckMeaning } from '../../languages/contract/vocabulary.js';
import type { Attempt, Code, Handler } from '../../../model/code.js';
import type { Flaw } from '../../../model/tests.js';
import { contains } from '../../../model/traverse.js';
import { catcherOf } from '../behaviour/checks.js';
import { isNamedLikeACheck } from '../behaviour/helper-search.js';
import { type Event, traceOf } from '../behaviour/trace.js';
import { isTestCode } from '../names/scope.js';
import { checksAfter, type Examined } from './subject.js';

const LOGGING = /^(print\w*|log\w*|warn\w*|info|debug|trace|write_?line|puts|exception)$/i;
const LOGGER = /^(console|_?log(ger|ging)?|traceback)$/i;

export function swallowing(examined: Examined, event: Event, meaning: CheckMeaning): Flaw | undefined {
  const { attempts, polling, scope } = event.place;
  // A query in a `try` asks whether something is there, and a loop tries again.
  if (attempts.length === 0 || polling || meaning.style === 'query' || meaning.style === 'type') return undefined;
  // A `throw` is a check only where no handler catches it.
  if (meaning.style === 'expectation' || event.code.kind === 'exit') return undefined;
  const { vocabulary } = examined.linker.sources.frontEnd(scope.file);
  const caughtBy = meaning.caughtBy === undefined ? vocabulary.caughtBy : meaning.caughtBy;
  for (const attempt of attempts.toReversed()) {
    const handler = catcherOf(attempt, caughtBy);
    if (!handler) continue;
    const isLost =
      handler.steps.every((step) => isIdle(examined, step)) && !isJudgedLater(examined, attempt, handler, event);
    return isLost ? { kind: 'swallowed', handler } : undefined;
  }
  return undefined;
}

/** A call of a helper that is there to check fails as the helper's first check does. */
export function swallowedHelper(examined: Examined, event: Event): Flaw | undefined {
  const last = event.meaning || event.place.attempts.length === 0 ? undefined : event.call?.hops.at(-1);
  if (!last?.link.args || last.target.kind !== 'routine' || !isNamedLikeACheck(last.link.name)) return undefined;
  const meanings = last.target.scopes.flatMap((helper) =>
    traceOf(examined.linker, helper).events.map(({ meaning }) => meaning),
  );
  const first = meanings.find((meaning) => meaning?.is === 'check');
  return first?.style === 'assertion' && last.target.scopes.every(isTestCode)
    ? swallowing(examined, event, first)
    : undefined;
}

/** Whether a handler's step keeps no trace of the failure that a later check could read. */
function isIdle(examined: Examined, step: Code): boolean {
  if (step.kind === 'block' && step.role === 'branch')
    return step.arms.flat().every((inner) => isIdle(examined, inner));
  if (step.kind === 'literal') return true;
  if (step.kind === 'exit') return step.how !== 'throw' && !step.value;
  if (step.kind === 'binding') return step.names.length === 0 || !step.value;
  if (step.kind !== 'chain') return false;
  const meaning = examined.trace.events.find(({ code }) => code === step)?.meaning;
  if (meaning) return meaning.is === 'print' || meaning.is === 'inert';
  return LOGGING.test(step.links.at(-1)?.name ?? '') || step.links.some(({ name }) => LOGGER.test(name));
}

/** The way taken through the attempt may be what is checked next: the failure was expected, or has a fallback. */
function isJudgedLater(examined: Examined, attempt: Attempt, handler: Handler, { code }: Event): boolean {
  const failsIfItPasses = ({ code: next, place }: Event): boolean =>
    next.kind === 'exit' && place.attempts.includes(attempt);
  if (checksAfter(examined, code.end).some(failsIfItPasses)) return true;
  const later = checksAfter(examined, attempt.handlers.at(-1)?.end ?? handler.end);
  if (later.length === 0) return false;
  if (later.some(({ code: next }) => next.end <= attempt.end)) return true;
  const leavesATrace = (part: Code): boolean =>
    part.start >= code.end && (part.kind === 'exit' || part.kind === 'assignment' || part.kind === 'binding');
  return [...attempt.steps, ...handler.steps].some((step) => contains(step, leavesATrace));
}

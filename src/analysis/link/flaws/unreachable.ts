/** Checks that control never gets to. */
import type { CheckMeaning } from '../../languages/contract/vocabulary.js';
import type { Code } from '../../../model/code.js';
import type { Flaw } from '../../../model/tests.js';
import { contains, unlabelled } from '../../../model/traverse.js';
import type { Event, Frame } from '../behaviour/trace.js';
import type { Examined } from './subject.js';

const EXPECTS_A_FAILED_CHECK = /assert|expectation|fail|comparison|verif/i;
/** Python's ways to look at a value, as in `str(caught.value)`. */
const ONLY_READS = /^(str|repr|len|type|isinstance)$/;

export function unreachability(examined: Examined, event: Event, meaning: CheckMeaning): Flaw | undefined {
  // A fail marker right after the exit is meant never to be reached, and the compiler's checks need not run.
  const isFailMarker = meaning.style === 'failure' && event.place.steps.some((step) => step === event.place.deadAfter);
  if (isFailMarker || meaning.style === 'type') return undefined;
  if (examined.test.marks.some(({ kind }) => kind === 'expected-failure')) return undefined;
  const { deadAfter, frame, steps } = event.place;
  if (deadAfter) return { kind: 'unreachable', form: 'exit', cause: deadAfter };
  const fatal =
    meaning.style === 'failure' ? undefined : examined.checks.find((check) => endsBefore(examined, check, event));
  if (fatal) return { kind: 'unreachable', form: 'exit', cause: fatal.code };
  if (frame?.how !== 'raises' || steps !== frame.steps) return undefined;
  if (meaning.style !== 'assertion' && meaning.style !== 'verification') return undefined;
  const raiser = raisingStep(examined, event, meaning, frame);
  return raiser && { kind: 'unreachable', form: 'raise', cause: raiser };
}

/** A failure that ends the test, as a statement of a block that goes on to the event. */
function endsBefore({ linker }: Examined, { code, call, meaning, place }: Event, event: Event): boolean {
  if (meaning?.is !== 'check' || meaning.style !== 'failure' || !call || place.step !== code) return false;
  if (code.end > event.code.start || place.frame !== event.place.frame || place.steps.at(-1)!.end < event.code.end)
    return false;
  const { caughtBy, fatal } = linker.sources.frontEnd(place.scope.file).vocabulary;
  const throws = (meaning.caughtBy === undefined ? caughtBy : meaning.caughtBy) !== null;
  return (throws && !call.path.startsWith('@')) || (fatal?.test(call.path) ?? false);
}

/** The step that is expected to raise, where that is surely not the check itself or something after it. */
function raisingStep(examined: Examined, event: Event, meaning: CheckMeaning, frame: Frame): Code | undefined {
  const isCheck = (step: Code): boolean =>
    examined.checks.some(({ place, use }) => place.step === step && use !== 'used');
  const raiser = frame.steps.findLast((step) => !isCheck(step));
  if (!raiser || raiser.end > event.code.start || !contains(raiser, isCall) || expectsAFailedCheck(frame))
    return undefined;
  const tail = examined.checks.filter(({ place }) => place.steps === frame.steps && place.step.start > raiser.start);
  const operands = tail.flatMap(operandsOf);
  // After `x = make()`, even `x.y` may be what raises. After a call that was made for its effect, only a bare call.
  if (raiser.kind === 'binding' || raiser.kind === 'assignment') {
    const reaches = (part: Code): boolean => isCall(part) || (part.kind === 'chain' && part.links.length > 1);
    return operands.some((operand) => contains(operand, reaches)) ? undefined : raiser;
  }
  const claim = event.call && meaning.claim?.(event.call);
  const readsTheError = (part: Code): boolean =>
    part.kind === 'chain' &&
    ONLY_READS.test(part.links[0]?.name ?? '') &&
    contains(part, (inner) => inner.kind === 'chain' && /^(value|exception)$/.test(inner.links[1]?.name ?? ''));
  const doesWork = (part: Code): boolean =>
    part.kind === 'chain' && part.links.some(({ args }) => args?.length) && !readsTheError(part);
  const mayRaiseItself = claim?.relation === 'true' && isCall(claim.actual) && !readsTheError(claim.actual);
  const isPlainCall = raiser.kind === 'chain' || raiser.kind === 'operation';
  return !isPlainCall || mayRaiseItself || operands.some((operand) => contains(operand, doesWork)) ? undefined : raiser;
}

function isCall(code: Code): boolean {
  return code.kind === 'chain' && code.links.some(({ args }) => args);
}

/** The values that a check is given, less the matchers that wrap them. */
function operandsOf({ call, meaning }: Event): Code[] {
  const claim = call && meaning?.is === 'check' ? meaning.claim?.(call) : undefined;
  if (claim) return 'expected' in claim ? [claim.actual, claim.expected] : [claim.actual];
  return call?.chain.links.find(({ args }) => args?.length)?.args?.map(unlabelled) ?? [];
}

function expectsAFailedCheck({ enclosingCall, routine }: Frame): boolean {
  const links = enclosingCall?.call?.chain.links ?? [];
  const names = (part: Code): boolean =>
    part.kind === 'chain' && part.links.some(({ name }) => /^[A-Z]/.test(name) && EXPECTS_A_FAILED_CHECK.test(name));
  return links.some(
    ({ args, typeArguments }) =>
      typeArguments?.some((type) => EXPECTS_A_FAILED_CHECK.test(type)) ||
      args?.some((given) => unlabelled(given) !== routine && contains(given, names)),
  );
}

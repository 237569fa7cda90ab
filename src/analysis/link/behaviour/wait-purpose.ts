/** Waits in which the time itself is the point, so that no condition could replace them. */
import type { Claim } from '../../languages/contract/vocabulary.js';
import type { Chain, Code, Span } from '../../../model/code.js';
import { bareName, contains, walk } from '../../../model/traverse.js';
import { wordsOf } from '../../../model/words.js';
import type { Runnable } from '../declarations/found.js';
import type { Linker } from '../linker.js';
import { checkMeaningOf } from './checks.js';
import { type Event, isOwnFlow, type Trace } from './trace.js';

const NOTHING_CAME =
  /\b((not|never) (to )?(have )?(been )?(be )?(called|received?|awaited|happened|notified|invoked|fired|emitted|triggered)|did not receive|does not exist|no (more )?interactions|call count (to be |to equal )?0|times never|never$)\b/;
const DENIES_AN_EVENT =
  /^(test |it )?((should|does|must) not|doesnt|never) (write|emit|send|fire|trigger|publish|notify|retry)s?\b/;
const NO_VALUE = /\b(?<!not (to )?(be )?)(be|is|assert) (empty|nil|null|none|undefined|falsy|falsey)$/;
const AN_ERROR = /\berr(or)?s?\b/;
const A_PERIOD = /\b(timeout|interval|delay|ttl|expir\w+|debounce|throttle|cooldown|max age)\b/;
/** The time limit of a look-up or a wait is over when that call returns. */
const BLOCKS = /^(is|wait|expect|find|get|goto|click|fill|join|result)\b/;
const SUPPRESSION =
  /(?:lint[-: ]disable|rubocop:disable|biome-ignore|nolint|noqa|NOSONAR)(?:-next-line|-line|:next)?(.*)/;
const OF_WAITING = /^\W*$|sleep|wait|timeout|forbidigo|S2925|ASYNC251/i;
const TIME_PASSES =
  /\b(to (expire|elapse)|time (passing|to pass)|longer than .*timeout|outlasts?|time ?stamps?|mtimes?|mod(ified|ification)? times?|(next|different|distinct) (second|times?))\b/;
const A_MOMENT = /\b((created|updated|modified|expires) (at|date|time)|time ?stamps?|mtime|mod time|last modified)\b/;

export function purposeOf(
  linker: Linker,
  test: Runnable,
  trace: Trace,
  wait: Event,
  milliseconds: number | undefined,
): string | undefined {
  if (milliseconds === undefined) return undefined;
  const { step, scope } = wait.place;
  const after = trace.events.filter(({ code, place }) => code.start >= step.end && isOwnFlow(place));
  if (showsThatNothingHappens(linker, trace, wait, after) || awaitsADeniedEvent(linker, test, after))
    return 'to show that nothing happens';
  if (outlastsAPeriod(linker, test, trace, wait, milliseconds)) return 'to outlast a period that it sets';
  if (wait.place.conditional && isInHandler(wait)) return 'before it tries again';
  if (comparesMoments(linker, wait, after)) return 'to let the clock move on';
  const next = after.find(({ meaning }) => meaning?.is !== 'print');
  const { terms } = linker.sources.frontEnd(scope.file).traits;
  if (
    next?.place.steps === wait.place.steps &&
    terms.some(({ kind, match }) => kind === 'screenshot' && match.test(next.call?.path ?? ''))
  )
    return 'before a screenshot';
  const { text } = scope.file;
  const lineAbove = text.lastIndexOf('\n', text.lastIndexOf('\n', step.start) - 1);
  const previousEnd = wait.place.steps[wait.place.steps.indexOf(step) - 1]?.end ?? 0;
  const ownFrom = previousEnd > lineAbove ? step.start : lineAbove;
  if (commentsFrom(ownFrom, wait).some((comment) => OF_WAITING.test(SUPPRESSION.exec(comment)?.[1] ?? 'none')))
    return 'under a lint suppression';
  const paragraph = Math.max(text.lastIndexOf('\n\n', step.start), scope.owner?.start ?? 0);
  return TIME_PASSES.test(wordsOf(commentsFrom(paragraph, wait).join(' '))) ? 'to let time pass' : undefined;
}

function isInHandler({ code, place: { scope } }: Event): boolean {
  const holdsIt = (part: Code): boolean =>
    part.kind === 'attempt' && part.handlers.some(({ start, end }) => start <= code.start && code.end <= end);
  return scope.steps.some((step) => step.start <= code.start && code.end <= step.end && contains(step, holdsIt));
}

/** It acts after the wait, and then checks a time. */
function comparesMoments(linker: Linker, wait: Event, after: readonly Event[]): boolean {
  const check = after.find((event) => checkMeaningOf(linker, event));
  if (!check || !after.some(({ code, meaning }) => !meaning && code.end <= check.place.step.start)) return false;
  const isOfTime = (event: Event): boolean => A_MOMENT.test(wordsOf(textOf(wait, event.code)));
  return after.some((event) => checkMeaningOf(linker, event) && isOfTime(event));
}

function textOf({ place }: Event, { start, end }: Span): string {
  return place.scope.file.text.slice(start, end);
}

function claimOf(linker: Linker, check: Event): Claim | undefined {
  const claim = check.call && checkMeaningOf(linker, check)?.claim?.(check.call);
  if (claim?.relation !== 'true' || claim.actual.kind !== 'operation') return claim;
  const {
    operator,
    operands: [actual, expected],
  } = claim.actual;
  if (operator === '!' && actual) return { relation: 'false', actual };
  return operator === '==' && actual && expected ? { relation: '==', actual, expected } : claim;
}

/** The title says that an event does not come, and nothing after the wait waits or polls for one that does. */
function awaitsADeniedEvent(linker: Linker, { name }: Runnable, after: readonly Event[]): boolean {
  const waits = ({ call, meaning, place }: Event): boolean =>
    meaning?.is === 'wait' ||
    place.polling ||
    !!call?.chain.links.some((link) => /sleep|delay|wait|poll|eventually/i.test(link.name));
  return (
    DENIES_AN_EVENT.test(wordsOf(name)) && !after.some(waits) && after.some((event) => checkMeaningOf(linker, event))
  );
}

function showsThatNothingHappens(
  linker: Linker,
  { events, stores }: Trace,
  wait: Event,
  after: readonly Event[],
): boolean {
  const isCheck = (event: Event): boolean => checkMeaningOf(linker, event) !== undefined;
  const checks = after.filter(isCheck);
  const last = checks.at(-1);
  if (!last) return false;
  const between = after.filter(
    ({ code, place, meaning }) =>
      code.end <= last.code.start && !meaning && !checks.some((check) => check.place.step === place.step),
  );
  // Then it waits until it can act.
  if (between.some(({ use }) => use !== 'used')) return false;
  const { steps, step } = wait.place;
  const previous = steps[steps.indexOf(step) - 1];
  const before =
    between.length === 0 ? events.find((event) => event.place.step === previous && isCheck(event)) : undefined;
  const earlier = events.filter((event) => event.code.end <= step.start && isCheck(event));
  // One step may provoke what must not come. More could undo a count, and bring it back.
  const provokesOnce =
    steps.filter(({ start }) => (earlier.at(-1)?.code.end ?? 0) <= start && start < step.start).length <= 1;
  const isRepeated = (check: Event): boolean =>
    earlier.some(({ code }) => textOf(wait, code) === textOf(wait, check.code));
  if (provokesOnce && checks.every(isRepeated) && checks.some((check) => isOfACount(linker, check))) return true;
  return checks.every(
    (check) =>
      isOfAnAbsence(linker, check) ||
      (before && expectsTheSame(linker, before, check)) ||
      expectsAnEarlierReading(linker, stores, wait, check),
  );
}

function operandsOf(linker: Linker, check: Event): Code[] {
  const claim = claimOf(linker, check);
  return claim?.relation === '==' ? [claim.expected, claim.actual] : [];
}

function isOfACount(linker: Linker, check: Event): boolean {
  const operands = operandsOf(linker, check);
  return (
    operands.some((code) => code.kind === 'literal' && typeof code.value === 'number') &&
    operands.some((code) => /\b(count|calls|len|length|size)\b/.test(wordsOf(textOf(check, code))))
  );
}

/** `before = events.length`, the wait, and then `events.length == before`. */
function expectsAnEarlierReading(linker: Linker, stores: Trace['stores'], wait: Event, check: Event): boolean {
  const operands = operandsOf(linker, check);
  return stores.some(({ code }) => {
    if (code.kind !== 'binding' || !code.value || code.end > wait.code.start) return false;
    const kept = operands.findIndex((operand) => code.names.some(({ name }) => name === bareName(operand)));
    return kept >= 0 && textOf(wait, operands[1 - kept]!) === textOf(wait, code.value);
  });
}

/** Not zero, which a queue or a countdown reaches by a change. */
function isNothing(code: Code): boolean {
  return code.kind === 'literal'
    ? !code.value && code.value !== 0
    : code.kind === 'collection' && code.items.length === 0;
}

function isOfAnAbsence(linker: Linker, check: Event): boolean {
  if (NOTHING_CAME.test(wordsOf(textOf(check, check.code)))) return true;
  if (AN_ERROR.test(wordsOf(textOf(check, check.code)))) return false;
  const claim = claimOf(linker, check);
  if (claim?.relation === '==') return isNothing(claim.expected) || isNothing(claim.actual);
  return (
    claim?.relation === 'false' ||
    NO_VALUE.test(wordsOf(check.call?.chain.links.map(({ name }) => name).join(' ') ?? ''))
  );
}

function expectsTheSame(linker: Linker, before: Event, check: Event): boolean {
  const [first, second] = [before, check].map((event) => {
    const operands = operandsOf(linker, event);
    return textOf(event, operands.find((code) => code.kind === 'literal' && code.value !== true) ?? event.code);
  });
  return first === second;
}

function outlastsAPeriod(
  { names }: Linker,
  test: Runnable,
  { events, stores }: Trace,
  wait: Event,
  milliseconds: number,
): boolean {
  const isOutlasted = (name: string, value: Code | undefined, { scope }: Pick<Event['place'], 'scope'>): boolean => {
    const period = A_PERIOD.test(wordsOf(name)) ? names.evaluate(value, scope) : undefined;
    // The unit is not known: milliseconds or seconds.
    return (
      typeof period === 'number' && [period, period * 1000].some((ms) => ms < milliseconds && milliseconds <= 2 * ms)
    );
  };
  const isEarlier = ({ code }: { code: Span }): boolean => code.end <= wait.place.step.start;
  const isStored = stores.filter(isEarlier).some((store) => {
    const { code } = store;
    return (
      code.kind === 'assignment' &&
      code.target.kind === 'chain' &&
      isOutlasted(code.target.links.at(-1)?.name ?? '', code.value, store)
    );
  });
  const setsIt = (chain: Chain, place: Pick<Event['place'], 'scope'>): boolean => {
    let found = chain.links.some(({ name, args }) => /^(set|with)/i.test(name) && isOutlasted(name, args?.[0], place));
    walk(chain, (part) => {
      found ||= part.kind === 'labelled' && isOutlasted(part.label, part.value, place);
      return part === chain || part.kind === 'labelled' || part.kind === 'collection';
    });
    return found;
  };
  return (
    isStored ||
    test.wrappers.some((chain) => setsIt(chain, { scope: test.scope.parent ?? test.scope })) ||
    events.filter(isEarlier).some(({ call, meaning, place }) => {
      if (!call || meaning || BLOCKS.test(wordsOf(call.chain.links.at(-1)?.name ?? ''))) return false;
      return setsIt(call.chain, place);
    })
  );
}

/** The comments from the offset to the end of the wait's line. */
function commentsFrom(from: number, wait: Event): string[] {
  const { text, facts } = wait.place.scope.file;
  const to = text.indexOf('\n', wait.place.step.end - 1);
  return facts.comments.filter(({ start }) => from < start && start < to).map((comment) => textOf(wait, comment));
}

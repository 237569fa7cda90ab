/** Tests that give good input to code which throws on bad input. Getting through is their whole outcome. */
import type { Scope } from '../../languages/contract/names.js';
import type { Code } from '../../../model/code.js';
import { contains, isCalled, unlabelled } from '../../../model/traverse.js';
import { wordsOf } from '../../../model/words.js';
import type { Runnable } from '../declarations/found.js';
import { UNWRAPS } from '../doubles/flow.js';
import { returnsAValue, sourcesOf } from '../doubles/production.js';
import { holds, stepAt } from '../doubles/steps.js';
import { constructs } from '../doubles/timeline.js';
import { NO_USES } from '../doubles/uses.js';
import type { Linker } from '../linker.js';
import { checkMeaningOf } from './checks.js';
import { type Event, everyFrame, type Frame, isOwnFlow, traceOf } from './trace.js';
import { claimsAnEffect } from './wording.js';

const GUARD_NAME = /^(validate|verify|check|ensure|require|assert|authori[sz]e|guard|enforce)\b/;
/** The start of a fluent guard, such as `Ensure.That(path).IsAbsolute()`. */
const GUARD_CLASS = /^(Ensure|Guard|Preconditions)$/;
const PARSER_NAME = /^(parse|compile|decode|deserialize|loads?)\b/;
const ACCEPTS =
  /\b(accept\w*|allow(s|ed)?|permit\w*|valid|passes|succeeds|well formed|legal|(skips?|bypass(es)?) (the )?(\w+ )?(check|validation|limit))\b/;
const ONLY_SUCCEEDS = /\b(success(ful)?|ok|works|happy path)$/;
const TOLERATES = /\b(ignores?|ignored|handles?|handled|skips?|supports?)\b/;
const A_GAP = /\b(no|nil|null|none|undefined|missing|without|empty)\b/;
const EXPECTS_A_THROW = /throw|raise|reject|panic/i;
const ABOUT_CONSTRUCTION = /\b(constructor|construction|instantiat\w+)$/;
const WAITS = /^(wait|await|join)\b/;
const ENDS = /\b(returns?|finish(es)?|completes?|ends)\b/;
const LOGGER = /^_*(console|log(ger|ging)?)$/i;
const DEEPEST_GUARD = 2;

function calleeOf({ call }: Event): string {
  const names = call?.chain.links.filter(({ name, args }) => args && name && !UNWRAPS.test(name));
  // `Key.new` is told apart by its type.
  return names?.at(-1)?.name === 'new' ? (call?.chain.links[0]?.name ?? '') : (names?.at(-1)?.name ?? '');
}

/** The body of `withDatabase { … }`, where that is a helper of the tests. */
function isWrapped({ how, enclosingCall }: Frame): boolean {
  return how === 'handed' && enclosingCall?.call?.hops.at(-1)?.target.kind === 'routine';
}

export function statementsOf(events: readonly Event[]): Event[] {
  return events.filter(
    (event) =>
      event.use !== 'used' &&
      !event.meaning &&
      calleeOf(event) &&
      (isOwnFlow(event.place) || everyFrame(event.place, isWrapped)),
  );
}

/** The steps before the `fail()` of `try { act(); fail() } catch`. */
function stepsThatMustThrow(linker: Linker, events: readonly Event[]): Code[] {
  return events.flatMap((event) => {
    const { attempts, steps, step } = event.place;
    const isTried = attempts.at(-1)?.steps === steps && checkMeaningOf(linker, event)?.style === 'failure';
    return (isTried && steps[steps.indexOf(step) - 1]) || [];
  });
}

/** The names of the calls that these tests expect to throw. */
export function refusedCalls(linker: Linker, tests: readonly Runnable[]): Set<string> {
  const refused = tests.flatMap(({ scope, marks }) => {
    const { events } = traceOf(linker, scope);
    if (marks.some(({ kind }) => kind === 'expectation')) return statementsOf(events).slice(-1);
    const expecting = events.filter(
      (event) => checkMeaningOf(linker, event) && event.call?.links.some(({ name }) => EXPECTS_A_THROW.test(name)),
    );
    const tried = stepsThatMustThrow(linker, events);
    return events.filter(
      ({ code, meaning, place }) =>
        !meaning &&
        (!everyFrame(place, ({ how }) => how !== 'raises') ||
          tried.includes(place.step) ||
          expecting.some((check) => holds(check.code, code))),
    );
  });
  return new Set(refused.map(calleeOf));
}

/** It builds objects only to drop them, so all that it can show is that they can be built. */
export function onlyConstructs(
  linker: Linker,
  test: Runnable,
  events: readonly Event[],
  refused: () => ReadonlySet<string>,
): boolean {
  const statements = statementsOf(events);
  const builds = (event: Event): boolean => {
    const hop = event.call?.hops.at(-1);
    if (!hop || !constructs(linker, test, hop)) return false;
    return ABOUT_CONSTRUCTION.test(wordsOf(test.name)) || refused().has(calleeOf(event));
  };
  return statements.length > 0 && !claimsAnEffect(test.name) && statements.every(builds);
}

/** Its last step is a wait, and its title says that the wait ends. */
export function mustFinish({ name }: Runnable, events: readonly Event[]): boolean {
  const last = statementsOf(events).at(-1);
  return last !== undefined && WAITS.test(wordsOf(calleeOf(last))) && ENDS.test(wordsOf(name));
}

/** Its last call gives nothing back to check, and either a sibling expects that call to throw or it is given a null to bear. */
export function mustNotThrow(
  linker: Linker,
  test: Runnable,
  events: readonly Event[],
  refused: () => ReadonlySet<string>,
): boolean {
  const last = statementsOf(events).at(-1);
  if (!last || claimsAnEffect(test.name)) return false;
  const title = wordsOf(test.name);
  const isHinted = ONLY_SUCCEEDS.test(title)
    ? refused().has(calleeOf(last))
    : TOLERATES.test(title) && A_GAP.test(title) && events.some(passesNull);
  const routines = isHinted ? routinesAt(linker, test, last.code, last.place.scope) : [];
  return routines.length > 0 && !routines.some(returnsAValue);
}

function passesNull({ call, meaning }: Event): boolean {
  const given = meaning ? [] : (call?.chain.links.flatMap(({ args }) => args ?? []) ?? []);
  return given
    .map(unlabelled)
    .some((code) =>
      code.kind === 'literal' ? code.value === null : code.kind === 'collection' && code.items.length === 0,
    );
}

export function passesAGuard(
  linker: Linker,
  test: Runnable,
  events: readonly Event[],
  refused: () => ReadonlySet<string>,
): boolean {
  const statements = statementsOf(events);
  const saysAccepted = ACCEPTS.test(wordsOf(test.name));
  // Code that also does work owes a check of that work, unless the title claims no more than that it is accepted.
  return statements.slice(saysAccepted ? 0 : -1).some((event) => {
    if (event === statements.at(-1) && GUARD_CLASS.test(event.call?.chain.links[0]?.name ?? '')) return true;
    const callee = calleeOf(event);
    const name = wordsOf(callee);
    const [isNamedSo, isRefused] = [saysAccepted || GUARD_NAME.test(name), refused().has(callee)];
    if (isNamedSo && isRefused) return true;
    // Production code is opened only on a hint.
    if (!isNamedSo && !isRefused) return false;
    if (saysAccepted && PARSER_NAME.test(name)) return true;
    const routines = routinesAt(linker, test, event.code, event.place.scope);
    const refuses = (routine: Scope): boolean =>
      (saysAccepted && routine.steps.some((step) => contains(step, isThrow))) || isGuard(linker, test, routine, 0);
    return routines.length > 0 && routines.every(refuses);
  });
}

function routinesAt(linker: Linker, test: Runnable, code: Code, scope: Scope): Scope[] {
  return sourcesOf({ linker, test }, stepAt(code, scope, undefined, NO_USES));
}

function isThrow(code: Code): boolean {
  return code.kind === 'exit' && code.how === 'throw';
}

/** It can throw, returns nothing, and changes nothing. */
function isGuard(linker: Linker, test: Runnable, routine: Scope, depth: number): boolean {
  let throws = false;
  const onlyJudges = (step: Code): boolean => {
    switch (step.kind) {
      case 'exit':
        throws ||= isThrow(step);
        return isThrow(step) || !step.value;
      case 'block':
        return step.arms.flat().every(onlyJudges);
      case 'attempt': {
        // A call is tried only to see whether it fails.
        const tried = step.steps.filter(({ kind }) => kind !== 'chain' || step.steps.length > 1);
        return [...tried, ...step.handlers.flatMap(({ steps }) => steps), ...step.after].every(onlyJudges);
      }
      case 'assignment':
        return step.target.kind === 'chain' && step.target.links.length === 1;
      case 'operation':
        return step.operator === 'await' && step.operands.every(onlyJudges);
      case 'chain': {
        if (!isCalled(step)) return false;
        // The language's own `assert` states an invariant, and refuses no input.
        if (step.links.some(({ name }) => LOGGER.test(name) || name === '@assert')) return true;
        const callees = depth < DEEPEST_GUARD ? routinesAt(linker, test, step, routine) : [];
        const guards =
          callees.length > 0
            ? callees.every((callee) => isGuard(linker, test, callee, depth + 1))
            : GUARD_NAME.test(wordsOf(step.links.at(-1)?.name ?? ''));
        throws ||= guards;
        return guards;
      }
      default:
        return step.kind === 'binding' || step.kind === 'import';
    }
  };
  return routine.steps.every(onlyJudges) && throws;
}

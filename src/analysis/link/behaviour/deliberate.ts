/** Why a test may be right to check nothing. */
import { type Code, SELF } from '../../../model/code.js';
import { callbackOf } from '../../../model/traverse.js';
import { wordsOf } from '../../../model/words.js';
import type { Runnable } from '../declarations/found.js';
import { scanRoutine } from '../doubles/set-up.js';
import { holds } from '../doubles/steps.js';
import type { Linker } from '../linker.js';
import { CATCHES_ANY, checkMeaningOf } from './checks.js';
import { mustFinish, mustNotThrow, onlyConstructs, passesAGuard, statementsOf } from './accepted-input.js';
import { type Event, everyFrame, isOwnFlow, traceOf } from './trace.js';
import { claimsAnEffect, onlyAcceptsAGap, onlyHasToSurvive } from './wording.js';

const MEASURES = /\b(benchmarks?|baseline profile( generator)?)$/;
const STAND_IN = /^(test )?(fake|dummy|noop)( test)?$/;
const CONCURRENT = /\b(concurren\w+|parallel|simultaneous(ly)?)\b/;
/** No handler keeps these from failing the test. */
const UNCATCHABLE = /\b(hang|block|deadlock|race|loop|segfault|crash|leak|bench)/;
/** Code that was commented out says nothing of the point. */
const CODE = /\w\(|;|^\W*(?:(?:const|let|va[lr]) )?[\w.[\]]+ ?:?=/m;

/** `refused` gives the names of the calls that the tests of the file expect to throw. */
export function reasonToCheckNothing(
  linker: Linker,
  test: Runnable,
  refused: () => ReadonlySet<string>,
): string | undefined {
  const { events } = traceOf(linker, test.scope);
  const checks = events.filter((event) => checkMeaningOf(linker, event));
  if (checks.length > 0 && STAND_IN.test(wordsOf(test.name))) return 'it only keeps its suite from being empty';
  // A check that cannot fail marks the end of an action, or else it stands in for the test.
  const isMarker = ({ code }: Event): boolean => checks.some((check) => code.end >= check.code.end);
  if (checks.length > 0 && events.every(isMarker)) return undefined;
  if (swallowsItsOutcome(events) && !UNCATCHABLE.test(wordsOf(test.name))) return markedReason(test);
  return (
    markedReason(test) ??
    statedReason(test, checks) ??
    (checks.length === 0 ? loadsOnly(test, events) : undefined) ??
    structuralReason(linker, test, events) ??
    (onlyConstructs(linker, test, events, refused) ? 'it fails if the object cannot be built' : undefined) ??
    (mustFinish(test, events) ? 'the point is that its wait ends' : undefined) ??
    (mustNotThrow(linker, test, events, refused) ? 'its call returns nothing, and must not throw' : undefined) ??
    (mustNotRace(test, events) ? 'it runs code side by side, and fails on a race or a crash' : undefined) ??
    (passesAGuard(linker, test, events, refused) ? 'the code that it calls throws if it refuses the input' : undefined)
  );
}

/** Its last action is under an empty handler of every error, so it gets through whatever happens. */
function swallowsItsOutcome(events: readonly Event[]): boolean {
  const actions = statementsOf(events).filter(({ call }) => call?.target.kind !== 'external');
  const attempt = actions
    .at(-1)
    ?.place.attempts.find(({ handlers }) =>
      handlers.some(({ steps, types }) => steps.length === 0 && types.every((type) => CATCHES_ANY.test(type))),
    );
  // What only cleans up follows an action that is not guarded.
  return attempt !== undefined && actions.every(({ code }) => holds(attempt, code));
}

function mustNotRace({ name }: Runnable, events: readonly Event[]): boolean {
  const runsBeside = ({ meaning, place }: Event): boolean =>
    !meaning && !everyFrame(place, ({ how }) => how !== 'aside');
  return CONCURRENT.test(wordsOf(name)) && !claimsAnEffect(name) && events.some(runsBeside);
}

function markedReason({ marks }: Runnable): string | undefined {
  for (const { kind, text } of marks) {
    if (kind === 'may-not-check') return text ?? 'it is not meant to check an outcome';
    if (kind === 'expected-failure') return 'it is expected to fail';
  }
  return undefined;
}

function statedReason({ name, titles, comments, scope }: Runnable, checks: readonly Event[]): string | undefined {
  if (titles.slice(0, -1).some((title) => MEASURES.test(wordsOf(title)))) return 'it is a benchmark';
  // A one-liner is named by its code, and its group says what it is for.
  const own = titles.slice(/^$|\w[.(]\w/.test(name) ? -2 : -1);
  if (own.some(onlyHasToSurvive) || onlyAcceptsAGap(name)) return 'its title says that the point is to get through';
  // A comment does not take back what the title promises.
  if (claimsAnEffect(name)) return undefined;
  const prose = comments.map(({ start, end }) => scope.file.text.slice(start, end)).filter((text) => !CODE.test(text));
  const messages = checks
    .flatMap(({ call }) => call?.chain.links.flatMap(({ args }) => args ?? []) ?? [])
    .flatMap((given) => (given.kind === 'literal' ? String(given.value) : []));
  return [...prose, ...messages].some(onlyHasToSurvive) ? 'it says that the point is to get through' : undefined;
}

function structuralReason(linker: Linker, { scope }: Runnable, events: readonly Event[]): string | undefined {
  const { terms } = linker.sources.frontEnd(scope.file).traits;
  const measures = ({ call }: Event): boolean =>
    terms.some(({ kind, match, text }) => kind === 'performance' && !text && match.test(call?.path ?? ''));
  if (events.some(measures)) return 'it is a benchmark';
  const inSubtests = events.filter(({ place }) => place.frame?.how === 'subtest');
  if (inSubtests.length > 0 && inSubtests.every(({ meaning }) => meaning?.is === 'skip'))
    return 'its subtests only skip';
  const { uses, stores } = scanRoutine(linker, scope);
  const faults = [...uses, ...stores.map((store) => [store.code, store.uses] as const)].filter(([, found]) =>
    found.some((use) => 'answer' in use && use.answer === 'fault'),
  );
  const isUnguarded = ({ code, call, meaning, place }: Event): boolean =>
    !meaning &&
    (call?.target.kind !== 'external' || call.path.startsWith(`${SELF}.`)) &&
    isOwnFlow(place) &&
    faults.some(([fault]) => fault.end <= code.start);
  const catches = events.some(({ place }) => place.attempts.some(({ handlers }) => handlers.length > 0));
  return !catches && events.some(isUnguarded) ? 'it injects a fault, and fails if that gets out' : undefined;
}

function loadsOnly({ scope }: Runnable, events: readonly Event[]): string | undefined {
  const calls = events.flatMap(({ call }) => call?.hops.filter((hop) => hop.link.args) ?? []);
  const onlyTypes = calls.every(
    ({ target }) => target.kind === 'routine' && target.scopes.every((routine) => routine.steps.length === 0),
  );
  return onlyTypes || onlyDeclares(scope.steps, events) ? 'it may only have to compile or load' : undefined;
}

/** The steps end in a declaration, and the rest at most make its values. A subtest counts as its own steps do. */
function onlyDeclares(steps: readonly Code[], events: readonly Event[]): boolean {
  const declares = (step: Code): boolean => {
    if (isDeclaration(step)) return true;
    const inner = events.find(({ code }) => code === step);
    const isSubtest = inner?.meaning?.is === 'runs' && inner.meaning.how === 'subtest';
    return isSubtest && onlyDeclares(callbackOf(inner.call?.chain.links.at(-1))?.steps ?? [], events);
  };
  return (
    steps.length > 0 && steps.every((step) => declares(step) || (step.kind === 'binding' && step !== steps.at(-1)))
  );
}

/** A typed discard, or a type that is written out and never used. */
function isDeclaration(step: Code): boolean {
  if (step.kind === 'binding') return step.type !== undefined && step.names.length === 0;
  if (step.kind !== 'chain') return step.kind === 'type';
  const [last] = step.links.filter(({ args }) => args);
  return (
    last === step.links.at(-1) &&
    (step.head?.kind === 'type' || (last?.args?.some(({ kind }) => kind === 'type') ?? false))
  );
}

/** Whether something other than a test's own text checks for it. */
import type { Scope } from '../../languages/contract/names.js';
import type { Code } from '../../../model/code.js';
import type { Evidence } from '../../../model/tests.js';
import { wordsOf } from '../../../model/words.js';
import type { Hook, Runnable } from '../declarations/found.js';
import type { Linker } from '../linker.js';
import { checkMeaningOf } from './checks.js';
import { HelperSearch } from './helper-search.js';
import { type Frame, reaches, type Trace, traceOf } from './trace.js';

const MISHAP =
  '(throw|rais|crash|panic|error|err\\b|exception|fail|hang|block|deadlock|leak|explod|blow|break|abort|overflow|segfault|npe|race|complain|reject|die|loop|chok)';
const ONLY_SURVIVES = new RegExp(
  [
    `\\b(not|no|never|without|doesnt|doesnot|dont|wont|shouldnt|cant|cannot|nothing)( (?!(?:on|when|if|after|for|with|while|and|from|in) )\\w+){0,3} ${MISHAP}`,
    '\\b(compiles?|compilation|type ?checks?|smoke|survives?|gracefully|silently|safely|is safe|harmless|tolerates?)\\b',
    '\\b(no ?op|nop|npe|null pointer|stack ?overflow|swallows?|suppress(es)?|(ignores?|ignoring|handles?) (\\w+ )?(errors?|exceptions?))\\b',
    '\\b(data race|races?|racy|deadlocks?|stress|thread ?safe(ty)?|bench(mark)?s?|(would|used to|was|were) (throw|raise?|crash|panic|fail|hang)(n?ing)?|threw)\\b',
  ].join('|'),
);

const MEASURES = /\b(benchmarks?|baseline profile( generator)?)$/;

/** A base class that this many files share is the whole suite's, and its teardown is a guard. */
const SUITE_WIDE_FILES = 10;

export function evidenceFor(linker: Linker, test: Runnable, trace: Trace): Evidence {
  const { file } = test.scope;
  const { vocabulary, conventions } = linker.sources.frontEnd(file);
  const comments = test.comments.map(({ start, end }) => file.text.slice(start, end));
  if (test.marks.some((mark) => mark.kind === 'expectation')) return { answer: 'yes' };
  if (comments.some((comment) => vocabulary.checkingComment?.test(comment))) return { answer: 'yes' };

  const search = new HelperSearch(linker, test.scope);
  // Its own checks are judged apart.
  search.addTrace({ ...trace, events: trace.events.filter((event) => !checkMeaningOf(linker, event)) });
  search.addSteps(test.wrappers, test.scope.parent ?? test.scope);
  for (const value of test.inputs) search.addFunctionsIn(value, test.scope.parent ?? test.scope);
  for (const { teardown, scope } of conventions.fixturesOf?.(test.scope, linker.names) ?? []) {
    search.addSteps(teardown, scope);
  }
  for (const hook of test.hooks) {
    const { events } = traceOf(linker, hook.scope);
    if (hook.role === 'after-each') {
      const verifies = events.some((event) => checkMeaningOf(linker, event)?.style === 'verification');
      if (verifies || !isSuiteWide(linker, hook, test.scope)) search.addRoutine(hook.scope);
    } else if (hook.role !== 'after-all') {
      if (reaches(linker, hook.scope, (meaning) => meaning.is === 'check' && meaning.style === 'expectation'))
        return { answer: 'yes' };
      const later = events.filter(({ place, meaning }) => meaning?.is === 'check' && mayRunFor(place.frame, test));
      search.addTrace(
        { events: later, mentions: [], stores: [] },
        'a function that its set-up installs checks, if it is called',
      );
    }
  }
  const found = search.run();
  if (found.answer === 'yes') {
    const { owner } = test.scope;
    const isInTest = owner && found.through && owner.start <= found.through.start && found.through.end <= owner.end;
    return isInTest ? found : { answer: 'yes' };
  }
  const why = found.answer === 'no' ? reasonToCheckNothing(test, trace, comments) : undefined;
  return why ? { answer: 'unknown', why } : found;
}

/** Whether a title or a comment says that the point is not to crash. */
export function onlyHasToSurvive(text: string): boolean {
  return ONLY_SURVIVES.test(wordsOf(text));
}

/** A function that set-up hands to other code may run in any test. One that it only declares, in those that name it. */
function mayRunFor(frame: Frame | undefined, { scope }: Runnable): boolean {
  if (!frame || frame.how === 'inline') return false;
  const name = frame.parent ? undefined : frame.routine?.name;
  return !name || scope.file.text.slice(scope.owner?.start, scope.owner?.end).includes(name);
}

function isSuiteWide({ sources }: Linker, { scope }: Hook, test: Scope): boolean {
  const base = scope.parent?.owner?.name;
  if (!base || scope.file === test.file) return false;
  const users = sources.testFilesMentioning(base, test.file).length - 1;
  return users >= SUITE_WIDE_FILES || (users >= 2 && users * 2 >= sources.testSideFiles(test.file).length - 1);
}

function reasonToCheckNothing(test: Runnable, { events }: Trace, comments: string[]): string | undefined {
  for (const { kind, text } of test.marks) {
    if (kind === 'may-not-check') return text ?? 'it is not meant to check an outcome';
    if (kind === 'expected-failure') return 'it is expected to fail';
  }
  if (test.titles.slice(0, -1).some((title) => MEASURES.test(wordsOf(title)))) return 'it is a benchmark';
  // A one-liner is named by its code, and its group says what it is for.
  const titles = test.titles.slice(/^$|\w[.(]\w/.test(test.name) ? -2 : -1);
  if (titles.some(onlyHasToSurvive)) return 'its title says that the point is to get through';
  // Code that was commented out says nothing of the point.
  const prose = comments.filter((comment) => !/\w\(|[=;]/.test(comment));
  if (prose.some(onlyHasToSurvive)) {
    return 'a comment says that the point is to get through';
  }
  const calls = events.flatMap(({ call }) => call?.hops.filter((hop) => hop.link.args) ?? []);
  const onlyTypes = calls.every(
    ({ target }) => target.kind === 'routine' && target.scopes.every((routine) => routine.steps.length === 0),
  );
  const onlyDeclares = test.scope.steps.every(isDeclaration);
  return onlyTypes || onlyDeclares ? 'it may only have to compile or load' : undefined;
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

/** Whether something other than a test's own text checks for it. */
import { derivedQuery } from '../../languages/contract/derived.js';
import type { Scope } from '../../languages/contract/names.js';
import type { Evidence } from '../../../model/tests.js';
import type { Hook, Runnable } from '../declarations/found.js';
import type { Linker } from '../linker.js';
import { checkMeaningOf } from './checks.js';
import { reasonToCheckNothing } from './deliberate.js';
import { HelperSearch } from './helper-search.js';
import { type Frame, reaches, type Trace, traceOf } from './trace.js';

/** A base class that this many files share is the whole suite's, and its teardown is a guard. */
const SUITE_WIDE_FILES = 10;

export function evidenceFor(
  linker: Linker,
  test: Runnable,
  trace: Trace,
  refused: () => ReadonlySet<string>,
): Evidence {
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
  const why = found.answer === 'no' ? reasonToCheckNothing(linker, test, refused) : undefined;
  return why ? { answer: 'unknown', why, isDeliberate: true } : found;
}

/** A function that set-up hands to other code may run in any test. One that it only declares, in those that name it. */
function mayRunFor(frame: Frame | undefined, { scope }: Runnable): boolean {
  if (!frame || frame.how === 'inline') return false;
  const name = frame.parent ? undefined : frame.routine?.name;
  return !name || scope.file.text.slice(scope.owner?.start, scope.owner?.end).includes(name);
}

const isWidelyNamed = derivedQuery('is widely named', (repository, language, name) => {
  const sources = repository as Linker['sources'];
  const users = sources.testFilesMentioning(name, { language }).length - 1;
  return users >= SUITE_WIDE_FILES || (users >= 2 && !sources.hasTestSide(users * 2 + 2, { language }));
});

function isSuiteWide({ sources, names }: Linker, { scope }: Hook, test: Scope): boolean {
  const base = scope.parent;
  if (!base?.owner?.name || scope.file === test.file) return false;
  // A suite may inherit the base through classes in between, and never name it.
  const ancestors = test.parent?.owner?.kind === 'type' ? names.ancestry(test.parent).types : [];
  const heirs = ancestors.filter((type) => type.file !== test.file && names.ancestry(type).types.includes(base));
  return [base, ...heirs].some(({ owner }) => owner?.name && isWidelyNamed(sources, test.file.language, owner.name));
}

import type { Behaviour } from '../../model/tests.js';
import type { Runnable } from '../declarations/found.js';
import type { Linker } from '../linker.js';
import { mockingOf } from '../doubles/index.js';
import { checksIn } from '../flaws/index.js';
import { evidenceFor } from './evidence.js';
import { outputIn } from './output.js';
import { reaches, traceOf } from './trace.js';
import { waitsIn } from './waits.js';

type Condition = 'virtual-clock' | 'captures-output';

export function behaviourOf(linker: Linker, test: Runnable, withMocks: boolean): Behaviour {
  const trace = traceOf(linker, test.scope);
  const checks = checksIn(linker, test, trace);
  return {
    checks,
    checkedElsewhere: checks.some((check) => !check.flaw) ? { answer: 'no' } : evidenceFor(linker, test, trace),
    mocking: withMocks ? mockingOf(linker, test) : undefined,
    waits: waitsIn(linker, trace, () => holds(linker, test, 'virtual-clock')),
    output: outputIn(
      trace,
      () => holds(linker, test, 'captures-output'),
      linker.sources.frontEnd(test.scope.file).vocabulary.rejectsUnused ?? false,
    ),
  };
}

/** Whether the test, its marks or its set-up bring the condition about. */
function holds(linker: Linker, test: Runnable, condition: Condition): boolean {
  if (test.marks.some((mark) => mark.kind === condition)) return true;
  const { names, lexicon, sources } = linker;
  const around = test.scope.parent ?? test.scope;
  const wrapped = test.wrappers.some((chain) => lexicon.meaningOf(names.call(chain, around))?.is === condition);
  const fixtures = sources.frontEnd(test.scope.file).conventions.fixturesOf?.(test.scope, names) ?? [];
  const setUp = [...test.hooks.filter((hook) => hook.role.startsWith('before')), ...fixtures];
  return wrapped || [test, ...setUp].some(({ scope }) => reaches(linker, scope, ({ is }) => is === condition));
}

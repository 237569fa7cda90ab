import type { Scope } from '../../languages/contract/names.js';
import type { Behaviour } from '../../model/tests.js';
import type { Runnable } from '../declarations/found.js';
import type { Linker } from '../linker.js';
import { mockingOf } from '../doubles/index.js';
import { checksIn } from '../flaws/index.js';
import { evidenceFor } from './evidence.js';
import { outputIn } from './output.js';
import { reaches, traceOf } from './trace.js';
import { traitsOf } from './traits.js';
import { waitsIn } from './waits.js';

type Condition = 'virtual-clock' | 'captures-output';

/** `mocks` adds a test's doubles, and `traits` its traits. */
export type Detail = 'behaviour' | 'mocks' | 'traits';

export function behaviourOf(linker: Linker, test: Runnable, detail: Detail): Behaviour {
  const trace = traceOf(linker, test.scope);
  const checks = checksIn(linker, test, trace);
  return {
    checks,
    checkedElsewhere: checks.some((check) => !check.flaw) ? { answer: 'no' } : evidenceFor(linker, test, trace),
    mocking: detail === 'mocks' ? mockingOf(linker, test) : undefined,
    traits:
      detail === 'traits'
        ? traitsOf(linker, test, setUpOf(linker, test), holds(linker, test, 'virtual-clock'))
        : undefined,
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
  const { names, lexicon } = linker;
  const around = test.scope.parent ?? test.scope;
  const wrapped = test.wrappers.some((chain) => lexicon.meaningOf(names.call(chain, around))?.is === condition);
  const scopes = [test.scope, ...setUpOf(linker, test)];
  return wrapped || scopes.some((scope) => reaches(linker, scope, ({ is }) => is === condition));
}

function setUpOf({ names, sources }: Linker, test: Runnable): Scope[] {
  const fixtures = sources.frontEnd(test.scope.file).conventions.fixturesOf?.(test.scope, names) ?? [];
  return [...test.hooks.filter((hook) => hook.role.startsWith('before')), ...fixtures].map(({ scope }) => scope);
}

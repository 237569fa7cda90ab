import type { Scope } from '../../languages/contract/names.js';
import type { Behaviour, Evidence } from '../../../model/tests.js';
import type { Runnable } from '../declarations/found.js';
import type { Linker } from '../linker.js';
import { mockingsOf } from '../doubles/index.js';
import { checksIn } from '../flaws/index.js';
import { evidenceFor } from './evidence.js';
import { refusedCalls } from './accepted-input.js';
import { outputIn } from './output.js';
import { selfContainmentsOf } from './self-contained.js';
import { uncheckedSubtests } from './subtests.js';
import { reaches, traceOf } from './trace.js';
import { traitsOf } from './traits.js';
import { waitsIn } from './waits.js';

type Condition = 'virtual-clock' | 'captures-output';

/** `mocks` adds a test's doubles, and `traits` its traits. */
export type Detail = 'behaviour' | 'mocks' | 'traits';

/** Each step is taken for all the tests before the next, since the code of all steps does not fit a processor's cache. */
export function behavioursOf(linker: Linker, tests: readonly Runnable[], detail: Detail): Behaviour[] {
  const traces = tests.map(({ scope }) => traceOf(linker, scope));
  const checks = tests.map((test, index) => checksIn(linker, test, traces[index]!));
  let refused: Set<string> | undefined;
  const refusedInFile = (): Set<string> => (refused ??= refusedCalls(linker, tests));
  const evidence = tests.map((test, index): Evidence =>
    checks[index]!.some(({ flaw }) => !flaw)
      ? { answer: 'no' }
      : evidenceFor(linker, test, traces[index]!, refusedInFile),
  );
  const mockings = detail === 'mocks' ? mockingsOf(linker, tests) : undefined;
  const selfContainments = detail === 'traits' ? undefined : selfContainmentsOf(linker, tests, traces);
  return tests.map((test, index) => ({
    checks: checks[index]!,
    checkedElsewhere: evidence[index]!,
    mocking: mockings?.[index],
    selfContained: selfContainments?.[index],
    uncheckedSubtests: uncheckedSubtests(linker, test, traces[index]!, refusedInFile),
    traits:
      detail === 'traits'
        ? traitsOf(linker, test, setUpOf(linker, test), holds(linker, test, 'virtual-clock'))
        : undefined,
    waits: waitsIn(linker, test, traces[index]!, () => holds(linker, test, 'virtual-clock')),
    output: outputIn(
      linker,
      traces[index]!,
      () => holds(linker, test, 'captures-output'),
      checks[index]!.length > 0 || evidence[index]!.answer !== 'no',
    ),
  }));
}

/** Whether the test, its marks or its set-up bring the condition about. */
function holds(linker: Linker, test: Runnable, condition: Condition): boolean {
  if (test.marks.some((mark) => mark.kind === condition)) return true;
  const { names, termLookup } = linker;
  const around = test.scope.parent ?? test.scope;
  const wrapped = test.wrappers.some((chain) => termLookup.meaningOf(names.call(chain, around))?.is === condition);
  const scopes = [test.scope, ...setUpOf(linker, test)];
  return wrapped || scopes.some((scope) => reaches(linker, scope, ({ is }) => is === condition));
}

function setUpOf({ names, sources }: Linker, test: Runnable): Scope[] {
  const fixtures = sources.frontEnd(test.scope.file).conventions.fixturesOf?.(test.scope, names) ?? [];
  return [...test.hooks.filter((hook) => hook.role.startsWith('before')), ...fixtures].map(({ scope }) => scope);
}

/** The steps of a test's set-up, and those of its own body. */
import { type Kept, remembered } from '../../languages/contract/memo.js';
import type { Scope } from '../../languages/contract/names.js';
import { PerScope } from '../../languages/contract/per-scope.js';
import type { Code } from '../../../model/code.js';
import { traceOf, traceSteps } from '../behaviour/trace.js';
import type { Runnable } from '../declarations/found.js';
import type { Linker } from '../linker.js';
import { type Step, stepsOf, lazyValueAt, type DoubleScan, scanForDoubles } from './steps.js';
import type { DoubleSteps } from './live.js';
import { installs, usesOf } from './uses.js';

/** What one hook, fixture or enclosing scope does. Tests share these. */
export interface SetUp extends DoubleSteps {
  steps: readonly Step[];
  installsAny: boolean;
}

const EMPTY: SetUp = { steps: [], doubleSteps: [], sequences: new WeakMap(), installsAny: false };

/** Whether the code is what a check looks at. */
export function isFirstOperand(check: Code, code: Code): boolean {
  return check.kind === 'chain' && check.links.find(({ args }) => args?.length)?.args?.includes(code) === true;
}

const ofRoutines = new PerScope<Kept<SetUp>>();
const ofSurroundings = new PerScope<Kept<SetUp>>();

export function setUpsOf(linker: Linker, test: Runnable): SetUp[] {
  const { file, parent, owner } = test.scope;
  const setUps = parent ? [surroundingsOf(linker, parent)] : [];
  for (const { role, scope } of test.hooks) if (role.startsWith('before')) setUps.push(setUpOfRoutine(linker, scope));
  const fixtures = linker.sources.frontEnd(file).conventions.fixturesOf?.(test.scope, linker.names) ?? [];
  for (const { scope } of fixtures) setUps.push(setUpOfRoutine(linker, scope));
  const decorators = test.wrappers.filter((wrapper) => wrapper.end < (owner?.end ?? 0));
  if (parent && decorators.length > 0) {
    setUps.push(setUpFrom(stepsOf(linker, scanForDoubles(linker, traceSteps(linker, decorators, parent), parent))));
  }
  return setUps;
}

export function scanRoutine(linker: Linker, routine: Scope): DoubleScan {
  return scanForDoubles(linker, traceOf(linker, routine), routine);
}

/** What happens in the test itself. */
export function stepsOfTest(linker: Linker, test: Scope, scan: DoubleScan): readonly Step[] {
  const steps = stepsOf(linker, scan);
  return scan.hasLazyValues ? withLazyValues(linker, steps, new Set([test])) : steps;
}

function setUpFrom(steps: readonly Step[]): SetUp {
  const doubleSteps = steps.filter(hasUses).map((step) => ({ step, installed: undefined }));
  return { steps, doubleSteps, sequences: new WeakMap(), installsAny: steps.some(({ uses }) => uses.some(installs)) };
}

function hasUses({ uses }: Step): boolean {
  return uses.length > 0;
}

function setUpOfRoutine(linker: Linker, routine: Scope): SetUp {
  return remembered(ofRoutines, routine, () => setUpFrom(stepsOf(linker, scanRoutine(linker, routine))));
}

/** What a group or a class and all around it do outside their tests and hooks: module mocks, fields, class decorators. */
function surroundingsOf(linker: Linker, scope: Scope): SetUp {
  return remembered(ofSurroundings, scope, () => {
    const outer = scope.parent ? surroundingsOf(linker, scope.parent) : EMPTY;
    const own = setUpFrom(surroundingSteps(linker, scope));
    if (own.steps.length === 0) return outer;
    return {
      steps: outer.steps.concat(own.steps),
      doubleSteps: outer.doubleSteps.concat(own.doubleSteps),
      sequences: new WeakMap(),
      installsAny: outer.installsAny || own.installsAny,
    };
  });
}

function surroundingSteps(linker: Linker, scope: Scope): Step[] {
  const statements: Code[] = scope.owner?.kind === 'type' ? scope.owner.annotations.slice() : [];
  for (const statement of scope.steps) if (isSetUp(linker, statement, scope)) statements.push(statement);
  if (statements.length === 0) return [];
  const { events, uses, stores } = scanForDoubles(linker, traceSteps(linker, statements, scope), scope);
  if (uses.size === 0 && stores.length === 0) return [];
  const direct = events.filter(({ place }) => place.frame?.how !== 'stored');
  return stepsOf(linker, { events: direct, uses, stores }).filter(hasUses);
}

function isSetUp(linker: Linker, statement: Code, scope: Scope): boolean {
  if (statement.kind === 'chain') return usesOf(linker, linker.names.call(statement, scope)).length > 0;
  return statement.kind === 'binding'
    ? statement.names.length > 0 && statement.value?.kind !== 'routine'
    : statement.kind === 'assignment';
}

function withLazyValues(linker: Linker, steps: readonly Step[], seen: Set<Scope>): Step[] {
  return steps.flatMap((step) => {
    const routine = step.event && lazyValueAt(step.event);
    if (!routine) return [step];
    const second = step.event?.call?.hops[1];
    const inner = seen.has(routine)
      ? []
      : withLazyValues(linker, setUpOfRoutine(linker, routine).steps, seen.add(routine));
    const isChecked = steps.some((check) => check.isCheck && isFirstOperand(check.code, step.code));
    const arranges = second !== undefined || (step.event?.use === 'used' && !isChecked);
    const named = inner.map((one) => ({ ...one, namedAt: step.code, isArranging: arranges || one.isArranging }));
    return second ? [...named, step] : named;
  });
}

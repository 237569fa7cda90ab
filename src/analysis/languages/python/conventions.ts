import type { Routine, TypeDefinition } from '../../../model/code.js';
import type { Conventions, Declaration, Role, Site } from '../contract/conventions.js';
import type { Resolver, Scope, Target } from '../contract/names.js';
import { type Runner, runnerOfClass, runnerOfRoutine } from './collection.js';
import { fixtureDecorator, fixturesAround, fixtureValue, teardownOf } from './fixtures.js';
import { bodyMarks, decoratorMarks, fileMarks, fixtureMarks } from './marks.js';
import { uncollectedRoutine } from './uncollected.js';

const CLASS_HOOKS: [RegExp, Role][] = [
  [/^(?:setUp|asyncSetUp|setup_method|setup)$/, 'before-each'],
  [/^(?:tearDown|asyncTearDown|teardown_method|teardown)$/, 'after-each'],
  [/^(?:setUpClass|setUpTestData|setup_class)$/, 'before-all'],
  [/^(?:tearDownClass|teardown_class)$/, 'after-all'],
];

const MODULE_HOOKS: [RegExp, Role][] = [
  [/^setup_function$/, 'before-each'],
  [/^teardown_function$/, 'after-each'],
  [/^(?:setUpModule|setup_module)$/, 'before-all'],
  [/^(?:tearDownModule|teardown_module)$/, 'after-all'],
];

function ofType(type: TypeDefinition, { scope, resolver }: Site): Declaration | undefined {
  const inside = scope.enter(type);
  const framework = runnerOfClass(inside, resolver);
  if (!framework) return undefined;
  const marks = [...decoratorMarks(inside, resolver), ...bodyMarks(inside, resolver)];
  return { role: 'suite', name: type.name, nameStart: type.nameStart, marks, framework };
}

function ofRoutine(routine: Routine, { scope, resolver }: Site): Declaration | undefined {
  const { name, nameStart } = routine;
  if (name === undefined || scope.owner?.kind === 'routine') return undefined;
  const inside = scope.enter(routine);
  if (fixtureDecorator(inside, resolver)) return undefined;
  const hook = (scope.owner ? CLASS_HOOKS : MODULE_HOOKS).find(([pattern]) => pattern.test(name));
  if (hook) return { role: hook[1], name, nameStart, marks: [] };
  const framework: Runner | undefined = runnerOfRoutine(routine, scope, resolver);
  if (!framework) return undefined;
  const at = { start: nameStart, end: nameStart + name.length };
  const marks = [...decoratorMarks(inside, resolver), ...fixtureMarks(inside, at, resolver)];
  return { role: 'test', name, nameStart, marks, framework };
}

/** pytest fills the parameters of tests and fixtures only. */
export function injected(parameter: string, routine: Scope, resolver: Resolver): Target | undefined {
  const { owner, parent } = routine;
  if (owner?.kind !== 'routine' || !parent) return undefined;
  const filled = fixtureDecorator(routine, resolver) ?? runnerOfRoutine(owner, parent, resolver) === 'pytest';
  return filled ? fixtureValue(parameter, routine, resolver) : undefined;
}

export const conventions: Conventions = {
  fileMarks,
  ofType,
  ofRoutine,
  uncollectedRoutine,
  fixturesOf: (test, resolver) =>
    [...fixturesAround(test, resolver).scopes].map((scope) => ({ scope, teardown: teardownOf(scope, resolver) })),
  replacedByName: () => true,
};

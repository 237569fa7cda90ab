/** The test classes and methods of Minitest and test-unit. */
import type { Code, Routine, TypeDefinition } from '../../../model/code.js';
import type { Mark } from '../../../model/tests.js';
import { walk } from '../../../model/traverse.js';
import type { Declaration, Role, Site } from '../contract/conventions.js';
import type { CodeFile, Resolver, Scope } from '../contract/names.js';
import { PerScope } from '../contract/per-scope.js';
import { mark } from '../contract/terms.js';
import { focusOn } from './metadata.js';
import { enclosingCallName, GROUP, indexOf, macrosIn, type Placed, scopesAround } from './outline.js';
import { runnerAt } from './runner.js';

const HOOKS = new Map<string, Role>([
  ['setup', 'before-each'],
  ['before_setup', 'before-each'],
  ['after_setup', 'before-each'],
  ['teardown', 'after-each'],
  ['before_teardown', 'after-each'],
  ['after_teardown', 'after-each'],
  ['cleanup', 'after-each'],
  ['startup', 'before-all'],
  ['shutdown', 'after-all'],
]);

function declaresTests(type: Scope): boolean {
  return (
    type.steps.some((step) => step.kind === 'routine' && step.name?.startsWith('test_')) ||
    macrosIn(type).some(({ link }) => link.name === 'test')
  );
}

function baseNames(type: Scope, resolver: Resolver): string[] {
  const parts = resolver.ancestry(type).types.flatMap(({ owner }) => (owner?.kind === 'type' ? [owner] : []));
  const parents = parts.flatMap(({ bases, modifiers }) => (modifiers.includes('subclass') ? bases.slice(-1) : []));
  return parents.map(({ links }) => links[0]?.name ?? '');
}

export function holdsTests(type: Scope, resolver: Resolver): boolean {
  const { name = '', modifiers = [] } = type.owner ?? {};
  // A module's tests run in each class that includes it, and are counted once.
  if (modifiers.includes('module')) return runnerAt(type) === 'minitest' && declaresTests(type);
  const bases = baseNames(type, resolver);
  if (bases.some((base) => /(?:Test|Spec|Case)$|(?:^|::)Test\w*$/.test(base))) return true;
  const lastName = name.replace(/^.*::/, '');
  if (!/Test$|^Test[A-Z_]/.test(lastName) || !declaresTests(type)) return false;
  // A class with no base runs only if it reopens one of another file.
  return bases.length > 0 || resolver.repository.filesDeclaring(lastName, type.file).length > 1;
}

function layerTags(type: TypeDefinition, bases: readonly string[]): Mark[] {
  const at = { start: type.nameStart, end: type.nameStart };
  if (bases.some((base) => base.endsWith('SystemTestCase'))) return [mark(at, 'tag', 'system')];
  return bases.includes('ActionDispatch::IntegrationTest') ? [mark(at, 'tag', 'integration')] : [];
}

export function classDeclaration(type: TypeDefinition, { scope, resolver }: Site): Declaration | undefined {
  const inside = scope.enter(type);
  if (!holdsTests(inside, resolver)) return undefined;
  const marks = layerTags(type, baseNames(inside, resolver));
  return { role: 'suite', name: type.name, nameStart: type.nameStart, marks };
}

/** A stand-in that takes in the assertions checks whenever the code under test calls it. */
export function assertingFakes(file: CodeFile): Mark[] {
  if (!/\b(?:include|extend)\b.*(?:Assertions|Matchers)/.test(file.text)) return [];
  const isFake = ({ code }: Placed<Code>): boolean =>
    code.kind === 'type' &&
    code.modifiers.includes('class') &&
    !/Test|Spec/.test(code.name) &&
    code.bases.some(({ links }) => /::Assertions$|^RSpec::Matchers$/.test(links[0]?.name ?? ''));
  const fake = [...indexOf(file).constants.values()].flat().find(isFake);
  return fake ? [mark(fake.code, 'may-not-check', `the methods of ${fake.name} check, if they are called`)] : [];
}

/** Whether the type is written inside the innermost suite, and so is not one of its ancestors. */
function isWithin(type: Scope, suites: Site['suites']): boolean {
  const { nameStart, name } = suites.at(-1) ?? {};
  return scopesAround(type).some(({ owner }) => owner && owner.name === name && owner.nameStart === nameStart);
}

function isCollected({ name, modifiers, parameters }: Routine, scope: Scope): boolean {
  if (!name?.startsWith('test_') || modifiers.includes('private') || modifiers.includes('static')) return false;
  // Only test-unit's `data` passes an argument to a test.
  return parameters.every(({ fallback }) => fallback) || macrosIn(scope).some(({ link }) => link.name === 'data');
}

const calls = new PerScope<Set<string>>();

/** The names that code in the scope calls with no receiver. */
function calledNames(scope: Scope): Set<string> {
  const known = calls.get(scope);
  if (known) return known;
  const names = new Set<string>();
  for (const step of scope.steps) {
    walk(step, (code) => {
      if (code.kind === 'chain' && !code.head && code.links[0]?.args) names.add(code.links[0].name);
    });
  }
  calls.set(scope, names);
  return names;
}

export function methodDeclaration(routine: Routine, { scope, suites, resolver }: Site): Declaration | undefined {
  const { name = '', nameStart } = routine;
  const hook = HOOKS.get(name);
  if (suites.length === 0 || (!hook && !isCollected(routine, scope))) return undefined;
  const belongs =
    scope.owner?.kind === 'type'
      ? holdsTests(scope, resolver) || (hook && !isWithin(scope, suites))
      : runnerAt(scope) === 'minitest' && GROUP.test(enclosingCallName(scope) ?? '');
  if (!belongs) return undefined;
  const marks = focusOn(routine, scope);
  if (!hook && calledNames(scope).has(name)) {
    marks.push(mark({ start: nameStart, end: nameStart }, 'may-not-check', 'other tests call it as a helper'));
  }
  return { role: hook ?? 'test', name, nameStart, marks, framework: 'minitest' };
}

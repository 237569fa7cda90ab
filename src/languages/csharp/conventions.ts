/** The tests, classes and hooks of xUnit, NUnit and MSTest. */
import type { Code, Routine, TypeDefinition } from '../../model/code.js';
import type { Mark } from '../../model/tests.js';
import { positional } from '../../model/traverse.js';
import type { Conventions, Declaration, Role, Site } from '../contract/conventions.js';
import type { Scope } from '../contract/names.js';
import { mark } from '../contract/terms.js';
import { type Attribute, isA, marksOf, option, readAttributes } from './attributes.js';
import { type Runner, runnerOf } from './runner.js';

const HOOK_ATTRIBUTES: [RegExp, Role][] = [
  [/^(?:SetUp|TestInitialize)$/, 'before-each'],
  [/^(?:TearDown|TestCleanup)$/, 'after-each'],
  [/^(?:OneTimeSetUp|TestFixtureSetUp|ClassInitialize)$/, 'before-all'],
  [/^(?:OneTimeTearDown|TestFixtureTearDown|ClassCleanup)$/, 'after-all'],
];

/** FsCheck's. NUnit's own `Property` takes a name and a value. */
function isProperty(attribute: Attribute): boolean {
  return attribute.names.at(-1) === 'Property' && positional(attribute.chain.links.at(-1)).length === 0;
}

/** The runner whose test the attribute makes. */
function collectorOf(attribute: Attribute, { scope }: Site): Runner | undefined {
  // A project's attribute is what it derives from. A library's is known by the end of its name: `WpfFact`.
  const names = attribute.types.length > 0 ? attribute.names.slice(attribute.types.length + 1) : attribute.names;
  const has = (pattern: RegExp): boolean => names.some((name) => pattern.test(name));
  if (has(/TestMethod$/)) return 'mstest';
  if (has(/^(?:Test|TestCase|TestCaseSource|ITestBuilder|ISimpleTestBuilder|AvaloniaTest|UnityTest)$/)) return 'nunit';
  if (has(/^Theory$/) || isProperty(attribute)) return runnerOf(scope.file) === 'nunit' ? 'nunit' : 'xunit';
  return has(/(?:Fact|Theory)(?:$|[A-Z])/) ? 'xunit' : undefined;
}

function hasTestClassAttribute(type: Scope, site: Site): boolean {
  const { owner, parent } = type;
  if (owner?.kind !== 'type' || !parent) return false;
  return readAttributes(owner.annotations, { ...site, scope: parent }).some((found) => isA(found, /TestClass/));
}

/** xUnit looks into public classes only. NUnit and MSTest want public methods, and MSTest a marked class. */
function isCollected(routine: Routine, runner: Runner, site: Site): boolean {
  const { scope, resolver } = site;
  const type = scope.owner;
  if (type?.kind !== 'type' || !routine.steps) return false;
  const isOpen = type.modifiers.includes('partial') || type.modifiers.includes('abstract');
  if (runner === 'xunit') return isOpen || type.modifiers.includes('public');
  if (!routine.modifiers.includes('public') && !routine.modifiers.includes('internal')) return false;
  if (runner === 'nunit' || isOpen || resolver.ancestry(scope).types.some((one) => hasTestClassAttribute(one, site)))
    return true;
  const derives = new RegExp(String.raw`:\s*(?:[\w.]+\.)?${type.name}\b`);
  const { repository } = resolver;
  return repository
    .testFilesMentioning(type.name, scope.file)
    .some((path) => derives.test(repository.text(path) ?? ''));
}

/** The runner compares what a test returns, or expects an exception. */
function expectationsOf(routine: Routine, attributes: readonly Attribute[], { scope }: Site): Mark[] {
  const signature = scope.file.text.slice(attributes.at(-1)?.chain.end, routine.nameStart);
  const returnsValue = !/\b(?:void|Task|ValueTask|IEnumerator)\s+$/.test(signature);
  const expects = (attribute: Attribute): boolean =>
    isA(attribute, /^(?:\w*ExpectedException\w*|MaxTime)$/) ||
    ['ExpectedResult', 'ExpectedException'].some((label) => option(attribute, label)) ||
    (returnsValue && (isProperty(attribute) || isA(attribute, /^TestCase(?:Source)?$/)));
  return attributes.filter(expects).map(({ chain }) => mark(chain, 'expectation'));
}

/** Whether the method is the innermost suite's own or inherited, and not one of a helper class inside it. */
function belongsToSuite({ scope, suites, resolver }: Site): boolean {
  const suite = suites.at(-1);
  if (!suite || suite.name === scope.owner?.name || !scope.parent?.owner) return suite !== undefined;
  const type = resolver.lookup(suite.name, scope);
  return type?.kind === 'type' && resolver.ancestry(type.scope).types.includes(scope);
}

function hookRole(routine: Routine, attributes: readonly Attribute[], { scope }: Site): Role | undefined {
  const marked = HOOK_ATTRIBUTES.find(([pattern]) => attributes.some((attribute) => isA(attribute, pattern)));
  if (marked) return marked[1];
  // NUnit makes one instance for all the tests of a class.
  const isShared = runnerOf(scope.file) === 'nunit' || routine.modifiers.includes('static');
  if (routine.modifiers.includes('constructor') || routine.name === 'InitializeAsync')
    return isShared ? 'before-all' : 'before-each';
  if (routine.name === 'Dispose' || routine.name === 'DisposeAsync') return isShared ? 'after-all' : 'after-each';
  return undefined;
}

function ofRoutine(routine: Routine, site: Site): Declaration | undefined {
  const { name = '', nameStart } = routine;
  const attributes = readAttributes(routine.annotations, site);
  const framework = attributes.map((attribute) => collectorOf(attribute, site)).find(Boolean);
  if (!framework) {
    const role = hookRole(routine, attributes, site);
    return role && belongsToSuite(site) ? { role, name, nameStart, marks: [] } : undefined;
  }
  if (!isCollected(routine, framework, site)) return undefined;
  const marks = [...marksOf(attributes, nameStart, site), ...expectationsOf(routine, attributes, site)];
  return { role: 'test', name, nameStart, marks, framework };
}

function holdsTests(steps: readonly Code[], site: Site): boolean {
  return steps.some((step) => {
    if (step.kind === 'block') return holdsTests(step.arms.flat(), site);
    if (step.kind === 'type') return holdsTests(step.steps, { ...site, scope: site.scope.enter(step) });
    return step.kind === 'routine' && readAttributes(step.annotations, site).some((found) => collectorOf(found, site));
  });
}

function ofType(type: TypeDefinition, site: Site): Declaration | undefined {
  if (!holdsTests([type], site)) return undefined;
  const { name, nameStart } = type;
  return { role: 'suite', name, nameStart, marks: marksOf(readAttributes(type.annotations, site), nameStart, site) };
}

export const conventions: Conventions = { ofType, ofRoutine };

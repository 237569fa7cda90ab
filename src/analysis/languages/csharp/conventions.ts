/** The tests, classes and hooks of xUnit, NUnit, MSTest and TUnit. */
import type { Code, Routine, TypeDefinition } from '../../../model/code.js';
import type { Mark, Omission } from '../../../model/tests.js';
import { positional } from '../../../model/traverse.js';
import type { Conventions, Declaration, Role, Site } from '../contract/conventions.js';
import type { Scope } from '../contract/names.js';
import { isOrphan, looksChecked } from '../contract/orphans.js';
import { mark } from '../contract/terms.js';
import { type Attribute, isA, marksOf, option, readAttributes } from './attributes.js';
import { type Runner, runnerOf } from './runner.js';

const HOOK_ATTRIBUTES: [RegExp, Role][] = [
  [/^(?:SetUp|TestInitialize|Before)$/, 'before-each'],
  [/^(?:TearDown|TestCleanup|After)$/, 'after-each'],
  [/^(?:OneTimeSetUp|TestFixtureSetUp|ClassInitialize)$/, 'before-all'],
  [/^(?:OneTimeTearDown|TestFixtureTearDown|ClassCleanup)$/, 'after-all'],
];

/** Attributes that go with a test attribute, and make no test. */
const TEST_OPTION =
  /^(?:(?:Inline|Member|Class|Dynamic)Data|DataRow|Arguments|Trait|(?:Test)?Category|Description|Timeout)$/;
/** Helpers, and what a library calls through an interface. */
const NO_TEST_NAME = /^(?:Assert|Verify|Dispose|Initialize|Set[uU]p|TearDown|Clean[uU]p|On[A-Z])/;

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
  if (has(/^(?:Test|TestCase|TestCaseSource|ITestBuilder|ISimpleTestBuilder|AvaloniaTest|UnityTest)$/))
    return runnerOf(scope.file) === 'tunit' ? 'tunit' : 'nunit';
  if (has(/^Theory$/) || isProperty(attribute)) return runnerOf(scope.file) === 'nunit' ? 'nunit' : 'xunit';
  return has(/(?:Fact|Theory)(?:$|[A-Z])/) ? 'xunit' : undefined;
}

function hasTestClassAttribute(type: Scope, site: Site): boolean {
  const { owner, parent } = type;
  if (owner?.kind !== 'type' || !parent) return false;
  return readAttributes(owner.annotations, { ...site, scope: parent }).some((found) => isA(found, /TestClass/));
}

/** xUnit takes both of these. */
function refusedSignature({ modifiers, nameStart }: Routine, runner: Runner, { scope }: Site): Omission | undefined {
  if (runner === 'mstest' && modifiers.includes('static'))
    return { why: 'MSTest passes over a static method', fix: 'Make it an instance method.' };
  const isVoid = /\bvoid\s+$/.test(scope.file.text.slice(Math.max(0, nameStart - 20), nameStart));
  return runner !== 'xunit' && isVoid && modifiers.includes('async')
    ? { why: 'its runner does not run an `async void` method', fix: 'Return `Task`.' }
    : undefined;
}

/** xUnit looks into public classes only. NUnit and MSTest want public methods, and MSTest a marked class. */
function isCollected(routine: Routine, runner: Runner, site: Site): boolean {
  const { scope, resolver } = site;
  const type = scope.owner;
  if (type?.kind !== 'type' || !routine.steps || refusedSignature(routine, runner, site)) return false;
  const isOpen = type.modifiers.includes('partial') || type.modifiers.includes('abstract');
  if (runner === 'xunit') return isOpen || type.modifiers.includes('public');
  if (!routine.modifiers.includes('public') && !routine.modifiers.includes('internal')) return false;
  if (runner !== 'mstest' || isOpen || resolver.ancestry(scope).types.some((one) => hasTestClassAttribute(one, site)))
    return true;
  const derives = new RegExp(String.raw`:\s*(?:[\w.]+\.)?${type.name}\b`);
  const { repository } = resolver;
  return repository.testFilesMentioning(type.name, scope.file).some((path) => repository.matches(path, derives));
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

/** Why a method with this runner's attribute is passed over. */
function hiddenTest({ modifiers }: Routine, runner: Runner): Omission {
  if (runner === 'xunit') return { why: 'xUnit looks only into public classes', fix: 'Make its class public.' };
  if (!modifiers.includes('public') && !modifiers.includes('internal'))
    return { why: 'it is not public', fix: 'Make it public.' };
  return { why: 'its class has no `[TestClass]`', fix: 'Put `[TestClass]` on its class.' };
}

function lacksAttribute(routine: Routine, attributes: readonly Attribute[], site: Site): boolean {
  const { name = '', modifiers, parameters, returnType } = routine;
  if (!modifiers.includes('public') || modifiers.some((word) => word !== 'public' && word !== 'async')) return false;
  if (site.suites.at(-1)?.name !== site.scope.owner?.name || NO_TEST_NAME.test(name)) return false;
  if (returnType && !/^(?:Value)?Task$/.test(returnType)) return false;
  if (!attributes.every((attribute) => isA(attribute, TEST_OPTION))) return false;
  if (parameters.length > 0 && attributes.length === 0) return false;
  return looksChecked(routine) && isOrphan(routine, site);
}

function uncollectedRoutine(routine: Routine, site: Site): Omission | undefined {
  const { owner, parent, file } = site.scope;
  if (owner?.kind !== 'type' || !routine.steps) return undefined;
  const attributes = readAttributes(routine.annotations, site);
  const runner = attributes.map((attribute) => collectorOf(attribute, site)).find(Boolean);
  // A nested class may be a sample that a test gives to a runner or to reflection.
  if (runner)
    return {
      ...(refusedSignature(routine, runner, site) ?? hiddenTest(routine, runner)),
      unsure: parent?.owner?.kind === 'type',
    };
  if (!lacksAttribute(routine, attributes, site)) return undefined;
  const wanted = {
    xunit: attributes.length > 0 && routine.parameters.length > 0 ? 'Theory' : 'Fact',
    nunit: 'Test',
    tunit: 'Test',
    mstest: 'TestMethod',
  };
  return {
    why: 'it has no test attribute, and nothing calls it',
    fix: `Put \`[${wanted[runnerOf(file) ?? 'xunit']}]\` on it.`,
  };
}

export const conventions: Conventions = { ofType, ofRoutine, uncollectedRoutine };

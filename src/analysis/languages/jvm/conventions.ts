/** How JUnit 3, 4 and 5, TestNG and kotlin.test find their tests. */
import escapeRegExp from 'escape-string-regexp';
import type { Code, Routine, TypeDefinition } from '../../../model/code.js';
import type { Mark, Omission } from '../../../model/tests.js';
import { contains } from '../../../model/traverse.js';
import type { Conventions, Declaration, Role, Site } from '../contract/conventions.js';
import type { Resolver, Scope } from '../contract/names.js';
import { mark } from '../contract/terms.js';
import { type Annotation, annotationsOf, displayNameIn, marksOf } from './annotations.js';
import { frameworkOf } from './frameworks.js';
import { returnsAValue, returnsNothing } from './results.js';

const TEST =
  /^(?:Test|ParameterizedTest|RepeatedTest|TestFactory|TestTemplate|Theory|RetryingTest|CartesianTest|RepeatedIfExceptionsTest|FuzzTest|ArchTest)$/;
const PROPERTY = /^(?:Property|Example)$/;
const PROPERTY_LIBRARY = /^(?:net\.jqwik|com\.pholser\.junit\.quickcheck)\b/;
const HOOKS: [RegExp, Role][] = [
  [/^Before(?:Each|Method|Test|Try|Property)?$/, 'before-each'],
  [/^After(?:Each|Method|Test|Try|Property)?$/, 'after-each'],
  [/^Before(?:All|Class|Suite|Groups|Container)$/, 'before-all'],
  [/^After(?:All|Class|Suite|Groups|Container)$/, 'after-all'],
];
/** JUnit 3's base class, and those that libraries derive from it. */
const TEST_CASE = /Test(?:Case\d?|Support)$/;
const CAPTURE = /(?:^|\.)(?:CapturedOutput|OutputCapture(?:Rule)?|System(?:Out|Err)(?:Rule)?|Std(?:Out|Err))$/;

interface Runner {
  framework: string | undefined;
  /** The annotation that makes it a test, if any does. */
  by?: Annotation;
}

export function has({ modifiers }: Routine | TypeDefinition, ...wanted: string[]): boolean {
  return wanted.some((modifier) => modifiers.includes(modifier));
}

function annotationsAt({ owner, parent }: Scope, resolver: Resolver): Annotation[] {
  return owner && parent ? annotationsOf(owner.annotations, parent, resolver) : [];
}

function isTestAnnotation({ name, isOwn, call }: Annotation): boolean {
  if (isOwn) return false;
  if (!PROPERTY.test(name)) return TEST.test(name);
  return call.scope.file.imports.some(({ module }) => PROPERTY_LIBRARY.test(module));
}

function annotatedRunner(annotations: readonly Annotation[]): Runner | undefined {
  const by = annotations.find(isTestAnnotation);
  return by && { by, framework: frameworkOf(by.call.path, by.call.scope.file) };
}

function isPublic(routine: Routine, type: Scope): boolean {
  return type.file.language === 'java' ? has(routine, 'public') : !has(routine, 'private', 'protected', 'internal');
}

function extendsTestCase(type: Scope, resolver: Resolver): boolean {
  const { types, external } = resolver.ancestry(type);
  const hasOtherRunner = (part: Scope): boolean => annotationsAt(part, resolver).some(({ name }) => name === 'RunWith');
  return external.some((base) => TEST_CASE.test(base.replace('()', ''))) && !types.some(hasOtherRunner);
}

/** A method with no test annotation of its own may be a test by its name, its class or the method that it overrides. */
function impliedRunner(routine: Routine, type: Scope, resolver: Resolver): Runner | undefined {
  if (!isPublic(routine, type) || has(routine, 'static', 'constructor') || !returnsNothing(routine)) return undefined;
  if (routine.name?.startsWith('test') && routine.parameters.length === 0 && extendsTestCase(type, resolver)) {
    return { framework: 'junit4' };
  }
  const { types } = resolver.ancestry(type);
  const ofClass = annotatedRunner(types.flatMap((part) => annotationsAt(part, resolver)));
  if (ofClass?.framework === 'testng') return ofClass;
  const overridden = types.slice(1).flatMap((base) =>
    base
      .declarations(routine.name ?? '')
      .filter(
        (code): code is Routine => code.kind === 'routine' && code.parameters.length === routine.parameters.length,
      )
      .flatMap((code) => annotationsOf(code.annotations, base, resolver)),
  );
  const inherited = annotatedRunner(overridden);
  return inherited?.framework === 'junit5' ? undefined : inherited;
}

/** Whether some class, here or in another test file, extends this one. */
function isExtended({ owner, file }: Scope, { repository }: Resolver): boolean {
  const name = owner?.name && escapeRegExp(owner.name);
  if (!name) return false;
  const pattern = new RegExp(`\\bextends\\s+(?:\\w+\\.)*${name}\\b|:\\s*${name}(?:<.*>)?\\(`);
  if (pattern.test(file.text)) return true;
  return repository.testFilesMentioning(name, file).some((path) => repository.matches(path, pattern));
}

/** A static class that the tests around it hand to a runner is their input, and may be wrong on purpose. */
function isSample({ owner, parent }: Scope): boolean {
  if (!owner || !parent?.owner || !has(owner, 'static')) return false;
  const isClassLiteral = (code: Code): boolean =>
    code.kind === 'chain' && code.links.at(-1)?.name === 'class' && code.links.at(-2)?.name === owner.name;
  return parent.steps.some(
    (step) => step.kind === 'routine' && step.name !== 'suite' && contains(step, isClassLiteral),
  );
}

/** Why JUnit passes over a method that is annotated as a test. */
function passedOver(
  routine: Routine,
  { framework, by }: Runner,
  type: Scope,
  resolver: Resolver,
): Omission | undefined {
  if (!by || !/Test$|^Test/.test(by.name) || by.name === 'ArchTest') return undefined;
  if (framework === 'junit4' && !routine.name?.startsWith('test') && runsAsJunit3(type, resolver)) {
    return {
      why: 'its class extends `TestCase`, so JUnit goes by the prefix `test` and ignores `@Test`',
      fix: 'Stop extending `TestCase`, or start its name with `test`.',
    };
  }
  if (framework === 'junit4') return refusedByJunit4(routine, type, resolver);
  if (framework !== 'junit5') return undefined;
  const word = ['private', 'static'].find((modifier) => has(routine, modifier));
  if (word)
    return { why: `JUnit 5 passes over a ${word} method`, fix: `Make it an instance method that is not private.` };
  if (by.name !== 'TestFactory' && returnsAValue(routine, type, resolver)) {
    const fix = routine.returnsLast ? 'Give it a block body in place of `=`.' : 'Return nothing.';
    return { why: 'JUnit 5 passes over a method that returns a value', fix };
  }
  if (!type.owner || has(type.owner, 'abstract', 'interface')) return undefined;
  if (!has(type.owner, 'inner')) return excludedBySurefire(type, resolver);
  const annotations = resolver.ancestry(type).types.flatMap((part) => annotationsAt(part, resolver));
  if (annotations.some(({ name }) => name === 'Nested') || isExtended(type, resolver)) return undefined;
  return { why: `the inner class \`${type.owner.name}\` has no \`@Nested\``, fix: 'Add `@Nested` to the class.' };
}

/** JUnit 5 reaches a static nested class only where the build tool, a suite or an heir names it. */
function excludedBySurefire(type: Scope, resolver: Resolver): Omission | undefined {
  const { owner, parent, file } = type;
  if (!owner?.name || parent?.owner?.kind !== 'type') return undefined;
  const { repository } = resolver;
  const { excludedClasses = [], unreadParents = [] } = repository.layout.projectOf(file.path)?.runnerSettings ?? {};
  if (!excludedClasses.includes('nested') || isExtended(type, resolver)) return undefined;
  const selects = new RegExp(`\\b${escapeRegExp(owner.name)}(?:\\.|::)class\\b`);
  if (repository.testFilesMentioning(owner.name, file).some((path) => repository.matches(path, selects)))
    return undefined;
  return {
    why: `Surefire leaves out nested classes, and JUnit 5 does not look into the static \`${owner.name}\``,
    fix: 'Make it an inner class with `@Nested`, or a class of its own.',
    unsure: unreadParents.length > 0,
  };
}

/** Another runner may take any signature. */
function refusedByJunit4(routine: Routine, type: Scope, resolver: Resolver): Omission | undefined {
  if (type.file.language !== 'java' || !type.owner || has(type.owner, 'interface')) return undefined;
  if (has(routine, 'public') && !has(routine, 'static') && returnsNothing(routine)) return undefined;
  const { types, external } = resolver.ancestry(type);
  const hasRunner = types.some((part) => annotationsAt(part, resolver).some(({ name }) => name === 'RunWith'));
  if (hasRunner || external.length > 0 || type.parent?.owner || isExtended(type, resolver)) return undefined;
  return { why: 'JUnit 4 runs only public instance methods that return nothing', fix: 'Declare it `public void`.' };
}

/** A subclass may name another runner, which reads the annotations. */
function runsAsJunit3(type: Scope, resolver: Resolver): boolean {
  return (
    resolver.ancestry(type).external.includes('junit.framework.TestCase') &&
    extendsTestCase(type, resolver) &&
    type.declarations('suite').length === 0 &&
    !isExtended(type, resolver)
  );
}

export function refusalOf(routine: Routine, { scope, resolver }: Site): Omission | undefined {
  const runner = annotatedRunner(annotationsOf(routine.annotations, scope, resolver));
  return runner && !isSample(scope) ? passedOver(routine, runner, scope, resolver) : undefined;
}

function hookRole(routine: Routine, annotations: Annotation[], type: Scope, resolver: Resolver): Role | undefined {
  for (const { name, isOwn } of annotations) {
    const role = isOwn ? undefined : HOOKS.find(([pattern]) => pattern.test(name))?.[1];
    if (role) return role;
  }
  if (routine.name !== 'setUp' && routine.name !== 'tearDown') return undefined;
  if (!has(routine, 'override') && !extendsTestCase(type, resolver)) return undefined;
  return routine.name === 'setUp' ? 'before-each' : 'after-each';
}

function signatureMarks(routine: Routine, { by }: Runner): Mark[] {
  const at = { start: routine.nameStart, end: routine.nameStart };
  const marks = routine.parameters.some(({ type }) => CAPTURE.test(type ?? '')) ? [mark(at, 'captures-output')] : [];
  if (by && PROPERTY.test(by.name) && /^[bB]oolean$/.test(routine.returnType ?? ''))
    marks.push(mark(at, 'expectation'));
  if (by?.name === 'TestFactory') marks.push(mark(at, 'may-not-check', 'the tests that it makes may check'));
  if (/^(?:test)?_?context_?loads?/i.test(routine.name ?? '')) {
    marks.push(mark(at, 'may-not-check', 'the point is that the application starts'));
  }
  return marks;
}

function ofRoutine(routine: Routine, { scope, resolver }: Pick<Site, 'scope' | 'resolver'>): Declaration | undefined {
  const { name, nameStart } = routine;
  if (!name || !routine.steps || scope.owner?.kind === 'routine' || scope.owner?.name === '') return undefined;
  const annotations = annotationsOf(routine.annotations, scope, resolver);
  const own = annotatedRunner(annotations);
  const hook = own ? undefined : hookRole(routine, annotations, scope, resolver);
  if (hook) return { role: hook, name, nameStart, marks: [] };
  const isProvider = annotations.some((one) => one.name === 'DataProvider' || one.name === 'Factory');
  const runner = own ?? (scope.owner && !isProvider ? impliedRunner(routine, scope, resolver) : undefined);
  if (!runner || isSample(scope) || passedOver(routine, runner, scope, resolver)) return undefined;
  const inherited = !own && runner.by ? marksOf(runner.by).filter(({ kind }) => kind === 'expectation') : [];
  const marks = [...annotations.flatMap(marksOf), ...signatureMarks(routine, runner)];
  if (inherited.length > 0) marks.push(mark({ start: nameStart, end: nameStart }, 'expectation'));
  return { role: 'test', name, nameStart, title: displayNameIn(annotations), marks, framework: runner.framework };
}

function holdsTests(type: Scope, resolver: Resolver): boolean {
  return type.steps.some((step) => {
    if (step.kind === 'type') return holdsTests(type.enter(step), resolver);
    return step.kind === 'routine' && ofRoutine(step, { scope: type, resolver })?.role === 'test';
  });
}

function ofType(type: TypeDefinition, { scope, resolver }: Site): Declaration | undefined {
  const inside = scope.enter(type);
  const { types } = resolver.ancestry(inside);
  if (!type.name || !types.some((part) => holdsTests(part, resolver))) return undefined;
  // A skip is not inherited: on a base class it only keeps the runner from starting that class by itself.
  const isBase = (): boolean => has(type, 'abstract') || isExtended(inside, resolver);
  const marks = annotationsAt(inside, resolver)
    .flatMap(marksOf)
    .filter(({ kind }) => kind !== 'may-not-check' && (kind !== 'skip' || !isBase()));
  const fields = types.flatMap(({ steps }) => steps);
  if (fields.some((field) => field.kind === 'binding' && CAPTURE.test(field.type ?? ''))) {
    marks.push(mark({ start: type.nameStart, end: type.nameStart }, 'captures-output'));
  }
  return { role: 'suite', name: type.name, nameStart: type.nameStart, marks };
}

export const collection: Conventions = { ofType, ofRoutine };

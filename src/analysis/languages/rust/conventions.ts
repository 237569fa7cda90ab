/** What `cargo test` collects. */
import type { Chain, Code, Routine, Span, TypeDefinition } from '../../../model/code.js';
import type { Mark } from '../../../model/tests.js';
import { bareName, contains, walk } from '../../../model/traverse.js';
import { routine as makeRoutine } from '../../syntax/build.js';
import type { Conventions, Declaration, Site } from '../contract/conventions.js';
import type { Call, CodeFile, Target } from '../contract/names.js';
import { mark } from '../contract/terms.js';
import { type Attribute, attributesOf, firstString, isTestAttribute } from './attributes.js';
import { reasonToCheckNothing } from './no-outcome.js';
import { isOptIn } from './opt-in.js';
import { isCompilerInput } from './module-files.js';
import { uncollectedFile, uncollectedRoutine } from './uncollected.js';

const NEVER_BUILT = /^\((?:any\(\)|false|FALSE)\)$/;

/** The attributes, with what `use … as …` renamed spelt in full. */
function resolvedAttributes({ annotations }: Routine, { imports }: CodeFile): Attribute[] {
  return attributesOf(annotations).map((attribute) => {
    const entry = imports.find(({ local, names }) => local === attribute.path && names.at(-1) !== local);
    return entry ? { ...attribute, path: [entry.module, ...entry.names].join('::') } : attribute;
  });
}

function marksOf(attribute: Attribute, at: Span = attribute): Mark[] {
  const { path, input, conditional } = attribute;
  const name = path.replace(/^.*::/, '');
  if (name === 'ignore') return [mark(at, conditional ? 'conditional-skip' : 'skip', firstString(input))];
  if (name === 'cfg' && NEVER_BUILT.test(input)) return [mark(at, 'skip', 'it is never compiled')];
  if (path.startsWith('test_with::')) return [mark(at, 'conditional-skip')];
  if (name === 'should_panic' || (name === 'test_case' && input.includes('=>'))) return [mark(at, 'expectation')];
  if (name === 'bench') return [mark(at, 'may-not-check', 'it is a benchmark')];
  if (/\bstart_paused\s*=\s*true/.test(input) || /^(?:madsim|turmoil)::/.test(path)) return [mark(at, 'virtual-clock')];
  return [];
}

/** The runner judges what a test returns, unless that can only be `Ok(())`. */
function returnsVerdict({ returnType, returnsLast, steps = [] }: Routine): boolean {
  if (!returnType || returnType === '()') return false;
  const isCallOf = (name: string, code: Code | undefined): boolean =>
    code?.kind === 'chain' && code.links.at(-1)?.name === name;
  const last = steps.at(-1);
  if (returnsLast && !isCallOf('Ok', last)) return true;
  return steps.some((step) => contains(step, (code) => code.kind === 'exit' && isCallOf('Err', code.value)));
}

/** The test functions in a macro's templates. */
function testsIn(macro: Routine, file: CodeFile): Routine[] {
  const tests: Routine[] = [];
  walk(macro, (code) => {
    if (code.kind === 'routine' && resolvedAttributes(code, file).some(({ path }) => isTestAttribute(path)))
      tests.push(code);
  });
  return tests;
}

function isNamedByCaller({ name }: Routine): boolean {
  return name?.includes('$') ?? false;
}

/** The template of the test that each use of this macro declares, also through a macro that it uses. */
function templateOf(macro: Target | undefined, site: Site, depth = 0): Routine | undefined {
  for (const scope of macro?.kind === 'routine' && depth < 3 ? macro.scopes : []) {
    if (scope.owner?.kind !== 'routine') continue;
    const own = testsIn(scope.owner, scope.file).find(isNamedByCaller);
    if (own) return own;
    for (const step of scope.steps.flatMap((code) => (code.kind === 'block' ? code.arms.flat() : [code]))) {
      const name = step.kind === 'chain' ? step.links[0]?.name : undefined;
      const inner = name?.endsWith('!') && templateOf(site.resolver.lookup(name, scope), site, depth + 1);
      if (inner) return inner;
    }
  }
  return undefined;
}

function marksOfTemplate(template: Routine, at: Span): Mark[] {
  const marks = attributesOf(template.annotations).flatMap((attribute) => marksOf(attribute, at));
  // One of a macro's templates may be the ignored one.
  return marks.filter(({ kind }) => kind !== 'skip' && kind !== 'conditional-skip');
}

/** `#[apply(…)]` takes an rstest template or smol's `test!`. */
function makesATest({ path, input }: Attribute, { text }: CodeFile): boolean {
  return isTestAttribute(path) || (/(?:^|::)apply$/.test(path) && (input.includes('test!') || text.includes('rstest')));
}

function ofRoutine(routine: Routine, site: Site): Declaration | undefined {
  const { name, nameStart, annotations } = routine;
  if (!name || !routine.steps || isNamedByCaller(routine)) return undefined;
  const attributes = resolvedAttributes(routine, site.scope.file);
  // With rstest, an attribute before a `#[case]` is that case's alone.
  const lastCase = attributes.findLastIndex(({ path }) => /^case(?:::|$)/.test(path));
  const marks = attributes.flatMap((one, index) => marksOf(index < lastCase ? { ...one, conditional: true } : one));
  const atName = { start: nameStart, end: nameStart };
  if (!attributes.some((attribute) => makesATest(attribute, site.scope.file))) {
    const wrapper = annotations.map(bareName).find((macro) => macro?.endsWith('!'));
    const template = wrapper && templateOf(site.resolver.lookup(wrapper, site.scope), site);
    if (template) marks.push(...marksOfTemplate(template, atName));
    else if (wrapper !== 'quickcheck!') return undefined;
  }
  if (attributes.some(({ path }) => path === 'rstest_reuse::template' || path === 'template')) return undefined;
  if (isInFunction(site) || isCompilerInput(site.scope.file, site.resolver.repository)) return undefined;
  if (returnsVerdict(routine)) marks.push(mark(atName, 'expectation'));
  const reason = reasonToCheckNothing(routine, site.scope.enter(routine), site.resolver);
  if (reason) marks.push(mark(atName, 'may-not-check', reason));
  return { role: 'test', name, nameStart, marks };
}

/** The runner cannot name a test inside a function. */
function isInFunction({ scope }: Site): boolean {
  return scope.owner?.kind === 'routine' && !scope.owner.modifiers.includes('macro');
}

function ofType(type: TypeDefinition, { scope }: Site): Declaration | undefined {
  if (!type.modifiers.includes('module')) return undefined;
  const marks = attributesOf(type.annotations).flatMap((attribute) => marksOf(attribute));
  const holdsTests = type.modifiers.includes('test-only') || scope.file.role === 'test' || contains(type, isTestOnly);
  return holdsTests ? { role: 'suite', name: type.name, nameStart: type.nameStart, marks } : undefined;
}

function isTestOnly(code: Code): boolean {
  return code.kind === 'routine' && code.modifiers.includes('test-only');
}

function firstName(args: readonly Code[] | undefined): Chain | undefined {
  const first = args?.find((given) => given.kind !== 'literal');
  if (first?.kind === 'operation') return firstName(first.operands);
  return first?.kind === 'chain' && !first.head ? first : undefined;
}

/** `case!(name, …)`, where the macro's template is `#[test] fn $name() { … }`. */
function ofCall({ chain }: Call, site: Site): Declaration | undefined {
  const [link] = chain.links;
  if (!link?.name.endsWith('!') || site.scope.owner?.kind === 'routine') return undefined;
  for (let outer = site.scope.parent; outer; outer = outer.parent)
    if (outer.owner?.kind === 'routine') return undefined;
  const template = templateOf(site.resolver.lookup(link.name, site.scope), site);
  if (!template) return undefined;
  const title = firstName(link.args)?.links[0] ?? link;
  const body = makeRoutine(chain, { steps: [chain], modifiers: ['test-only'] });
  const marks = marksOfTemplate(template, title);
  if (reasonToCheckNothing(template, site.scope, site.resolver)) {
    marks.push(mark(title, 'may-not-check', 'it may only have to compile'));
  }
  return { role: 'test', name: title.name, nameStart: title.start, marks, body };
}

export const conventions: Conventions = { ofType, ofRoutine, ofCall, uncollectedRoutine, uncollectedFile, isOptIn };

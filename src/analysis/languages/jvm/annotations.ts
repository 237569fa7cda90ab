/** What annotations say of a test or a class. */
import type { Chain, Code, Span } from '../../../model/code.js';
import type { Mark } from '../../../model/tests.js';
import { entry, positional } from '../../../model/traverse.js';
import type { Call, Resolver, Scope } from '../contract/names.js';
import { lastCall, mark, reasonOf } from '../contract/terms.js';

export interface Annotation {
  /** Its simple name, with an import alias undone. */
  name: string;
  call: Call;
  /** Where it is written, or the project's annotation that brings it. */
  at: Span;
  /** The project declares it, so its name alone says nothing. */
  isOwn: boolean;
}

const DEEPEST_COMPOSITION = 4;
const CONDITION =
  /^(?:(?:Enabled|Disabled)(?:On|If|For|In|Until|When)\w*|IfProfileValue|SdkSuppress|RequiresDevice|Ignore(?:If|On|Unless)\w*)$/;
const EXPECTATION =
  /^(?:Expected(?:Database|DataSet|Exception)s?|Should(?:MatchDataSet|ThrowException)|PactVerifications?)$/;

/** The annotations, each followed by those that it is composed of. */
export function annotationsOf(written: readonly Chain[], scope: Scope, resolver: Resolver): Annotation[] {
  const expand = (chain: Chain, home: Scope, at: Span, depth: number): Annotation[] => {
    const call = resolver.call(chain, home);
    const { target, path } = call;
    const own = { name: /(?<![\w$])([\w$]*)(?:\(\))?$/.exec(path)?.[1] ?? '', call, at, isOwn: path.startsWith('~') };
    if (target.kind !== 'type' || depth === DEEPEST_COMPOSITION) return [own];
    const { owner, parent = home } = target.scope;
    return [own, ...(owner?.annotations ?? []).flatMap((inner) => expand(inner, parent, at, depth + 1))];
  };
  return written.flatMap((chain) => expand(chain, scope, chain, 0));
}

function itemsOf(code: Code | undefined): Code[] {
  if (code?.kind === 'labelled') return itemsOf(code.value);
  return code?.kind === 'collection' ? code.items : code ? [code] : [];
}

/** A tag is a string, or a class such as `SlowTests.class`. */
function tagsOf(values: readonly Code[], { call, at }: Annotation): Mark[] {
  return values.flatMap(itemsOf).flatMap((value) => {
    const names = value.kind === 'chain' ? value.links.filter(({ name }) => name !== 'class') : [];
    const text = call.evaluate(value) ?? names.at(-1)?.name;
    return typeof text === 'string' ? [mark(at, 'tag', text)] : [];
  });
}

/** The options of `@Test` in JUnit 4 and TestNG. */
function optionMarks(annotation: Annotation): Mark[] {
  const { call, at } = annotation;
  const args = lastCall(call)?.args;
  const marks = tagsOf(itemsOf(entry(args, 'groups')), annotation);
  const expected = entry(args, 'expected') ?? entry(args, 'expectedExceptions');
  const expectsNone = expected?.value.kind === 'chain' && expected.value.links.some(({ name }) => name === 'None');
  if (expectsNone) marks.push(mark(at, 'may-not-check', 'it says that it expects no exception'));
  else if (expected) marks.push(mark(at, 'expectation'));
  if (entry(args, 'timeout') ?? entry(args, 'timeOut')) {
    marks.push(mark(at, 'may-not-check', 'its time limit may be the check'));
  }
  const enabled = entry(args, 'enabled');
  const isEnabled = enabled ? call.evaluate(enabled.value) : true;
  if (isEnabled !== true) marks.push(mark(at, isEnabled === false ? 'skip' : 'conditional-skip'));
  return marks;
}

export function marksOf(annotation: Annotation): Mark[] {
  const { name, call, at, isOwn } = annotation;
  if (isOwn) return [];
  switch (name) {
    case 'Test':
      return optionMarks(annotation);
    case 'Disabled':
    case 'Ignore':
      return [mark(at, 'skip', reasonOf(call))];
    case 'Tag':
    case 'Category':
      return tagsOf(lastCall(call)?.args ?? [], annotation);
    case 'Tags':
      return positional(lastCall(call))
        .flatMap(itemsOf)
        .flatMap((tag) => (tag.kind === 'chain' ? tagsOf(tag.links.at(-1)?.args ?? [], annotation) : []));
    case 'ExpectedToFail':
      return [mark(at, 'expected-failure', reasonOf(call))];
    case 'StdIo':
      return [mark(at, 'captures-output')];
    case 'FuzzTest':
      return [mark(at, 'may-not-check', 'it is a fuzz target')];
    default:
      if (EXPECTATION.test(name)) return [mark(at, 'expectation')];
      return CONDITION.test(name) ? [mark(at, 'conditional-skip', conditionReason(call))] : [];
  }
}

/** JUnit's `@DisplayName`, or the description in TestNG's `@Test`. */
export function displayNameIn(annotations: readonly Annotation[]): string | undefined {
  for (const { name, call } of annotations) {
    const text = name === 'DisplayName' ? reasonOf(call) : call.evaluate(entry(lastCall(call)?.args, 'description'));
    if (typeof text === 'string') return text;
  }
  return undefined;
}

function conditionReason(call: Call): string | undefined {
  const args = lastCall(call)?.args;
  const reason = call.evaluate(entry(args, 'disabledReason') ?? entry(args, 'reason'));
  return typeof reason === 'string' ? reason : undefined;
}

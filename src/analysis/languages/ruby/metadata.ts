/** The marks that an example or a group gets from its method's name and its metadata. */
import type { Code, Link, Span } from '../../../model/code.js';
import type { Mark } from '../../../model/tests.js';
import type { Call, Scope } from '../contract/names.js';
import { mark, withoutLast } from '../contract/terms.js';
import { macrosIn } from './outline.js';

function focus(at: Span, undo: Mark['undo']): Mark {
  return { ...mark(at, 'focus'), undo };
}

/** `fit`, `xdescribe`, `skip`, `pending` and `focus`. */
function marksOfName({ name, start }: Link): Mark[] {
  const at = { start, end: start + name.length };
  const tags = /^[fx]?(?:feature|scenario)$/.test(name) ? [mark(at, 'tag', 'feature')] : [];
  if (name === 'focus') return [focus(at, { ...at, text: 'it' })];
  if (name === 'pending') return [mark(at, 'expected-failure')];
  if (name === 'skip' || name === 'should_eventually') return [mark(at, 'skip')];
  const prefix = /^([fx])(?:describe|context|feature|its?|specify|example|scenario)$/.exec(name)?.[1];
  if (prefix === 'x') return [mark(at, 'skip'), ...tags];
  return prefix ? [focus(at, { start, end: start + 1, text: '' }), ...tags] : tags;
}

/** minitest-focus: `focus` stands before a test, or takes it as its argument. */
export function focusOn(test: Code, scope: Scope): Mark[] {
  for (const { chain, link } of macrosIn(scope)) {
    if (link.name !== 'focus') continue;
    const target = link.args?.[0] ?? scope.steps.find(({ start }) => start >= chain.end);
    const at = { start: link.start, end: link.start + link.name.length };
    const isPlain = scope.file.text.slice(at.end, test.start).trim() === '';
    if (target === test) return [focus(at, isPlain ? { start: at.start, end: test.start, text: '' } : undefined)];
  }
  return [];
}

function marksOfEntry(given: Code, before: Code | undefined, call: Call): Mark[] {
  const isFlag = given.kind === 'literal' && call.scope.file.text[given.start] === ':';
  const key = given.kind === 'labelled' ? given.label : isFlag ? String(given.value) : undefined;
  if (key === undefined) return [];
  const value = given.kind === 'labelled' ? call.evaluate(given.value) : true;
  const text = typeof value === 'string' ? value : undefined;
  const isOff = value === false || value === null;
  if (key === 'if' || key === 'unless') {
    if (value === undefined) return [mark(given, 'conditional-skip')];
    return isOff === (key === 'if') ? [mark(given, 'skip')] : [];
  }
  if (isOff) return [];
  if (key === 'pending') return [mark(given, 'expected-failure', text)];
  if (key === 'skip') {
    const isText = given.kind === 'labelled' && given.value.kind === 'operation' && given.value.operator === 'template';
    return [mark(given, value === undefined && !isText ? 'conditional-skip' : 'skip', text)];
  }
  if (key === 'focus') {
    // A marker that is worked out may be off, or may do something.
    const isFixed = given.kind !== 'labelled' || given.value.kind === 'literal';
    return [focus(given, isFixed ? withoutLast(before, given, call.scope) : undefined)];
  }
  return [mark(given, 'tag', key === 'type' ? text : key)];
}

export function marksOf(link: Link, call: Call): Mark[] {
  const args = link.args ?? [];
  const entries = args.flatMap((given, index) => {
    if (index === 0 && given.kind !== 'labelled') return [];
    if (given.kind !== 'collection') return marksOfEntry(given, args[index - 1], call);
    return given.shape === 'record' ? given.items.flatMap((item) => marksOfEntry(item, undefined, call)) : [];
  });
  return [...marksOfName(link), ...entries];
}

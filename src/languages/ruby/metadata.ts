/** The marks that an example or a group gets from its method's name and its metadata. */
import type { Code, Link, Span } from '../../model/code.js';
import type { Mark } from '../../model/tests.js';
import type { Call } from '../contract/names.js';
import { mark } from '../contract/terms.js';

const TYPE_TAGS: Record<string, string> = { feature: 'feature', scenario: 'feature' };

function focus(at: Span, undo: Mark['undo']): Mark {
  return { ...mark(at, 'focus'), undo };
}

/** `fit`, `xdescribe`, `skip`, `pending` and `focus`. */
function marksOfName({ name, start }: Link): Mark[] {
  const at = { start, end: start + name.length };
  const tag = TYPE_TAGS[name.replace(/^[fx](?=feature|scenario)/, '')];
  const tags = tag ? [mark(at, 'tag', tag)] : [];
  if (name === 'focus') return [focus(at, { ...at, text: 'it' })];
  if (name === 'pending') return [mark(at, 'expected-failure')];
  if (name === 'skip' || name.startsWith('x')) return [mark(at, 'skip'), ...tags];
  return name.startsWith('f') && name !== 'feature' ? [focus(at, { start, end: start + 1, text: '' }), ...tags] : tags;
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
  if (key === 'focus') return [focus(given, before && { start: before.end, end: given.end, text: '' })];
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

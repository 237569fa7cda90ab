/** The marks that a declaration's names and options give it. */
import type { Code, Edit, Labelled, Link } from '../../../model/code.js';
import type { Mark } from '../../../model/tests.js';
import { textHas } from '../contract/file-text.js';
import type { Call } from '../contract/names.js';
import { mark, withoutLast, withoutPrefix } from '../contract/terms.js';
import type { RunnerCall } from './runner-calls.js';

const KINDS: [RegExp, Mark['kind']][] = [
  [/^(?:only|fit|fdescribe)$/, 'focus'],
  [/^(?:skip|fixme|ignore|xit|xtest|xspecify|xdescribe|xcontext)$/, 'skip'],
  [/^(?:skipIf|runIf|if|todoIf)$/, 'conditional-skip'],
  [/^(?:fail|fails|failing|failingIf|expectFailure)$/, 'expected-failure'],
  [/^todo$/, 'todo'],
];

function kindOf(word: string): Mark['kind'] | undefined {
  return KINDS.find(([pattern]) => pattern.test(word))?.[1];
}

/** After node:test's `t.runOnly(true)`, a subtest that loses its marker no longer runs. */
const runsOnlyMarked = textHas(/\.runOnly\(/);

function withoutFocus(link: Link, previous: Link | undefined, scope: Call['scope']): Edit | undefined {
  const { name, start } = link;
  if (name !== 'only') return previous ? { start, end: start + 1, text: '' } : withoutPrefix(link, scope);
  const isWritten = scope.file.text.startsWith(name, start);
  return isWritten ? withoutLast(previous, { start, end: start + name.length }, scope) : undefined;
}

function wordMarks(word: string, call: Call, { picked }: RunnerCall): Mark[] {
  if (word === 'bench') return [mark(call.chain, 'may-not-check', 'it is a benchmark')];
  const kind = kindOf(word);
  if (!kind) return [];
  const { links } = call.chain;
  const index = links.findIndex((link) => link.name === word);
  const own = links[index];
  const shown = own ?? links[0] ?? { start: call.chain.start, name: '' };
  const at = { start: shown.start, end: shown.start + shown.name.length };
  if (picked && !own) return kind === 'focus' ? [] : [mark(at, 'conditional-skip')];
  const condition = kind === 'conditional-skip' ? own?.args?.[0] : undefined;
  if (condition?.kind === 'literal') return Boolean(condition.value) === word.endsWith('pIf') ? [mark(at, 'skip')] : [];
  const undo = kind === 'focus' && own ? withoutFocus(own, links[index - 1], call.scope) : undefined;
  return [{ ...mark(at, kind), undo }];
}

function optionMarks(option: Labelled, call: Call): Mark[] {
  if (option.label === 'tag' || option.label === 'tags') {
    const tags = option.value.kind === 'collection' ? option.value.items : [option.value];
    return tags.flatMap((tag) =>
      tag.kind === 'literal' ? [mark(tag, 'tag', String(tag.value).replace(/^@/, ''))] : [],
    );
  }
  const kind = kindOf(option.label);
  if (!kind) return [];
  const value = call.evaluate(option.value);
  if (value === undefined) return kind === 'focus' ? [] : [mark(option, 'conditional-skip')];
  if (!value) return [];
  const comma = /^\s*,\s*/.exec(call.scope.file.text.slice(option.end, option.end + 80))?.[0] ?? '';
  const mayGo = kind === 'focus' && option.value.kind === 'literal' && !runsOnlyMarked(call.scope.file);
  const undo = mayGo ? { start: option.start, end: option.end + comma.length, text: '' } : undefined;
  return [{ ...mark(option, kind, typeof value === 'string' ? value : undefined), undo }];
}

export function marksOf(call: Call, runner: RunnerCall, options: readonly Code[]): Mark[] {
  const marks: Mark[] = [];
  const { words } = runner;
  for (let index = 0; index < words.length; index += 1) {
    const word = words[index]!;
    const isPlain = word === 'it' || word === 'test' || word === 'describe';
    if (!isPlain && words.indexOf(word) === index) marks.push(...wordMarks(word, call, runner));
  }
  for (const option of options) if (option.kind === 'labelled') marks.push(...optionMarks(option, call));
  return marks;
}

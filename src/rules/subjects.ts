/** Ways to go over a test file that several rules share. */
import type { Span } from '../model/code.js';
import type { Lines } from '../model/lines.js';
import type { Behaviour, Mark, Suite, TestCase, TestFile } from '../model/tests.js';
import { wordsOf } from '../model/words.js';
import type { Subject } from './rule.js';

const LONGEST_QUOTE = 100;
const PLACEHOLDER = /^(test )?(placeholder|dummy)( unit)?( tests?)?$/;

export function subjectOf(test: TestCase): Subject {
  return { name: test.name, identity: test.id };
}

/** Where the name stands, for a finding about a whole test. */
export function nameSpan({ name, nameStart }: Pick<TestCase, 'name' | 'nameStart'>, lines: Lines): Span {
  const lineEnd = lines.startOf(lines.lineAt(nameStart)) + lines.textOf(lines.lineAt(nameStart)).length;
  const quotes = /["'`]/.test(lines.text[nameStart] ?? '') ? 2 : 0;
  return { start: nameStart, end: Math.min(lineEnd, nameStart + name.length + quotes) };
}

/** Text from the source, on one line and cut to fit a message. */
export function quoted(text: string): string {
  const characters = Array.from(text.replaceAll(/\s+/g, ' ').trim());
  return `"${characters.length > LONGEST_QUOTE ? `${characters.slice(0, LONGEST_QUOTE).join('')}…` : characters.join('')}"`;
}

export function runningTests({ tests }: TestFile): { test: TestCase; behaviour: Behaviour }[] {
  const running = [];
  for (const test of tests) if (test.behaviour) running.push({ test, behaviour: test.behaviour });
  return running;
}

export interface Marked {
  mark: Mark;
  at: Span;
  what: 'test' | 'group' | 'file';
  about: Subject | undefined;
  /** The marked thing in words: `test "adds"`. */
  label: string;
  /** The tests that the mark covers. */
  tests: TestCase[];
}

function suitesAround(file: TestFile, index: number | undefined): Suite[] {
  const suite = index === undefined ? undefined : file.suites[index];
  return suite ? [...suitesAround(file, suite.parent), suite] : [];
}

/** The first mark of these kinds on the file, on each group and on each test. */
export function* marked(file: TestFile, lines: Lines, ...kinds: Mark['kind'][]): Iterable<Marked> {
  const first = (marks: Mark[]): Mark | undefined => marks.find((mark) => kinds.includes(mark.kind));
  const onFile = first(file.marks);
  if (onFile) yield { mark: onFile, at: onFile, what: 'file', about: undefined, label: 'this file', tests: file.tests };
  for (const [index, suite] of file.suites.entries()) {
    const mark = first(suite.marks);
    if (!mark) continue;
    const identity = [file.path, ...suitesAround(file, index).map(({ name }) => name)].join('::');
    const tests = file.tests.filter((test) => suitesAround(file, test.suite).includes(suite));
    yield {
      mark,
      at: mark,
      what: 'group',
      about: { name: suite.name, identity },
      label: `group ${quoted(suite.name)}`,
      tests,
    };
  }
  for (const test of file.tests) {
    const mark = test.marks.length > 0 && first(test.marks);
    if (!mark) continue;
    const at = mark.start === mark.end ? nameSpan(test, lines) : mark;
    yield { mark, at, what: 'test', about: subjectOf(test), label: `test ${quoted(test.name)}`, tests: [test] };
  }
}

export function withReason(message: string, { text }: Mark): string {
  return text?.trim() ? `${message}: ${quoted(text)}` : message;
}

/** The only test of its file, and named as a placeholder: it keeps a runner from finding no tests. */
export function isPlaceholder({ tests }: TestFile): boolean {
  const [only, second] = tests;
  return !!only && !second && [...only.suiteNames, only.name].some((title) => PLACEHOLDER.test(wordsOf(title)));
}

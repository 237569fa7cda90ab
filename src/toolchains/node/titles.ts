/** The pattern that picks some tests out of their files. It may match more of them, and never fewer. */
import escapeRegExp from 'escape-string-regexp';
import { groupBy } from '../../model/group.js';
import { memoised } from '../../model/memo.js';
import type { SelectedTest } from '../adapter.js';

/** What `.each` or a template string fills in. */
const PLACEHOLDER = /%.|\$\{[^]*\}|\$[\w.#]*/;
const ANYTHING = '[^]*';
/** With fewer letters of its own, a title with placeholders would match most others. */
const LEAST_LETTERS = 4;

/** A computed title is listed as its source, and a file with `it(name, …)` may also hold the text "name". */
function isWritten(title: string, text: string): boolean {
  const parts = title.split(PLACEHOLDER);
  if (title === '' || (parts.length > 1 && parts.join('').replaceAll(' ', '').length < LEAST_LETTERS)) return false;
  // `'a ' + b + ' c'` is listed without its outer quotes, so a quote within a title has to be an escaped one.
  const isQuoted = ["'", '"', '`'].some((quote) =>
    text.includes(quote + title.replaceAll('\\', '\\\\').replaceAll(quote, `\\${quote}`) + quote),
  );
  return isQuoted && !new RegExp(`\\(\\s*${escapeRegExp(title)}\\s*,`).test(text);
}

/** Many tests share a group, and each answer takes a search of the whole file. */
const isWrittenIn = memoised((textOf: (file: string) => string, file: string, title: string): boolean =>
  isWritten(title, textOf(file)),
);

function patternOf(title: string): string {
  return title.split(PLACEHOLDER).map(escapeRegExp).join(ANYTHING);
}

/** A title that is computed can be anything, so its test is found by the nearest group whose title is not. */
export function nameableOf({ suite, name, withItsFile }: SelectedTest, text: string): string[] {
  const titles = withItsFile ? [] : [...suite, name];
  return titles.slice(0, titles.findLastIndex((title) => isWritten(title, text)) + 1);
}

/** Undefined where a file has to run whole. `seesGroups` holds if the runner matches a title behind those of its groups. */
export function titlePattern(
  tests: readonly SelectedTest[],
  textOf: (file: string) => string,
  seesGroups: boolean,
): string | undefined {
  const named = tests.map((test) => ({ test, titles: nameableOf(test, textOf(test.file)) }));
  if (named.some(({ titles }) => titles.length === 0)) return undefined;
  // A helper may put groups of its own between these.
  const byGroups = groupBy(named, ({ test, titles }) =>
    (seesGroups ? titles.slice(0, -1) : [])
      .filter((title) => isWrittenIn(textOf, test.file, title))
      .map((title) => patternOf(title) + ANYTHING)
      .join(''),
  );
  const lastOf = ({ test, titles }: (typeof named)[number]): string =>
    patternOf(titles.at(-1)!) + (titles.length > test.suite.length ? '(?: @.*)?$' : '(?: |$)');
  return [...byGroups]
    .map(([groups, own]) => `${groups}(?:^| )(?:${[...new Set(own.map(lastOf))].join('|')})`)
    .join('|');
}

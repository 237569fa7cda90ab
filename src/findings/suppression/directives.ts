/** Reads the `testworth-ignore` comments of a file, and works out how far each reaches. */
import type { Span } from '../../model/code.js';
import type { Lines } from '../../model/lines.js';
import type { TestFile } from '../../model/tests.js';
import { withoutComments } from '../evidence.js';

/** It opens a comment or a line of one, or follows another tool's directive: prose that mentions it is none. */
export const DIRECTIVE = /testworth-ignore(?<=(?:^|[#/*;%!]|--)[ \t]*testworth-ignore)(-file)?(?![\w-]):?(.*)/gm;
const END_OF_NAMES = /(?:^|\s)(?:--?|–|—|#|\/\/)(?:\s|$)|\s--|\*+\/|-->/;
/** A line that holds only a decorator or an attribute. */
const ANNOTATION = /^\s*(?:@[\w.]+(?:\(.*\))?|#?\[\w.*\])\s*$/;

/** Both ends are included. */
export type LineRange = [first: number, last: number];

export interface Directive {
  at: Span;
  /** Rule ids or aliases, as written. None means every rule. */
  names: string[];
  /** The first of these that holds a finding of a rule is the reach for that rule. */
  reaches: LineRange[];
}

export function mayHoldDirectives(text: string): boolean {
  return text.includes('testworth-ignore');
}

export function directivesIn(file: TestFile, lines: Lines): Directive[] {
  return file.comments.flatMap((comment) =>
    [...lines.text.slice(comment.start, comment.end).matchAll(DIRECTIVE)].map((match): Directive => {
      const [whole, isForFile, rest = ''] = match;
      const [listed = ''] = rest.split(END_OF_NAMES);
      const start = comment.start + match.index;
      return {
        at: { start, end: start + whole.length - rest.length + listed.trimEnd().length },
        names: [...new Set(listed.match(/[^\s,:]+/g))],
        reaches: isForFile ? [[1, lines.count]] : reachesOf(comment, file, lines),
      };
    }),
  );
}

function reachesOf(comment: Span, file: TestFile, lines: Lines): LineRange[] {
  const [first, last] = [lines.lineAt(comment.start), lines.lineAt(comment.end - 1)];
  if (codeOn(first, file, lines) !== '') {
    return [
      [first, last],
      [last + 1, last + 1],
    ];
  }
  let next = last;
  const isComment = (line: number): boolean => lines.textOf(line).trim() !== '' && codeOn(line, file, lines) === '';
  while (isComment(next)) next += 1;
  let declared = next;
  while (ANNOTATION.test(lines.textOf(declared)) || isComment(declared)) declared += 1;
  const reach: LineRange = [first, declared];
  for (const { start, end, nameStart } of [...file.tests, ...file.suites]) {
    const opens = lines.lineAt(Math.min(start, nameStart));
    if (opens > declared || lines.lineAt(nameStart) < next) continue;
    reach[0] = Math.min(reach[0], opens);
    reach[1] = Math.max(reach[1], lines.lineAt(end - 1));
  }
  return [reach];
}

function codeOn(line: number, { comments }: TestFile, lines: Lines): string {
  return withoutComments(lines.text, { start: lines.startOf(line), end: lines.startOf(line + 1) }, comments).trim();
}

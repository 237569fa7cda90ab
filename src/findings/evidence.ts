/** The parts of a fingerprint that come from source text, without what a formatter may change. */
import type { Span } from '../model/code.js';
import type { TestFile } from '../model/tests.js';

/** `comments` are in source order. */
export function withoutComments(text: string, { start, end }: Span, comments: readonly Span[]): string {
  let code = '';
  let from = start;
  for (const comment of comments) {
    if (comment.start >= end) break;
    if (comment.end <= from) continue;
    code += text.slice(from, Math.max(from, comment.start));
    from = comment.end;
  }
  return code + text.slice(from, end);
}

/** A title can be code, so names go through this too. Operators stay: they tell `a + b` from `a - b`. */
export function withoutStyle(text: string): string {
  return text
    .toLowerCase()
    .replaceAll(/\bu(?=["'])/g, '')
    .replaceAll(/(?<![\w.])(?:\d+\.\d*|\.\d+)(?![\w.])/g, (decimal) => String(Number(decimal)))
    .replaceAll(/[\s"'`\\,;()]+/g, '');
}

const nameStarts = new WeakMap<TestFile, Set<number>>();

export function evidenceAt(at: Span, file: TestFile, text: string): string {
  const { tests, suites, shadowed, comments } = file;
  if (!nameStarts.has(file))
    nameStarts.set(file, new Set([...tests, ...suites, ...shadowed].map(({ nameStart }) => nameStart)));
  // A name is in the identity already, and how much of it a span holds depends on its quotes and line breaks.
  const isName = nameStarts.get(file)!.has(at.start);
  return isName ? '' : withoutStyle(withoutComments(text, at, comments)).replaceAll(/[^\p{L}\p{N}]+/gu, '');
}

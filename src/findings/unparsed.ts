/** What can still be said of code that could not be parsed. */
import { searchForFocus } from '../analysis/languages/contract/focus-search.js';
import { searchAsText } from '../analysis/link/text-search.js';
import type { Span } from '../model/code.js';
import type { FixableFinding } from '../model/findings.js';
import { Lines } from '../model/lines.js';
import { focusedTest } from '../rules/hygiene/focused-test.js';
import type { ReadFile, Workspace } from '../analysis/workspace/index.js';
import { findingsOf } from './findings.js';

/** A file with comments and no tests. Undefined where it has no text, or its language has no front end. */
export function asText({ layout, linker }: Workspace, path: string): ReadFile | undefined {
  const [text, language] = [linker.sources.texts.whole(path), linker.sources.frontEndAt(path)];
  if (typeof text !== 'string' || !language) return undefined;
  const { comments } = searchForFocus(text, language.focusSearch);
  return { file: { ...searchAsText(path, '', layout), comments }, lines: new Lines(text), hasSyntaxErrors: true };
}

/** The focus markers that parsing missed. */
export function focusInText({ linker }: Workspace, { file, lines }: ReadFile): FixableFinding[] {
  const search = linker.sources.frontEndAt(file.path)?.focusSearch;
  const read: Span[] = [
    ...file.tests.filter(({ body }) => body !== 'unparsed'),
    ...[...file.suites, ...file.tests].flatMap(({ marks }) => marks.filter(({ kind }) => kind === 'focus')),
  ];
  const { markers } = searchForFocus(lines.text, search);
  const problems = markers
    .filter((marker) => !read.some(({ start, end }) => start < marker.end && marker.start < end))
    .map((at) => ({
      at,
      confidence: 'medium' as const,
      message: `\`${lines.text.slice(at.start, at.end)}\` focuses the run, in code that could only be searched as text`,
    }));
  return findingsOf(focusedTest, problems, file, lines);
}

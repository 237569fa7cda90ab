/** Comments that newly take code out of coverage, or findings out of the audit. */
import type { Workspace } from '../../../analysis/workspace/index.js';
import { Lines } from '../../../model/lines.js';
import { DIRECTIVE } from '../../../findings/suppression/directives.js';
import { isCode } from '../../../model/file-names.js';
import { COVERAGE_PRAGMA, NEVER_RUN } from '../../../toolchains/limits.js';
import { type Change, textAt } from '../change.js';
import { isProduct } from './exclusions.js';
import { type Loosening, quoted, without } from './loosening.js';

interface Comment {
  file: string;
  offset: number;
  text: string;
  /** The code on its line, or else on the next that has any. */
  code: string;
}

const ONLY_REMARKS = /^(?:\/\/|\/?\*|#|\[|$)/;
const CLOSED_QUOTES = /"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|`[^`]*`/g;

function commentsIn(side: Workspace, file: string, pattern: RegExp): Comment[] {
  const lines = new Lines(textAt(side, file) ?? '');
  return [...lines.text.matchAll(new RegExp(pattern, 'gm'))].flatMap(({ index }) => {
    let line = lines.lineAt(index);
    const lead = lines.text.slice(lines.startOf(line), index);
    if (/["'`]/.test(lead.replaceAll(CLOSED_QUOTES, ''))) return [];
    const text = lines.text.slice(index, lines.startOf(line + 1)).replace(/\s*\*\/.*|\s+$/s, '');
    let code = lead.replace(/[\s#/*]+$/, '').trim();
    while (ONLY_REMARKS.test(code) && line < lines.count) code = lines.textOf(++line).trim();
    return { file, offset: index, text, code };
  });
}

/** Those of edited files that are no moved or reworded ones. */
function addedTo({ base, head }: Change, paths: readonly string[], pattern: RegExp): Comment[] {
  const [before = [], after = []] = [base, head].map((side) =>
    paths.flatMap((path) => commentsIn(side, path, pattern)),
  );
  const codeOf = ({ code }: Comment): string => code;
  const added = without(without(after, before, codeOf), without(before, after, codeOf), ({ file }) => file);
  return added.filter(({ file }) => base.layout.has(file));
}

function loosening({ file, offset }: Comment, message: string): Loosening {
  return { message, after: { file, offset, words: [] }, severity: 'medium', confidence: 'high' };
}

export function addedComments(change: Change): Loosening[] {
  const { base, head } = change;
  const paths = change.paths.filter(isCode);
  const isSource = (path: string): boolean => (base.layout.has(path) ? base : head).layout.roleOf(path) === 'source';
  const isOldCode = ({ file, code }: Comment): boolean => {
    const count = (side: Workspace): number => textAt(side, file)!.split(code).length;
    return code !== '' && count(base) >= count(head) && !NEVER_RUN.test(code);
  };
  const pragmas = addedTo(
    change,
    paths.filter((path) => isSource(path) && isProduct(path)),
    COVERAGE_PRAGMA,
  );
  // Rust has tests in its sources.
  const suppressions = addedTo(
    change,
    paths.filter((path) => !isSource(path) || path.endsWith('.rs')),
    DIRECTIVE,
  );
  return [
    ...pragmas
      .filter(isOldCode)
      .map((one) => loosening(one, `${quoted(one.text)} takes ${quoted(one.code)} out of coverage`)),
    ...suppressions.map((one) => loosening(one, `${quoted(one.text)} now suppresses findings at ${quoted(one.code)}`)),
  ];
}

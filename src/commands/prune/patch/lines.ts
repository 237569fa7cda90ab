/** Removals, as far as they are about lines. */
import type { CodeFile } from '../../../analysis/languages/contract/names.js';
import type { Edit, Span } from '../../../model/code.js';
import { UnreadableError } from '../../../model/errors.js';
import { contains } from '../../../model/traverse.js';

const HEREDOC = /<<[-~]?(?:(["'`])(.+?)\1|([A-Za-z_]\w*))/g;

export function lineStart(text: string, offset: number): number {
  return offset === 0 ? 0 : text.lastIndexOf('\n', offset - 1) + 1;
}

/** Past the line break. */
export function lineEnd(text: string, offset: number): number {
  return text.indexOf('\n', offset) + 1 || text.length;
}

/** The bodies of the here documents that a statement opens on its last line, which lie below its end. */
export function heredocsBelow({ text, facts }: CodeFile, statement: Span): Edit[] {
  const from = lineStart(text, statement.end - 1);
  let start = lineEnd(text, statement.end - 1);
  const edits: Edit[] = [];
  for (const match of text.slice(from, start).matchAll(HEREDOC)) {
    const at = from + match.index;
    // A string that starts here is a here document; in `list <<item` or `"a <<B"` none does.
    const opens = facts.steps.some((step) => contains(step, (code) => code.start === at));
    if (!opens) continue;
    let end = start;
    for (let line = ''; line.trim() !== (match[2] ?? match[3]); end += line.length) {
      if (end >= text.length) throw new UnreadableError('a here document has no end');
      line = text.slice(end, lineEnd(text, end));
    }
    if (statement.start <= at && at < statement.end) edits.push({ start, end, text: '' });
    start = end;
  }
  return edits;
}

/** Joins sorted removals that only space parts, and takes the blank line that each would leave over. */
export function tidied(text: string, edits: readonly Edit[]): Edit[] {
  const isLines = (edit: Edit): boolean =>
    edit.text === '' && lineStart(text, edit.start) === edit.start && lineEnd(text, edit.end - 1) === edit.end;
  const joined: Edit[] = [];
  for (const edit of edits) {
    const last = joined.at(-1);
    const touches = last && isLines(last) && isLines(edit) && text.slice(last.end, edit.start).trim() === '';
    if (touches) last.end = edit.end;
    else joined.push({ ...edit });
  }
  return joined.map((edit) => {
    if (!isLines(edit)) return edit;
    const above = text.slice(lineStart(text, Math.max(edit.start - 1, 0)), edit.start);
    const below = text.slice(edit.end, lineEnd(text, edit.end));
    const [blankAbove, blankBelow] = [above.trim() === '', below.trim() === ''];
    if (blankAbove && (blankBelow || /^\s*(?:end\b|\})/.test(below)))
      return { ...edit, start: edit.start - above.length };
    return blankBelow && /(?:\bdo|\{|\|)\s*$/.test(above) ? { ...edit, end: edit.end + below.length } : edit;
  });
}

import type { Excerpt, Finding } from '../../model/findings.js';
import { graphemesOf, widthOf } from './cells.js';
import { escapeControls } from './escape.js';

const TAB = '    ';
const CUT = '…';
/** Cells kept in front of a span when the start of its line is cut. */
const LEAD_IN = 16;

export interface ExcerptRow {
  line: number;
  text: string;
  /** In terminal cells, on the line where the span starts. */
  underline?: { offset: number; length: number };
}

function printable(text: string): string {
  return escapeControls(text.replaceAll('\t', TAB));
}

/** The part of a text that lies in `width` cells from cell `from`, with a mark at each end that was cut. */
function window(text: string, from: number, width: number): string {
  if (from === 0 && widthOf(text) <= width) return text;
  const start = from === 0 ? 0 : from + CUT.length;
  let shown = from === 0 ? '' : CUT;
  let cell = 0;
  for (const segment of graphemesOf(text)) {
    const next = cell + widthOf(segment);
    if (next > from + width - CUT.length) return shown + CUT;
    // A wide character that straddles the left edge leaves a blank, to keep the underline in place.
    if (next > start) shown += cell < start ? ' ' : segment;
    cell = next;
  }
  return shown;
}

/** Where the span lies on its first line. An excerpt holds only the start of a minified line, and may end before it. */
function spanOf({ excerpt, line, column, endLine, endColumn }: Finding): ExcerptRow['underline'] {
  const text = excerpt.lines[line - excerpt.firstLine] ?? '';
  if (column > text.length) return undefined;
  const marked = text.slice(column - 1, endLine === line ? endColumn - 1 : undefined).trimEnd();
  const offset = widthOf(printable(text.slice(0, column - 1)));
  return { offset, length: Math.max(1, widthOf(printable(marked))) };
}

export function plainRows({ firstLine, lines }: Excerpt, width: number, from = 0): ExcerptRow[] {
  return lines.map((text, index) => ({
    line: firstLine + index,
    text: window(printable(text.trimEnd()), from, width),
  }));
}

/** Lays out a finding's code in rows of at most `width` cells, scrolled sideways where that brings the span into view. */
export function excerptRows(finding: Finding, width: number): ExcerptRow[] {
  const span = spanOf(finding);
  const from = span && span.offset + Math.min(span.length, LEAD_IN) >= width ? span.offset - LEAD_IN : 0;
  const underline = span && { offset: span.offset - from, length: Math.min(span.length, width - span.offset + from) };
  return plainRows(finding.excerpt, width, from).map((row) =>
    row.line === finding.line ? { ...row, underline } : row,
  );
}

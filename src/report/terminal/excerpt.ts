import stringWidth from 'string-width';
import type { Finding } from '../../model/findings.js';
import { escapeControls } from './escape.js';

const TAB = '    ';
const CUT = '…';
/** Cells kept in front of a span when the start of its line is cut. */
const LEAD_IN = 16;
/** A minified line may be megabytes long; only this many characters either side of the span are measured. */
const REACH = 1000;

const graphemes = new Intl.Segmenter('en');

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
  if (from === 0 && stringWidth(text) <= width) return text;
  const start = from === 0 ? 0 : from + CUT.length;
  let shown = from === 0 ? '' : CUT;
  let cell = 0;
  for (const { segment } of graphemes.segment(text)) {
    const next = cell + stringWidth(segment);
    if (next > from + width - CUT.length) return shown + CUT;
    // A wide character that straddles the left edge leaves a blank, to keep the underline in place.
    if (next > start) shown += cell < start ? ' ' : segment;
    cell = next;
  }
  return shown;
}

/** Lays out a finding's code in rows of at most `width` cells, scrolled sideways where that brings the span into view. */
export function excerptRows({ excerpt, line, column, endLine, endColumn }: Finding, width: number): ExcerptRow[] {
  const dropped = Math.max(0, column - 1 - REACH);
  const near = (text: string): string => text.slice(dropped, column + REACH).trimEnd();
  const spanLine = near(excerpt.lines[line - excerpt.firstLine] ?? '');
  const spanEnd = endLine === line ? endColumn - 1 - dropped : undefined;
  const offset = stringWidth(printable(spanLine.slice(0, column - 1 - dropped)));
  const length = Math.max(1, stringWidth(printable(spanLine.slice(column - 1 - dropped, spanEnd))));
  const inView = offset + Math.min(length, LEAD_IN) < width;
  const from = inView ? 0 : Math.max(0, offset - LEAD_IN);
  const underline = { offset: offset - from, length: Math.min(length, width - (offset - from)) };
  return excerpt.lines.map((text, index) => ({
    line: excerpt.firstLine + index,
    text: window(printable(near(text)), from, width),
    ...(excerpt.firstLine + index === line && { underline }),
  }));
}

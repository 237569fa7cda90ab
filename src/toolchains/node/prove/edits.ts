/** Writes switches into a file. They only add to its lines, so that none moves. */
import type { Span } from 'oxc-parser';
import type { BreakKind } from '../../../model/breaks.js';
import { SWITCH } from '../preload/prove/sites.cjs';

export interface Edit {
  offset: number;
  text: string;
  /** So many characters give way to the text. */
  removes?: number;
  /** It ends what another edit began. */
  closes?: boolean;
}

/** A break before it has a number. `site` is the id of its switch, in quotes. */
export interface Draft extends Span {
  kind: BreakKind;
  replacement: string;
  edits(site: string): Edit[];
}

const DECLARATION = `\ndeclare var ${SWITCH}: { (site: string): boolean; value(site: string): never; saw<V>(site: string, value: V): V; loads(step: number): void };\n`;

/** The space keeps it apart from a keyword, as in `return!x`. */
export function around({ start, end }: Span, before: string, after: string): Edit[] {
  return [
    { offset: start, text: ` ${before}` },
    { offset: end, text: after, closes: true },
  ];
}

/** Outer edits come before inner ones. */
export function edited(file: string, text: string, edits: readonly Edit[]): string {
  const ordered = [...edits.filter(({ closes }) => closes).toReversed(), ...edits.filter(({ closes }) => !closes)];
  let [result, position] = ['', 0];
  for (const edit of ordered.toSorted((one, other) => one.offset - other.offset)) {
    result += text.slice(position, edit.offset) + edit.text;
    position = edit.offset + (edit.removes ?? 0);
  }
  return result + text.slice(position) + (/\.[cm]?tsx?$/.test(file) ? DECLARATION : '');
}

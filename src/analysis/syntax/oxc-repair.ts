/** oxc gives no tree at all for most syntax errors. Taking out the bodies that hold them saves the rest of the file. */
import type { Span } from '../../model/code.js';

/** A line that opens a callback as a call's last argument, such as `it('adds', () => {`. */
const OPENS_A_CALLBACK = /^([ \t]*)[\w$.]+\(.*(?:=>|\))[ \t]*\{[ \t]*\r?$/gm;
const MOST_BODIES = 5000;

/** The bodies of callbacks by their indentation, the shortest first, so that an inner one is tried before its group. */
function bodiesIn(text: string): Span[] {
  const bodies: Span[] = [];
  for (const opening of text.matchAll(OPENS_A_CALLBACK)) {
    const start = opening.index + opening[0].length;
    const end = text.indexOf(`\n${opening[1]}}`, start);
    if (end > start) bodies.push({ start, end });
    if (bodies.length > MOST_BODIES) return [];
  }
  return bodies.toSorted((a, b) => a.end - a.start - (b.end - b.start));
}

/** The text with each body that does not parse by itself blanked, and where those were. */
export function withoutBrokenBodies(
  text: string,
  parses: (text: string) => boolean,
): { text: string; blanked: Span[] } {
  const blanked: Span[] = [];
  let repaired = text;
  for (const { start, end } of bodiesIn(text)) {
    const body = repaired.slice(start, end);
    if (parses(`async () => {${body}\n}`)) continue;
    repaired = repaired.slice(0, start) + body.replaceAll(/[^\n]/g, ' ') + repaired.slice(end);
    blanked.push({ start, end });
  }
  return { text: repaired, blanked };
}

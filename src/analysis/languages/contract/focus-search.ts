/** Finds focus markers in code that could not be parsed, since one of them turns off tests in other files too. */
import type { Span } from '../../../model/code.js';

const QUOTED = /'(?:[^'\\\n]|\\.)*'|"(?:[^"\\\n]|\\.)*"/;
export const SLASH_COMMENT = /\/\/.*|\/\*[^]*?(?:\*\/|$(?![^]))/;
export const TRIPLE_QUOTED = /"""[^]*?"""/;

/** Comments and strings are matched too, and so hide the markers inside them. */
export function focusSearchOf(marker: RegExp, comment: RegExp, ...strings: RegExp[]): RegExp {
  const rest = [...strings, QUOTED].map(({ source }) => source).join('|');
  return new RegExp(`(?<marker>${marker.source})|(?<comment>${comment.source})|${rest}`, 'gm');
}

export function searchForFocus(text: string, search: RegExp | undefined): { markers: Span[]; comments: Span[] } {
  const found = { markers: [] as Span[], comments: [] as Span[] };
  for (const { index: start, 0: whole, groups } of search ? text.matchAll(search) : []) {
    const span = { start, end: start + whole.length };
    if (groups?.marker) found.markers.push(span);
    else if (groups?.comment) found.comments.push(span);
  }
  return found;
}

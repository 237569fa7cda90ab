/** Compares the texts that tests expect with each other, and with what a controller writes. */
import { HOLE, outlineOf } from '../../ruby/values.js';
import type { Flash } from '../application.js';
import { UNKNOWN, type Wording } from './story.js';

const ENTITIES: Record<string, string> = {
  '&#39;': "'",
  '&#x27;': "'",
  '&quot;': '"',
  '&amp;': '&',
  '&lt;': '<',
  '&gt;': '>',
};

function tidy(text: string, ignoresCase: boolean | undefined): string {
  const plain = text
    .replaceAll(/&#?\w+;/g, (entity) => ENTITIES[entity] ?? entity)
    .replaceAll(/\s+/g, ' ')
    .trim();
  return ignoresCase ? plain.toLowerCase() : plain;
}

function compare(one: Wording, other: Wording, holds: (one: string, other: string) => boolean): boolean {
  const ignoresCase = one.ignoresCase || other.ignoresCase;
  return (['literal', 'symbolic'] as const).some(
    (key) =>
      !one[key].includes(UNKNOWN) &&
      !other[key].includes(UNKNOWN) &&
      holds(tidy(one[key], ignoresCase), tidy(other[key], ignoresCase)),
  );
}

export function isSame(one: Wording | undefined, other: Wording | undefined): boolean {
  if (!one || !other) return one === other;
  return Boolean(one.isPattern) === Boolean(other.isPattern) && compare(one, other, (left, right) => left === right);
}

function holdsWhole(outer: string, inner: string): boolean {
  const joins = (before: string, after: string): boolean =>
    (/[\p{L}\d]$/u.test(before) && /^[\p{L}\d]/u.test(after)) ||
    (/\d[.,]$|-$/.test(before) && /^\d/.test(after)) ||
    (/\d$/.test(before) && /^[.,]\d/.test(after));
  for (let at = outer.indexOf(inner); at >= 0; at = outer.indexOf(inner, at + 1)) {
    if (!joins(outer.slice(0, at), inner) && !joins(inner, outer.slice(at + inner.length))) return true;
  }
  return false;
}

/** Whether a page that holds `whole` says `part`. Words and numbers count only whole: "0 books" is not in "10 books". */
export function implies(whole: Wording, part: Wording): boolean {
  if (whole.isPattern || part.isPattern) return isSame(whole, part);
  return compare(whole, part, (outer, inner) => {
    const isWordy = /\p{L}{3}/u.test(inner.replaceAll(/‹.*?›/g, '')) || inner.startsWith('‹');
    const prose = inner.includes('‹') ? outer : outer.replaceAll(/‹.*?›/g, HOLE);
    return outer === inner || (isWordy && holdsWhole(prose, inner));
  });
}

/** `whole`: the text lies within the flash's fixed words. `around`: it also has what the flash fills in. */
export function partOf(flash: Flash, wording: Wording): 'whole' | 'around' | undefined {
  const written = tidy(outlineOf(flash.text), wording.ignoresCase);
  const sought = tidy(wording.literal.replaceAll(/‹.*?›/g, HOLE), wording.ignoresCase);
  const pieces = (wording.isPattern ? sought.split(/\\[a-z][*+]?|\.[*+]\??|[\^$]/i) : sought.split(HOLE))
    .map((piece) => (wording.isPattern ? piece.replaceAll('\\', '') : piece).trim())
    .filter(Boolean);
  if (!pieces.some((piece) => /\p{L}{3}/u.test(piece))) return undefined;
  if (pieces.every((piece) => written.includes(piece))) return pieces[0] === sought ? 'whole' : 'around';
  const fixed = written.split(HOLE).map((piece) => piece.trim().replace(/[.!]$/, ''));
  return fixed.length > 1 && fixed.some((piece) => /\p{L}{5}/u.test(piece) && sought.includes(piece))
    ? 'around'
    : undefined;
}

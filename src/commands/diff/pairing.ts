/** Which test of the head each test of the base has become. */
import { literalsIn } from '../../model/expression.js';
import { groupBy } from '../../model/group.js';
import { nameOf } from '../../model/paths.js';
import { wordsOf } from '../../model/words.js';
import type { Pair, Version } from './versions.js';

export interface Pairing {
  /** `isGuessed`: they are only alike. */
  pairs: (Pair & { isGuessed?: boolean })[];
  removed: Version[];
  added: Version[];
}

const MOST_COMPARISONS = 250_000;

export function overlap<Item>(one: ReadonlySet<Item>, other: ReadonlySet<Item>): number {
  let shared = 0;
  for (const item of one) shared += Number(other.has(item));
  return shared === 0 ? 0 : shared / (one.size + other.size - shared);
}

export function placeOf({ file, suites, name }: Version): string {
  return [file, ...suites.map((suite) => suite.name), name].join('::');
}

export function bodyOf({ code, name }: Version): string {
  return code.slice(code.indexOf(name.replaceAll(/\s+/g, '')) + name.replaceAll(/\s+/g, '').length);
}

/** Undefined for a test that says nothing. */
export function meaningOf({ content }: Version): string | undefined {
  if (!content || content.claims.length === 0) return undefined;
  const claims = content.claims.map(
    ({ subject, relation, expected, isNegated, tolerance, isUnordered, matcher, conditions }) =>
      [subject.key, relation, expected?.key, isNegated, tolerance, isUnordered, matcher, conditions.length].join(),
  );
  return [...claims, ...[...content.actions, ...content.rows].map(({ key }) => key)].join('\n');
}

export function valuesOf({ content }: Version): Set<string> {
  const { claims = [], actions = [], rows = [] } = content ?? {};
  return literalsIn(
    ...claims.filter(({ helper }) => helper?.name !== '').flatMap(({ subject, expected }) => [subject, expected]),
    ...actions,
    ...rows,
  );
}

export function wordsIn({ lines, start, end }: Version): Set<string> {
  return new Set(lines.text.slice(start, end).match(/[\p{L}\p{N}_]+/gu));
}

interface Features {
  title: Set<string>;
  words: Set<string>;
  values: Set<string>;
}

export function titleOf({ name }: Version): Set<string> {
  const words = wordsOf(name)
    .split(' ')
    .filter((word) => !/^(?:test|it|should|a|an|the)$/.test(word));
  return new Set(words.map((word) => word.replace(/s$/, '')));
}

function featuresOf(version: Version): Features {
  const words = wordsIn(version);
  for (const word of version.name.match(/[\p{L}\p{N}_]+/gu) ?? []) words.delete(word);
  return { title: titleOf(version), words, values: valuesOf(version) };
}

/** Zero for two that are not taken for one test. Neighbours share most of their words, so values or titles must agree too. */
function likeness(one: Features, other: Features, isSameFile: boolean): number {
  const [title, words] = [overlap(one.title, other.title), overlap(one.words, other.words)];
  const values = one.values.size + other.values.size === 0 ? words : overlap(one.values, other.values);
  const isAlike =
    (title === 1 && words >= 0.2) ||
    (title >= 0.5 && words >= 0.45) ||
    (words >= 0.6 && values >= 0.5) ||
    (isSameFile && title >= 0.3 && words >= 0.7);
  return isAlike ? title + words + values + Number(isSameFile) / 2 : 0;
}

function pairAlike(pairing: Pairing): void {
  const { removed, added } = pairing;
  const isLarge = removed.length * added.length > MOST_COMPARISONS;
  const near = groupBy(added, ({ file }) => nameOf(file));
  const features = new Map([...removed, ...added].map((version) => [version, featuresOf(version)]));
  const candidates = removed.flatMap((before) =>
    (isLarge ? (near.get(nameOf(before.file)) ?? []) : added).flatMap((after) => {
      const score = likeness(features.get(before)!, features.get(after)!, before.file === after.file);
      return score > 0 ? { before, after, score } : [];
    }),
  );
  const taken = new Set<Version>();
  for (const { before, after } of candidates.toSorted((a, b) => b.score - a.score)) {
    if (taken.has(before) || taken.has(after)) continue;
    taken.add(before).add(after);
    pairing.pairs.push({ before, after, isGuessed: before.name !== after.name });
  }
  pairing.removed = removed.filter((version) => !taken.has(version));
  pairing.added = added.filter((version) => !taken.has(version));
}

/** From the surest to the least sure. Titles can repeat, so the code comes into it first. */
const KEYS: ((version: Version) => string | undefined)[] = [
  (version) => `${placeOf(version)}\0${version.code}`,
  ({ file, code }) => `${file}\0${code}`,
  placeOf,
  ({ code }) => code,
  (version) => (bodyOf(version).length > 20 ? bodyOf(version) : undefined),
  meaningOf,
];

export function paired(before: Version[], after: Version[]): Pairing {
  const pairing: Pairing = { pairs: [], removed: before, added: after };
  for (const keyOf of KEYS) {
    if (pairing.removed.length === 0 || pairing.added.length === 0) return pairing;
    const waiting = groupBy(pairing.added, keyOf);
    const taken = new Set<Version>();
    pairing.removed = pairing.removed.filter((old) => {
      const key = keyOf(old);
      const match = key === undefined ? undefined : waiting.get(key)?.shift();
      if (match) pairing.pairs.push({ before: old, after: match });
      if (match) taken.add(match);
      return !match;
    });
    pairing.added = pairing.added.filter((version) => !taken.has(version));
  }
  pairAlike(pairing);
  return pairing;
}

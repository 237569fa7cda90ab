/** How far the outcomes that a lower test checks of a request go towards one outcome of the same case. */
import type { Support } from '../../reading.js';
import type { Page } from '../application.js';
import { type Exchange, type Outcome, UNKNOWN } from '../story/story.js';
import { implies, isSame, partOf } from '../story/wording.js';

export type Weight = Pick<Support, 'strength' | 'shortfall'>;

export interface Pair {
  browser: Exchange;
  lower: Exchange;
  /** The lower test's, less those that it cannot observe. */
  seen: readonly Outcome[];
  /** The page that the lower request leads to. */
  page(): Page | undefined;
}

const STRONG: Weight = { strength: 'strong' };

function equivalent(shortfall: string): Weight {
  return { strength: 'equivalent', shortfall };
}

function isOfData({ kind }: Outcome): boolean {
  return kind === 'count' || kind === 'attribute';
}

function provesChange({ seen, lower }: Pair): boolean {
  const writes = lower.destination?.verb !== 'GET' && lower.branch === 'success';
  return writes && seen.some((one) => one.positive && isOfData(one));
}

/** Whether a page that passes the lower check must pass the browser's. */
function entails(lower: Outcome, own: Outcome): boolean {
  if (!lower.value || !own.value || lower.positive !== own.positive) return false;
  return own.positive ? implies(lower.value, own.value) : implies(own.value, lower.value) && lower.subject === '';
}

function ofFlash(own: Outcome, pair: Pair): Weight | undefined {
  const { browser, lower, seen } = pair;
  const flashes = seen.filter(({ kind }) => kind === 'flash' || kind === 'text');
  if (flashes.some((other) => entails(other, own))) return STRONG;
  const flash = browser.ending?.flashes.find((one) => own.value && partOf(one, own.value));
  if (!own.positive || !flash || !own.value) return undefined;
  const same = seen.filter(
    ({ kind, positive, subject }) => kind === 'flash' && positive && (subject === flash.key || !subject),
  );
  const worded = same.find(({ value }) => value && partOf(flash, value));
  if (worded && browser.ending === lower.ending) {
    if (partOf(flash, own.value) === 'whole') return STRONG;
    // What a flash fills in may be a record's name, or a list of errors that is the whole point.
    return own.value.symbolic.includes('‹') ? equivalent('checks another part of the flash') : undefined;
  }
  if (same.some(({ value }) => !value)) return equivalent('checks that there is a flash, not its wording');
  // A test that checks the data as well means the flash for its own sake.
  const standsForData =
    browser.ending === lower.ending &&
    provesChange(pair) &&
    !browser.outcomes.some((one) => isOfData(one) || one.kind === 'other');
  return standsForData ? equivalent('checks the database, not the flash') : undefined;
}

function ofText(own: Outcome, pair: Pair): Weight | undefined {
  const { browser, seen, page } = pair;
  const match = seen.find((other) => (other.kind === 'text' || other.kind === 'flash') && entails(other, own));
  if (match && match.kind === 'flash' && !own.positive) return undefined;
  if (match) {
    const isSamePlace = !own.isNarrow || !own.positive || (match.isNarrow && match.subject === own.subject);
    return isSamePlace ? STRONG : { strength: 'weak', shortfall: 'finds that text anywhere on the page' };
  }
  if (!own.positive || !own.value) return undefined;
  const field = /^‹the (\w+) entered›$/.exec(own.value.symbolic)?.[1];
  const isStored = seen.some(
    ({ kind, positive, subject }) =>
      positive && (kind === 'count' || (kind === 'attribute' && subject.endsWith(`.${field}`))),
  );
  if (field && isStored && provesChange(pair)) return equivalent('checks the database, not the page');
  const isSentThere = seen.some(
    ({ kind, positive, subject }) =>
      kind === 'redirect' && positive && subject === (browser.landing ?? pair.lower.landing),
  );
  const isHeading =
    isSentThere && /^h[12]$|title/.test(own.subject) && (page()?.placesOf(own.value.literal).length ?? 0) > 0;
  return isHeading ? equivalent('checks the redirect, not the heading of that page') : undefined;
}

function ofRedirect(own: Outcome, { browser, seen }: Pair): Weight | undefined {
  const isElsewhere = /https?:|(?:domain|host): /.test(own.value?.literal ?? '');
  const loads = own.positive && browser.how === 'visit' && own.subject === browser.destination?.action && !isElsewhere;
  const isLoaded = seen.some(({ kind, positive, subject }) => kind === 'status' && positive && subject === 'success');
  if (loads && isLoaded && !seen.some(({ kind }) => kind === 'redirect')) return STRONG;
  const isNear =
    own.positive &&
    seen.some(
      ({ kind, positive, subject, value }) =>
        kind === 'redirect' &&
        positive &&
        subject === own.subject &&
        !/[[:]/.test(`${value?.literal}${own.value?.literal}`),
    );
  if (isNear) return equivalent('checks a redirect to that action, perhaps for another record');
  const stays = own.positive && browser.branch === 'invalid' && [browser.from, browser.label].includes(own.subject);
  return stays && seen.some(({ kind }) => kind === 'template')
    ? equivalent('checks the template, not the URL')
    : undefined;
}

function ofCount(own: Outcome, pair: Pair): Weight | undefined {
  const { browser, lower, seen } = pair;
  const counts = seen.filter(({ kind, subject }) => kind === 'count' && subject === own.subject);
  const direction = browser.label.endsWith('#destroy') ? '-1' : browser.label.endsWith('#create') ? '1' : undefined;
  if (counts.length > 0) {
    if (!counts.some(({ positive, value }) => positive === own.positive && (!value || !own.value))) return undefined;
    return !own.value || own.value.literal === direction
      ? STRONG
      : equivalent('checks that the count changes, not by how much');
  }
  const isOwnModel = browser.label.replaceAll(/ies#/g, 'y#').includes(own.subject);
  const isImplied = own.positive
    ? own.value?.literal === direction && lower.branch === 'success'
    : lower.branch === 'invalid';
  const saysSo = seen.some(({ kind, positive }) => kind === 'flash' && positive);
  return isOwnModel && isImplied && saysSo ? equivalent('checks the flash, which only implies the count') : undefined;
}

const BY_KIND: Partial<Record<Outcome['kind'], (own: Outcome, pair: Pair) => Weight | undefined>> = {
  flash: ofFlash,
  text: ofText,
  redirect: ofRedirect,
  count: ofCount,
};

function isRepeated(own: Outcome, other: Outcome): boolean {
  return (
    own.kind === other.kind &&
    own.positive === other.positive &&
    own.subject === other.subject &&
    (!own.isNarrow || Boolean(other.isNarrow)) &&
    !/…|‹\?›/.test(own.subject) &&
    !own.subject.includes(UNKNOWN) &&
    isSame(own.value, other.value)
  );
}

export function isContradicted(own: Outcome, seen: readonly Outcome[]): boolean {
  return seen.some((other) => isRepeated({ ...own, positive: !own.positive }, other));
}

function whatElse({ seen }: Pair): string {
  if (seen.length === 0) return 'checks it only under a condition, if at all';
  const kinds = [...new Set(seen.map(({ kind }) => (kind === 'other' || kind === 'attribute' ? 'data' : kind)))];
  return `checks only ${kinds.includes('text') || kinds.includes('element') ? 'other content' : `the ${kinds.join(' and ')}`}`;
}

export function weigh(own: Outcome, pair: Pair): Weight {
  const weight = pair.seen.some((other) => isRepeated(own, other)) ? STRONG : BY_KIND[own.kind]?.(own, pair);
  return weight ?? { strength: 'weak', shortfall: whatElse(pair) };
}

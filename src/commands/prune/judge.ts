/** Turns the readings of one browser test into its verdict. The conditions for HIGH are here and nowhere else. */
import type { PruneConfidence, PruneRow, Unread, Verdict } from '../../model/prune.js';
import type { Claim, Reading, Support } from './reading.js';

type Judgement = Pick<
  PruneRow,
  'verdict' | 'confidence' | 'existing_coverage' | 'auditor_note' | 'reason' | 'suggested_action' | 'unread'
>;
type Finding = Omit<Judgement, 'auditor_note'>;

const LOWER = 'the lower test ';
const WORTH = { strong: 100, equivalent: 30, weak: 1 } as const;
/** From the verdict that keeps most to the one that keeps least. */
const CAUTION: Verdict[] = ['KEEP', 'WRITE_NEW', 'PARTIAL', 'DELETE_COVERED'];

function listed(phrases: readonly string[]): string {
  const named = [...new Set(phrases)];
  return named.length > 1 ? `${named.slice(0, -1).join(', ')} and ${named.at(-1)}` : (named[0] ?? '');
}

function whatOf(claims: readonly Claim[]): string {
  const cases = [...new Set(claims.map(({ when }) => when))].map((when) => {
    const what = listed(claims.filter((claim) => claim.when === when).map((claim) => claim.what));
    return when ? `${what} ${when}` : what;
  });
  return cases.join(', then ');
}

function placeOf({ test }: Support): string {
  return `${test.file}:${test.line}`;
}

function better(one: Support, other: Support): number {
  return (
    WORTH[other.strength] - WORTH[one.strength] ||
    one.distance - other.distance ||
    one.doubts.length - other.doubts.length ||
    (one.test.file < other.test.file ? -1 : one.test.file > other.test.file ? 1 : one.test.line - other.test.line)
  );
}

interface Candidate {
  best: Support;
  /** Its best support for each claim. */
  supports: (Support | undefined)[];
  worth: number;
}

/** The one lower test that goes furthest. Where there is a gap, one that bears on it comes first. */
function bestTest(claims: readonly Claim[]): Candidate | undefined {
  const candidates = new Map<string, Candidate>();
  for (const [index, claim] of claims.entries()) {
    for (const support of claim.supports.filter(({ isBelowRoute }) => !isBelowRoute).toSorted(better)) {
      const candidate = candidates.get(placeOf(support)) ?? { best: support, supports: [], worth: 0 };
      candidates.set(placeOf(support), candidate);
      if (candidate.supports[index]) continue;
      candidate.supports[index] = support;
      // Many weak supports from far off do not outweigh one from the action's own test.
      candidate.worth += WORTH[support.strength] / (1 + support.distance) ** 2;
      if (better(support, candidate.best) < 0) candidate.best = support;
    }
  }
  const ranked = [...candidates.values()].toSorted(
    (one, other) => other.worth - one.worth || better(one.best, other.best),
  );
  return (
    ranked.find(({ supports }) => claims.some((claim, index) => supports[index] && !isCovered(claim))) ?? ranked[0]
  );
}

function isCovered({ supports }: Claim): boolean {
  return supports.some(({ strength }) => strength !== 'weak');
}

function isAboutLower(clause: string): boolean {
  return clause.startsWith(LOWER);
}

function usedBy(claims: readonly Claim[], { supports }: Candidate): Support[] {
  return claims.map((claim, index) => {
    const own = supports[index];
    return own && own.strength !== 'weak' ? own : claim.supports.toSorted(better)[0]!;
  });
}

function covered({ claims, actions, doubts }: Reading, candidate: Candidate, place: string): Finding {
  const { best } = candidate;
  const used = usedBy(claims, candidate);
  const others = used.map(placeOf).filter((other) => other !== placeOf(best));
  const all = [
    ...used.flatMap(({ strength, shortfall }) =>
      strength === 'strong' ? [] : [`the lower test ${shortfall ?? 'observes it in another way'}`],
    ),
    ...(others.length > 0 ? [`it also takes ${listed(others)}`] : []),
    ...(new Set(actions).size === 1 ? [] : ['there is not exactly one decisive action']),
    ...doubts,
    ...used.flatMap((support) => support.doubts),
  ];
  const ofLower = all.filter(isAboutLower).map((clause) => clause.slice(LOWER.length));
  const reservations = [
    ...all.filter((one) => !isAboutLower(one)),
    ...(ofLower.length > 0 ? [LOWER + listed(ofLower)] : []),
  ];
  const but = reservations.length > 0 ? `; but ${listed(reservations)}` : ', with the same role, branch and input';
  return {
    verdict: 'DELETE_COVERED',
    confidence: reservations.length > 0 ? 'MEDIUM' : 'HIGH',
    existing_coverage: placeOf(best),
    reason: `A lower test checks ${whatOf(claims)}${but}`,
    suggested_action: `Remove it block at ${place}`,
  };
}

function unsure({ unread }: Reading): string {
  return unread.length > 0 ? `; note that ${unread[0]!.what}` : '';
}

/** It would be covered, if what was not read changes nothing. */
function unconfirmed({ claims }: Reading, { best }: Candidate, unread: Unread[], place: string): Finding {
  const behaviour = whatOf(claims);
  return {
    verdict: 'PARTIAL',
    confidence: 'LOW',
    existing_coverage: placeOf(best),
    reason: `The lower test checks ${behaviour}, but it may be of another case, because ${unread[0]!.what}`,
    suggested_action: `Extend ${placeOf(best)} to cover this test's own set-up, where that differs, then remove it block at ${place}`,
    unread,
  };
}

function partial(reading: Reading, { best, supports }: Candidate, place: string): Finding {
  const gaps = reading.claims.filter((claim) => !isCovered(claim));
  const checked = reading.claims.filter((_, index) => supports[index] && supports[index].strength !== 'weak');
  const does = checked.length > 0 ? `checks ${whatOf(checked)}` : (best.shortfall ?? 'checks part of it');
  const { needs } = supports.find((support) => support?.strength === 'weak' && support.needs) ?? best;
  const ownCase = best.isOtherCase ? ", as a copy beside it that has this test's set-up and input" : '';
  const means = `${ownCase}${needs ? `, with \`${needs}\`` : ''}`;
  return {
    verdict: 'PARTIAL',
    confidence: 'LOW',
    existing_coverage: placeOf(best),
    reason: `The lower test ${does}; the gap is ${whatOf(gaps)}${unsure(reading)}`,
    suggested_action: `Extend ${placeOf(best)} to cover ${whatOf(gaps)}${means}, then remove it block at ${place}`,
    unread: reading.unread,
  };
}

function writeNew(reading: Reading, place: string): Finding {
  const { claims, actions, home } = reading;
  const behaviour =
    whatOf(claims) ||
    (actions.length > 0
      ? `a response without an error to ${[...new Set(actions)].join(', then ')}`
      : 'what its title describes');
  const found = claims.length > 0 ? `No lower test was found that checks ${behaviour}` : 'No assertion was found in it';
  return {
    verdict: 'WRITE_NEW',
    confidence: 'LOW',
    existing_coverage: '',
    reason: `${found}${unsure(reading)}`,
    suggested_action: `Author ${home.layer} test at ${home.path} covering ${behaviour}, then remove it block at ${place}`,
    unread: reading.unread,
  };
}

function kept(confidence: PruneConfidence, reason: string): Finding {
  return { verdict: 'KEEP', confidence, existing_coverage: '', reason, suggested_action: 'Leave selenium test as-is' };
}

function findingOf(reading: Reading, place: string): Finding {
  const { browserOnly, lowerAlready, claims } = reading;
  // It is kept whatever else covers it, so that two lower tests never delete each other.
  if (lowerAlready) return kept('MEDIUM', `It ${lowerAlready}, so it is a lower test already`);
  const fixed = browserOnly.filter(({ movable }) => !movable);
  if (fixed.length > 0) return kept('HIGH', `Needs a browser: it ${listed(fixed.map(({ what }) => what))}`);
  if (browserOnly.length > 0) {
    return kept('MEDIUM', `Needs a browser, or a costly move: it ${listed(browserOnly.map(({ what }) => what))}`);
  }
  const candidate = bestTest(claims);
  if (!candidate) return writeNew(reading, place);
  if (!claims.every(isCovered)) return partial(reading, candidate, place);
  const unread = [...reading.unread, ...usedBy(claims, candidate).flatMap((support) => support.unread ?? [])];
  return unread.length > 0 ? unconfirmed(reading, candidate, unread, place) : covered(reading, candidate, place);
}

/** A line can go only if every expansion can, so the most cautious finding stands for all. There is at least one. */
export function judge(readings: readonly Reading[], place: string): Judgement {
  const findings = readings.map((reading) => findingOf(reading, place));
  const rank = ({ verdict, confidence }: Finding): number =>
    2 * CAUTION.indexOf(verdict) + Number((confidence === 'HIGH') !== (verdict === 'KEEP'));
  const finding = findings.toSorted((one, other) => rank(one) - rank(other))[0]!;
  const notes = new Set(readings.flatMap((reading) => reading.notes));
  const below = readings
    .flatMap(({ claims }) => claims.flatMap(({ supports }) => supports))
    .find((one) => one.isBelowRoute);
  if (below && finding.verdict === 'WRITE_NEW') notes.add(`${placeOf(below)} ${below.shortfall}`);
  if (readings.length > 1) notes.add(`runs ${readings.length} times; the verdict is that of the least covered run`);
  const citations = new Set(findings.map(({ existing_coverage }) => existing_coverage));
  if (finding.verdict === 'DELETE_COVERED' && citations.size > 1) notes.add(`covered by ${listed([...citations])}`);
  const unread = [...new Map(finding.unread?.map((one) => [one.what, one])).values()];
  return { ...finding, unread, reason: finding.reason.replaceAll(/\s+/g, ' '), auditor_note: [...notes].join('; ') };
}

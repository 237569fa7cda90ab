/** What became of each claim of a test. */
import { operandOf } from '../../analysis/languages/contract/matchers/statements.js';
import type { CheckClaim, Content } from '../../model/claims.js';
import { INDEX } from '../../model/code.js';
import { allIn, type Expression, isSame, linksOf, literalsIn } from '../../model/expression.js';
import { type Comparison, compared, rankOf } from './strength.js';

export interface Match {
  before: CheckClaim;
  after: CheckClaim;
  comparison: Comparison;
  /** Its subject is only like the old one, as after an edit of the input. */
  isLoose?: boolean;
}

export interface Outcome {
  matches: Match[];
  lost: CheckClaim[];
  /** The new claims that stand for no old one. */
  gained: CheckClaim[];
}

/** Its members, without what they start from or are given. */
export function shapeOf(subject: Expression): string {
  const links = linksOf(subject);
  const names = links
    .filter(({ isCalled, owner, variable }) => (owner !== undefined || isCalled) && !variable)
    .map(({ name }) => name);
  const own = links.slice(Math.max(0, links.findLastIndex(({ variable }) => variable !== undefined) + 1));
  return names.length > 0
    ? own
        .filter(({ isCalled, owner }) => owner ?? isCalled)
        .map(({ name }) => name)
        .join('.')
    : '';
}

/** Whether it is a member of the whole, or something that is worked out from that alone. */
export function isPartOf(part: Expression, whole: Expression): boolean {
  for (let inner = operandOf(part) ?? part.parts[0], depth = 0; inner && depth < 8; depth += 1) {
    const isOtherVariable = inner.variable && whole.variable && inner.variable !== whole.variable;
    if (isSame(inner, whole) && inner.kind !== 'literal' && !isOtherVariable) return true;
    inner = inner.variable === undefined ? (operandOf(inner) ?? inner.parts[0]) : inner.owner;
  }
  return false;
}

/** Two variables that are made alike are still two. */
function isIdentical(one: Expression, other: Expression): boolean {
  return one.key === other.key && (one.written === other.written || !one.variable !== !other.variable);
}

function isKept(before: CheckClaim, after: CheckClaim): boolean {
  return compared(before, after).is === 'kept';
}

function isEquivalent(before: CheckClaim, after: CheckClaim): boolean {
  return before.relation === after.relation && isKept(before, after) && isKept(after, before);
}

function isOneKind(before: CheckClaim, after: CheckClaim): boolean {
  return before.relation === after.relation && Boolean(before.isNegated) === Boolean(after.isNegated);
}

function isAlike(before: CheckClaim, after: CheckClaim): boolean {
  return shapeOf(before.subject) === shapeOf(after.subject);
}

/** From the surest way for a new claim to stand for an old one to the least sure. */
const TIERS: ((before: CheckClaim, after: CheckClaim) => boolean)[] = [
  (before, after) => isIdentical(before.subject, after.subject) && isEquivalent(before, after),
  (before, after) => before.subject.key === after.subject.key && isEquivalent(before, after),
  (before, after) => isSame(before.subject, after.subject) && isEquivalent(before, after),
  (before, after) => isAlike(before, after) && isEquivalent(before, after),
  (before, after) =>
    isSame(before.subject, after.subject) && isOneKind(before, after) && compared(before, after).is === 'other',
  (before, after) => isSame(before.subject, after.subject) && isKept(before, after),
  (before, after) => isEquivalent(before, after) && !before.isIncidental,
  (before, after) => isSame(before.subject, after.subject) && before.relation === after.relation,
  (before, after) => isSame(before.subject, after.subject),
  (before, after) => isAlike(before, after) && before.relation === after.relation,
  (before, after) => isAlike(before, after) && shapeOf(before.subject) !== '',
];

/** Whether the values that it expected are all expected by these. */
function isSpreadOver({ subject, expected }: CheckClaim, claims: readonly CheckClaim[]): boolean {
  const values = [...literalsIn(expected)];
  const input = literalsIn(subject);
  const found = [
    ...literalsIn(...claims.map((claim) => claim.expected)),
    ...[...literalsIn(...claims.map((claim) => claim.subject))].filter((key) => !input.has(key)),
  ];
  return (
    values.length > 0 &&
    values.every((key) =>
      found.some((other) => other === key || (key.startsWith('"') && other.includes(key.slice(1, -1)))),
    )
  );
}

function isImplied(old: CheckClaim, before: Content, after: Content): boolean {
  const isRepeat = before.claims.some(
    (twin) => twin !== old && twin.step === old.step && isIdentical(twin.subject, old.subject) && isKept(old, twin),
  );
  return after.claims.some((claim) => {
    if (claim.subject.key === old.subject.key || isSame(claim.subject, old.subject))
      return (
        isKept(old, claim) && (isRepeat || !isEquivalent(old, claim) || before.actions.length !== after.actions.length)
      );
    // To look at a part, the whole has to be there. An exact whole settles each part.
    if (isPartOf(claim.subject, old.subject)) return rankOf(old) <= 2 || (old.relation === 'called' && !old.expected);
    const isWhole = claim.relation === 'equals' && claim.expected?.kind !== 'literal';
    const isNew = !before.claims.some((one) => isSame(one.subject, claim.subject) && isEquivalent(one, claim));
    return (
      isPartOf(old.subject, claim.subject) &&
      (claim.matcher === 'snapshot' ||
        (isWhole &&
          (isNew || (claim.expected?.kind !== 'member' && claim.step === old.step) || isSpreadOver(old, [claim]))))
    );
  });
}

/** `list[2]` was the value, and now some item of `list` is. */
function anywhereMatch(old: CheckClaim, gained: readonly CheckClaim[]): Match | undefined {
  const isOfList = ({ subject, relation, expected }: CheckClaim): boolean =>
    relation === 'contains' && isSame(subject, old.subject.owner) && isSame(expected, old.expected);
  const after = old.relation === 'equals' && old.subject.name === INDEX ? gained.find(isOfList) : undefined;
  return (
    after && { before: old, after, comparison: { is: 'weaker', how: 'no longer checks the order', isSlight: true } }
  );
}

/** A check of a part or of the whole, in place of the old one. */
function nearMatch(old: CheckClaim, gained: readonly CheckClaim[]): Match | undefined {
  const parts = gained.filter(({ subject }) => isPartOf(subject, old.subject));
  const after = parts[0] ?? gained.find(({ subject }) => isPartOf(old.subject, subject));
  if (!after) return undefined;
  const size = old.expected?.parts.length ?? 0;
  const isLess =
    parts.length > 0
      ? old.relation === 'equals' &&
        size > 0 &&
        parts.filter((part) => part.subject.name !== 'length').length < size &&
        !parts.some(({ subject }) => /^(?:map|join|to\w+|json|keys|values|String|stringify)$/i.test(subject.name))
      : rankOf(after) <= 2 && rankOf(old) > 2;
  const how =
    parts.length > 0
      ? 'checks only a part of a value that it checked whole'
      : 'checks only that a value is there, where it checked what is in it';
  return {
    before: old,
    after,
    comparison: isLess ? { is: 'weaker', how, isAlsoChanged: parts.length > 1 } : { is: 'other' },
  };
}

export function outcomeOf(before: Content, after: Content): Outcome {
  const matches: Match[] = [];
  const free = new Set(after.claims);
  let left = before.claims;
  for (const fits of TIERS) {
    left = left.filter((old) => {
      for (const claim of free) {
        if (!fits(old, claim)) continue;
        free.delete(claim);
        matches.push({
          before: old,
          after: claim,
          comparison: compared(old, claim),
          isLoose: old.subject.key !== claim.subject.key,
        });
        return false;
      }
      return true;
    });
  }
  const gained = [...free];
  const edited = [
    ...gained,
    ...matches.filter(({ comparison, isLoose }) => comparison.is !== 'kept' || isLoose).map((match) => match.after),
  ];
  const lost: CheckClaim[] = [];
  for (const old of left) {
    const near = anywhereMatch(old, gained) ?? (isSpreadOver(old, edited) ? null : nearMatch(old, gained));
    if (near?.comparison.is !== 'weaker' && isImplied(old, before, after)) continue;
    if (near) matches.push(near);
    else if (near === undefined) lost.push(old);
  }
  for (const match of matches.filter(({ comparison }) => comparison.is === 'weaker')) {
    const others = gained.filter((claim) => !matches.some((one) => one.after === claim));
    const isMadeUp =
      others.some(({ subject }) => allIn(subject).some((part) => isSame(part, match.after.subject))) &&
      (isSpreadOver(match.before, [match.after, ...others]) || literalsIn(match.before.expected).size === 0);
    // An old check of the same expression may be of another moment.
    const fresh = edited.filter(
      (claim) =>
        claim !== match.after &&
        !before.claims.some((old) => isIdentical(old.subject, claim.subject) && isEquivalent(old, claim)),
    );
    if (isMadeUp || isImplied(match.before, before, { ...after, claims: fresh })) match.comparison = { is: 'kept' };
  }
  const used = new Set(matches.map((match) => match.after));
  return { matches, lost, gained: gained.filter((claim) => !used.has(claim)) };
}

/** Whether one of these, from elsewhere in the change, makes the same check. */
export function isMadeBy(old: CheckClaim, claims: readonly CheckClaim[]): boolean {
  const hasValues = literalsIn(old.expected).size > 0;
  return claims.some(
    (claim) =>
      (isSame(claim.subject, old.subject) || (isAlike(old, claim) && (hasValues || shapeOf(old.subject) !== ''))) &&
      isKept(old, claim),
  );
}

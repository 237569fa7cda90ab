/** How two statements about one subject compare. */
import {
  ANYTHING,
  BROAD_ERROR,
  IN_ANY_ORDER,
  IN_PART,
  TRANSPARENT,
} from '../../analysis/languages/contract/matchers/words.js';
import type { Relation, Statement } from '../../model/claims.js';
import { allIn, type Expression, isSame, literalsIn } from '../../model/expression.js';

export type Comparison =
  /** `kept`: the same, or stronger. `other`: there is no telling. */
  | { is: 'kept' | 'changed' | 'other' }
  /** `how` follows the test's name. `isSlight`: little is lost. `isAlsoChanged`: the old check does not imply the new one. */
  | { is: 'weaker'; how: string; isSlight?: boolean; isAlsoChanged?: boolean };

const KEPT: Comparison = { is: 'kept' };
const CHANGED: Comparison = { is: 'changed' };
const OTHER: Comparison = { is: 'other' };
const NEARLY = 0.75;
/** Against the value, this much is rounding. */
const ROUNDING = 1e-3;

const RANK: Record<Relation, number> = {
  equals: 4,
  called: 4,
  raises: 4,
  other: 3,
  contains: 3,
  above: 3,
  below: 3,
  either: 3,
  type: 2,
  truthy: 1,
  present: 1,
};
const WHAT: Partial<Record<Relation, string>> = {
  equals: 'the exact value',
  contains: 'a part or a pattern',
  above: 'a lower bound',
  below: 'an upper bound',
  either: 'one of several conditions',
  type: 'the type',
  truthy: 'that it is truthy',
  present: 'that it is there',
  called: 'a call',
  raises: 'an error',
};

export function rankOf({ relation, isNegated, expected }: Statement): number {
  if (isNegated) return relation === 'equals' ? 1 : Math.min(3, RANK[relation]);
  return relation === 'equals' && expected && isAnything(expected) ? 2 : RANK[relation];
}

function weaker(how: string, isSlight = false, isAlsoChanged = false): Comparison {
  return { is: 'weaker', how, isSlight, isAlsoChanged };
}

function isAnything({ kind, name, variable }: Expression): boolean {
  return kind === 'member' && variable === undefined && ANYTHING.test(name);
}

function isInPart({ kind, name, parts }: Expression): boolean {
  return kind === 'member' && parts.length > 0 && IN_PART.test(name);
}

/** Whether it is written out, so that another key means another value. */
function isWrittenOut(value: Expression): boolean {
  return allIn(value).every(
    ({ kind, name, owner }) => kind !== 'member' || (!owner && /^[A-Z]/.test(name)) || /^(?:new|of|to\w+)$/.test(name),
  );
}

function worstOf(all: readonly Comparison[]): Comparison {
  const weak = all.filter((one) => one.is === 'weaker');
  const isAlsoChanged = all.some(({ is }) => is === 'changed');
  const worst = weak.find(({ isSlight }) => !isSlight) ?? weak[0];
  return worst
    ? { ...worst, isAlsoChanged: worst.isAlsoChanged || isAlsoChanged }
    : isAlsoChanged
      ? CHANGED
      : (all.find(({ is }) => is === 'other') ?? KEPT);
}

function textOf(value: Expression | undefined): string | undefined {
  if (value?.kind === 'pattern') return value.name.replaceAll(/\\(\W)|^\^|\$$/g, '$1');
  return typeof value?.value === 'string' ? value.value : undefined;
}

/** What is lost where `part` stands for `whole`. */
function asPart(whole: Expression | undefined, part: Expression | undefined, how: string): Comparison {
  const [long, short] = [textOf(whole), textOf(part)];
  if (long !== undefined && short !== undefined) {
    const pieces = short.split(/\\[a-z][*+?]?|\.[*+]\??|\[.*?\][*+?]?|[(){}|]/i).filter(Boolean);
    const kept = pieces.filter((piece) => long.includes(piece));
    return weaker(
      how,
      kept.join('').length >= NEARLY * long.length || short.length >= long.length,
      kept.length < pieces.length,
    );
  }
  const [before, after] = [literalsIn(whole), literalsIn(part)];
  const isWhole = isSame(whole, part) || (before.size > 0 && [...before].every((key) => after.has(key)));
  return weaker(
    how,
    isWhole,
    long === undefined && before.size > 0 && short === undefined && [...after].some((key) => !before.has(key)),
  );
}

function ofEntries(before: Expression, after: Expression, isPartial: boolean): Comparison {
  const find = (record: Expression, { name, key }: Expression): Expression | undefined =>
    record.parts.find((one) => (one.kind === 'entry' ? one.name === name : one.key === key));
  const lost = before.parts.filter((one) => !find(after, one));
  const gained = after.parts.filter((one) => !find(before, one));
  const kept = before.parts.flatMap((one) => (find(after, one) ? ofValues(one, find(after, one)!, isPartial) : []));
  if (!isPartial) return worstOf([...kept, ...(lost.length + gained.length > 0 ? [CHANGED] : [])]);
  return worstOf([
    ...kept,
    ...(lost.length > gained.length
      ? [weaker(`no longer checks \`${lost[0]!.name}\``, false, true)]
      : lost.length > 0
        ? [CHANGED]
        : []),
  ]);
}

/** `isPartial`: a record that lacks an entry checks less. */
function ofValues(before: Expression, after: Expression, isPartial = false): Comparison {
  if (before.key === after.key) return KEPT;
  const [first, second] = [before, after].map((one) =>
    one.isCalled && one.parts.length === 1 && TRANSPARENT.test(one.name) ? one.parts[0]! : one,
  ) as [Expression, Expression];
  if (first !== before || second !== after) return ofValues(first, second, isPartial);
  if (isAnything(before)) return KEPT;
  if (isAnything(after)) return weaker('accepts anything where it expected a value');
  if (before.written === after.written && !isWrittenOut(before)) return KEPT;
  if (isInPart(after)) {
    return isInPart(before)
      ? ofValues(before.parts[0]!, after.parts[0]!, true)
      : asPart(
          before,
          after.parts.length > 1 ? after : after.parts[0],
          'matches in part a value that it matched whole',
        );
  }
  if (isInPart(before)) return KEPT;
  if (IN_ANY_ORDER.test(after.name) && !IN_ANY_ORDER.test(before.name))
    return weaker('no longer checks the order', true);
  if (before.kind === 'literal' && after.kind === 'pattern')
    return asPart(before, after, 'matches a pattern where it expected a value');
  if (before.kind === 'record' && after.kind === 'record') return ofEntries(before, after, isPartial);
  if (
    before.kind === after.kind &&
    before.kind !== 'literal' &&
    before.kind !== 'pattern' &&
    before.parts.length === after.parts.length
  ) {
    const owners = before.owner && after.owner ? [ofValues(before.owner, after.owner)] : [];
    const inner = worstOf([
      ...owners,
      ...before.parts.map((part, index) => ofValues(part, after.parts[index]!, isPartial && before.kind === 'entry')),
    ]);
    // Another name for the same thing cannot be told from another thing.
    return inner.is === 'kept' && before.name !== after.name ? OTHER : inner;
  }
  return isWrittenOut(before) && isWrittenOut(after) ? CHANGED : OTHER;
}

function ofTolerance({ tolerance: old = 0, expected }: Statement, { tolerance = 0 }: Statement): Comparison {
  if (tolerance <= old) return KEPT;
  const size = typeof expected?.value === 'number' ? Math.abs(expected.value) || 1 : 1;
  const how =
    old > 0
      ? `allows a difference of ${tolerance}, where it allowed ${old}`
      : `allows a difference of ${tolerance}, where it was exact`;
  return weaker(how, tolerance <= ROUNDING * size && (old === 0 || tolerance <= 10 * old));
}

function ofErrors({ expected: old }: Statement, { expected }: Statement): Comparison {
  if (!old || BROAD_ERROR.test(old.name) || old.key === expected?.key) return KEPT;
  if (!expected || BROAD_ERROR.test(expected.name))
    return weaker(`accepts any error, where it expected ${old.name || 'one of a few'}`);
  return expected.parts.some(({ key }) => key === old.key)
    ? weaker(`accepts other errors beside ${old.name}`)
    : CHANGED;
}

function ofOneRelation(before: Statement, after: Statement): Comparison {
  const { relation, expected: old } = before;
  const { expected } = after;
  if (relation === 'raises') return ofErrors(before, after);
  if (relation === 'other' && before.matcher !== after.matcher) return OTHER;
  if (!old || !expected)
    return old && relation === 'called' && !before.isNegated && old.parts.some((part) => !isAnything(part))
      ? weaker('no longer checks the arguments of a call')
      : KEPT;
  if (before.isNegated) return ofValues(old, expected).is === 'kept' ? KEPT : OTHER;
  if (
    (relation === 'above' || relation === 'below') &&
    typeof old.value === 'number' &&
    typeof expected.value === 'number'
  ) {
    // `> 1` and `>= 2` are one bound.
    const slack = Number(Number.isInteger(old.value) && Number.isInteger(expected.value));
    const isWider = relation === 'above' ? expected.value < old.value - slack : expected.value > old.value + slack;
    return isWider ? weaker(`widens a bound from ${old.value} to ${expected.value}`, false, true) : KEPT;
  }
  if (relation === 'either' && old.parts.length > 0 && old.parts.length !== expected.parts.length)
    return expected.parts.length < old.parts.length ? KEPT : weaker('accepts more alternatives', false, true);
  const [long, short] = [textOf(old), textOf(expected)];
  if (relation === 'contains' && long !== undefined && short !== undefined && long !== short) {
    if (short.includes(long)) return KEPT;
    return long.includes(short) && short.length < NEARLY * long.length
      ? weaker('looks for less of a text', short.length > 15, true)
      : CHANGED;
  }
  const order =
    after.isUnordered && !before.isUnordered && !(old.kind === 'list' && old.parts.length < 2)
      ? weaker('no longer checks the order', true)
      : KEPT;
  const isSameSet =
    after.isUnordered &&
    old.parts.length === expected.parts.length &&
    old.parts.every(({ key }) => expected.parts.some((part) => part.key === key));
  return worstOf([
    isSameSet ? KEPT : ofValues(old, expected, relation === 'contains'),
    ofTolerance(before, after),
    order,
  ]);
}

function isFalsy({ relation, expected, isNegated }: Statement): boolean {
  if (relation === 'truthy') return isNegated === true;
  return (
    relation === 'equals' && !isNegated && (expected?.kind === 'literal' ? !expected.value : expected?.key === 'list ')
  );
}

export function compared(before: Statement, after: Statement): Comparison {
  if (before.relation === after.relation && Boolean(before.isNegated) === Boolean(after.isNegated))
    return ofOneRelation(before, after);
  if (after.relation === 'other' || (before.relation === 'other' && (!before.expected || rankOf(after) > 1)))
    return OTHER;
  const isBoolean = typeof before.expected?.value === 'boolean';
  if (isBoolean && after.relation === 'truthy') return before.expected!.value === !after.isNegated ? KEPT : CHANGED;
  if (isFalsy(before) && isFalsy(after)) return KEPT;
  // The opposite of what was expected is another expectation, however loosely it is put.
  if (
    before.relation === after.relation ||
    (isFalsy(before) && !isBoolean && before.expected?.value !== 0) ||
    isFalsy(after)
  )
    return CHANGED;
  const [old, now] = [rankOf(before), rankOf(after)];
  if (now >= old) return now > old || old === 1 ? KEPT : OTHER;
  if (before.isNegated || before.relation === 'called' || before.relation === 'raises') return OTHER;
  const how = `checks only ${after.isNegated ? 'what it is not' : WHAT[after.relation]}, where it checked ${WHAT[before.relation] ?? 'more'}`;
  return after.relation === 'contains' && !after.isNegated ? asPart(before.expected, after.expected, how) : weaker(how);
}

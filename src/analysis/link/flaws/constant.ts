/** Checks that hold whatever the code does. */
import type { CheckMeaning, Claim } from '../../languages/contract/vocabulary.js';
import type { Code, Constant } from '../../../model/code.js';
import type { Flaw } from '../../../model/tests.js';
import { bareName } from '../../../model/traverse.js';
import { wordsOf } from '../../../model/words.js';
import { type Event, isOwnFlow } from '../behaviour/trace.js';
import { boundValue, operate } from '../names/constants.js';
import type { Examined } from './subject.js';
import { truthOfAnObject } from './truthy.js';

type Form = (Flaw & { kind: 'constant' })['form'];
type Comparison = Extract<Claim, { expected: Code }>;

const LENGTH = /^(length|len|size|count)$/i;
const ABOUT_EQUALITY =
  /\b(eq|ne|equals?|equality|equatable|reflexiv\w*|identity|itself|same|hash\w*|compar\w*|cmp|ord|ordering|nan|operators?)\b/;

const HOLDS: Record<Comparison['relation'], (a: NonNullable<Constant>, b: NonNullable<Constant>) => boolean> = {
  '==': (a, b) => a === b,
  '!=': (a, b) => a !== b,
  '<': (a, b) => a < b,
  '<=': (a, b) => a <= b,
  '>': (a, b) => a > b,
  '>=': (a, b) => a >= b,
};

export function constancy(examined: Examined, event: Event, meaning: CheckMeaning): Flaw | undefined {
  // In a callback, `assert(true)` counts the calls or marks a way as right.
  if (meaning.style !== 'assertion' || !isOwnFlow(event.place) || event.place.frame?.how === 'handed') return undefined;
  // `assert True` on one way and a failure on the other make one check.
  const { conditional, attempts } = event.place;
  const isOneOfTwoWays = (conditional || attempts.length > 0) && examined.checks.length > 1;
  const claim = claimOf(event);
  const form = claim && formOf(claim);
  if (claim && !form) return truthOfAnObject(examined, event, claim);
  if (
    !form ||
    (form === 'constants' && isOneOfTwoWays) ||
    (form === 'itself' && testsEquality(examined, event, claim.actual))
  )
    return undefined;
  return { kind: 'constant', form };
}

/** The claim, with `assert a == b` read as a comparison. */
function claimOf({ call, meaning }: Event): Claim | undefined {
  const claim = call && meaning?.is === 'check' ? meaning.claim?.(call) : undefined;
  if (claim?.relation !== 'true' || claim.actual.kind !== 'operation') return claim;
  const { operator, operands } = claim.actual;
  const [actual, expected, third] = operands;
  const isComparison = Object.hasOwn(HOLDS, operator) && actual && expected && !third;
  return isComparison ? { relation: operator as Comparison['relation'], actual, expected } : claim;
}

/** Only what is written out: a named constant may be the very thing that is checked. */
function written(code: Code): Constant | undefined {
  if (code.kind === 'literal') return code.value;
  return code.kind === 'operation' && code.operator !== 'template' ? operate(code, written) : undefined;
}

/** Two lists that are written out alike. */
function areSameLiterals(a: Code, b: Code): boolean {
  if (a.kind !== 'collection' || b.kind !== 'collection' || a.type || a.items.length !== b.items.length) return false;
  return a.items.every((item, index) => {
    const twin = b.items[index];
    return item.kind === 'literal' && twin?.kind === 'literal' && item.value === twin.value;
  });
}

function formOf(claim: Claim): Form | undefined {
  const { relation, actual } = claim;
  const value = written(actual);
  if (!('expected' in claim)) {
    if (relation === 'true' && actual.kind === 'collection' && actual.shape === 'tuple' && actual.items.length > 1)
      return 'tuple';
    const hasTrueSide = actual.kind === 'operation' && actual.operator === '||' && actual.operands.some(written);
    if (relation === 'true' && hasTrueSide) return 'constants';
    const holds = relation === 'true' ? Boolean(value) : relation === 'false' ? value === false : value !== null;
    return value !== undefined && holds ? 'constants' : undefined;
  }
  if (relation === '==' && areSameLiterals(actual, claim.expected)) return 'constants';
  const other = written(claim.expected);
  if (value !== undefined && other !== undefined) {
    return typeof value === typeof other && HOLDS[claim.relation](value ?? 0, other ?? 0) ? 'constants' : undefined;
  }
  if (relation === '==' && bareName(actual) !== undefined && bareName(actual) === bareName(claim.expected))
    return 'itself';
  const isNeverBelow = (length: Code, limit: Constant | undefined, strict: boolean): boolean =>
    isLength(length) && limit === (strict ? -1 : 0);
  if (relation.startsWith('>') && isNeverBelow(actual, other, relation === '>')) return 'length';
  return relation.startsWith('<') && isNeverBelow(claim.expected, value, relation === '<') ? 'length' : undefined;
}

function isLength(code: Code): boolean {
  const last = code.kind === 'chain' ? code.links.at(-1) : undefined;
  if (code.kind !== 'chain' || !last || !LENGTH.test(last.name)) return false;
  const isMember = code.links.length > 1 || code.head !== undefined;
  return isMember ? !last.args?.length : last.name === 'len' && last.args?.length === 1;
}

/** `x == x` is a fair test of a type's own equality. */
function testsEquality({ test, checks }: Examined, event: Event, actual: Code): boolean {
  const given = event.call?.chain.links.flatMap(({ args }) => args ?? []) ?? [];
  const messages = given.flatMap((code) => (code.kind === 'literal' ? String(code.value) : []));
  if ([...test.titles, ...messages].some((text) => ABOUT_EQUALITY.test(wordsOf(text)))) return true;
  const name = bareName(actual) ?? '';
  const others = checks.filter((check) => check !== event).map(claimOf);
  if (others.some((claim) => claim?.relation === '!=' && [claim.actual, claim.expected].map(bareName).includes(name))) {
    return true;
  }
  const value = boundValue(name, event.place.scope)?.code;
  const maker = value?.kind === 'chain' ? value.links[0] : undefined;
  const isInstance = value?.kind === 'collection' || maker?.constructs || /^[A-Z]/.test(maker?.name ?? '');
  return Boolean(isInstance) && others.length > 0;
}

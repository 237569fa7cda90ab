/** Checks that are written with no library: a comparison under `if`, and a failure in its arm. */
import type { Code } from '../../../model/code.js';
import { bareName, contains, walk } from '../../../model/traverse.js';
import type { Call } from '../contract/names.js';
import type { Claim } from '../contract/vocabulary.js';

const OPPOSITE = new Map<string, '==' | '!=' | '<' | '<=' | '>' | '>='>([
  ['!=', '=='],
  ['==', '!='],
  ['<', '>='],
  ['<=', '>'],
  ['>', '<='],
  ['>=', '<'],
]);
const EQUALITY = /^(?:reflect\.DeepEqual|(?:bytes|slices|maps|cmp)\.Equal)$/;

function conditionOf({ chain, scope }: Call): Code | undefined {
  let condition: Code | undefined;
  for (const step of scope.steps) {
    if (step.start > chain.start || step.end < chain.end) continue;
    walk(step, (code) => {
      if (code.kind !== 'block' || code.role !== 'branch' || code.arms.length > 1) return;
      if (code.arms[0]?.[0] === chain && scope.file.text.startsWith('if', code.start)) condition = code.heads.at(-1);
    });
  }
  return condition;
}

function negationOf(condition: Code | undefined): Claim | undefined {
  if (condition?.kind !== 'operation') return undefined;
  const [actual, expected] = condition.operands;
  const relation = OPPOSITE.get(condition.operator);
  if (relation && actual && expected) return { relation, actual, expected };
  if (condition.operator !== '!' || actual?.kind !== 'chain') return undefined;
  const [first, second] = actual.links.at(-1)?.args ?? [];
  const comparesThem = first && second && EQUALITY.test(actual.links.map(({ name }) => name).join('.'));
  return comparesThem ? { relation: '==', actual: first, expected: second } : undefined;
}

function isWrittenOut(code: Code): boolean {
  return code.kind === 'literal' || (code.kind === 'operation' && code.operands.every(isWrittenOut));
}

/** What the `if` around a failure demands, where its form alone may settle it. */
export function guardClaim(call: Call): Claim | undefined {
  const claim = negationOf(conditionOf(call));
  if (!claim || !('expected' in claim)) return undefined;
  const { relation, actual, expected } = claim;
  const isItself = bareName(actual) !== undefined && bareName(actual) === bareName(expected);
  const isLowerBound = relation === '>=' && expected.kind === 'literal' && expected.value === 0;
  return isItself || isLowerBound || (isWrittenOut(actual) && isWrittenOut(expected)) ? claim : undefined;
}

/** A benchmark, or a test that only has to get through, drops an answer on purpose. */
export function isStatementOfATest({ chain, scope: { owner, steps } }: Call): boolean {
  if (owner?.kind !== 'routine' || /panic|crash|race|alloc/i.test(owner.name ?? '')) return false;
  if (!owner.parameters.some(({ type }) => type === 'testing.T')) return false;
  const holdsIt = (code: Code): boolean => code.kind === 'block' && code.arms.some((arm) => arm.includes(chain));
  const recovers = (code: Code): boolean => code.kind === 'chain' && code.links[0]?.name === 'recover';
  return (
    steps.some((step) => step === chain || contains(step, holdsIt)) && !steps.some((step) => contains(step, recovers))
  );
}

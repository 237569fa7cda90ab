/** What assertions say of their operands. */
import type { Code } from '../../../model/code.js';
import { positional } from '../../../model/traverse.js';
import { literal } from '../../syntax/build.js';
import type { Call } from '../contract/names.js';
import { claim, lastCall } from '../contract/terms.js';
import type { Claim } from '../contract/vocabulary.js';
import { receiverOf } from './calls.js';

type Relation = Claim['relation'];

/** Tried on a name without its `Should`, `Be`, `Is` and `Are`. */
const RELATIONS: [RegExp, Relation][] = [
  [/^(?:|Equal(?:To)?|StrictEqual|Same(?:As)?|Equivalent(?:To)?)$/, '=='],
  [/^Not(?:|Equal(?:To)?|Same(?:As)?)$/, '!='],
  [/^True$/, 'true'],
  [/^False$/, 'false'],
  [/^NotNull$/, 'not-null'],
  [/^Greater(?:Than)?$/, '>'],
  [/^Greater(?:Than)?OrEqual(?:To)?$/, '>='],
  [/^Less(?:Than)?$/, '<'],
  [/^Less(?:Than)?OrEqual(?:To)?$/, '<='],
];

function relationOf(name: string): Relation | undefined {
  const bare = name.replace(/^(?:Should|Is|Are)?(Not)?(?:Be)?/, '$1');
  return RELATIONS.find(([pattern]) => pattern.test(bare))?.[1];
}

/** `Assert.That(actual, Is.EqualTo(expected))`. */
function constraintClaim(actual: Code | undefined, constraint: Code | undefined): Claim | undefined {
  if (!constraint || constraint.kind === 'literal') return claim('true', actual);
  if (constraint.kind !== 'chain' || constraint.links[0]?.name !== 'Is') return undefined;
  const relation = relationOf(constraint.links.map(({ name }) => name).join(''));
  return relation && claim(relation, actual, constraint.links.at(-1)?.args?.[0]);
}

export function assertClaim(call: Call): Claim | undefined {
  const last = call.chain.links.at(-1);
  const [first, second, third] = positional(last);
  if (!last || last !== lastCall(call)) return undefined;
  if (last.name === 'That') return constraintClaim(first, second);
  const relation = relationOf(last.name);
  if (relation === '==' || relation === '!=') {
    // With a comparer, the comparer is what is tested.
    return third && third.kind !== 'literal' ? undefined : claim(relation, second, first);
  }
  // MSTest's `IsGreaterThan` takes the bound first.
  const isBoundFirst = /^Is(?:Greater|Less)/.test(last.name);
  return relation && (isBoundFirst ? claim(relation, second, first) : claim(relation, first, second));
}

/** `actual.Should().Be(expected)`, `actual.ShouldBe(expected)` and `Check.That(actual).IsEqualTo(expected)`. */
export function fluentClaim({ chain }: Call): Claim | undefined {
  const last = chain.links.at(-1);
  const opener = chain.links.at(-2);
  const relation = last && relationOf(last.name);
  const [expected, more] = positional(last);
  if (!relation || (more && more.kind !== 'literal')) return undefined;
  if (opener?.name === 'That') return claim(relation, opener.args?.[0], expected);
  if (opener?.name === 'Should') return claim(relation, receiverOf(chain, 2), expected);
  return last.name.startsWith('Should') ? claim(relation, receiverOf(chain, 1), expected) : undefined;
}

/** `Assert.Pass()` says nothing where it is all that a test says. Beside other checks it only ends the test. */
export function passClaim({ chain, scope }: Call): Claim | undefined {
  const { owner, file, steps } = scope;
  const isAlone = file.text.slice(owner?.start, owner?.end).match(/Assert|Should|Verify|Received/g)?.length === 1;
  return isAlone && owner?.name && steps.includes(chain) ? claim('true', literal(chain, true)) : undefined;
}

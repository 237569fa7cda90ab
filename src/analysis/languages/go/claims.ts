/** What the assertions of testify and Gomega say of their operands. */
import type { Code, Link } from '../../../model/code.js';
import { bareName } from '../../../model/traverse.js';
import type { Call } from '../contract/names.js';
import { claim, lastCall } from '../contract/terms.js';
import type { Claim } from '../contract/vocabulary.js';

type Relation = Claim['relation'];

const TESTIFY = new Map<string, Relation>([
  ['Equal', '=='],
  ['EqualValues', '=='],
  ['Exactly', '=='],
  ['Same', '=='],
  ['ElementsMatch', '=='],
  ['JSONEq', '=='],
  ['NotEqual', '!='],
  ['True', 'true'],
  ['False', 'false'],
  ['NotNil', 'not-null'],
  ['Greater', '>'],
  ['GreaterOrEqual', '>='],
  ['Less', '<'],
  ['LessOrEqual', '<='],
]);
const GOMEGA = new Map<string, [holds: Relation | undefined, negated: Relation | undefined]>([
  ['Equal', ['==', '!=']],
  ['BeEquivalentTo', ['==', '!=']],
  ['BeIdenticalTo', ['==', '!=']],
  ['BeTrue', ['true', 'false']],
  ['BeFalse', ['false', 'true']],
  ['BeNil', [undefined, 'not-null']],
]);
const COMPARISONS = ['==', '<', '<=', '>', '>='] as const;

function nilClaim(given: Code | undefined): Claim | undefined {
  return given?.kind === 'literal' && given.value === null ? claim('==', given, given) : undefined;
}

/** A package's function takes the handle first; a method of a suite or of `assert.New(t)` does not. */
export function testifyClaim(call: Call): Claim | undefined {
  const last = lastCall(call);
  const relation = TESTIFY.get(last?.name.replace(/f$/, '') ?? '');
  const takesHandle = /\/(?:assert|require)\.\w+\(\)$/.test(call.path);
  const [first, second] = last?.args?.slice(takesHandle ? 1 : 0) ?? [];
  if (/^(?:Nil|NoError)f?$/.test(last?.name ?? '')) return nilClaim(first);
  if (!relation) return undefined;
  return relation === '==' || relation === '!=' ? claim(relation, second, first) : claim(relation, first, second);
}

function matcherOf(code: Code | undefined): Link | undefined {
  if (code?.kind !== 'chain' || bareName(code) || code.links.slice(0, -1).some((link) => link.args)) return undefined;
  return code.links.at(-1);
}

export function gomegaClaim(call: Call): Claim | undefined {
  const [subject, verb] = call.chain.links.slice(-2);
  const matcher = matcherOf(verb?.args?.[0]);
  if (!matcher || !verb || (subject?.name !== 'Expect' && subject?.name !== 'Ω')) return undefined;
  const negated = verb.name.includes('Not');
  const [actual] = subject.args ?? [];
  const [first, second] = matcher.args ?? [];
  if (matcher.name === 'BeNumerically') {
    const relation = COMPARISONS.find((operator) => operator === call.evaluate(first));
    return relation && !negated ? claim(relation, actual, second) : undefined;
  }
  if (matcher.name === 'BeNil' && !negated) return nilClaim(actual);
  const relation = GOMEGA.get(matcher.name)?.[negated ? 1 : 0];
  return relation && claim(relation, actual, first);
}

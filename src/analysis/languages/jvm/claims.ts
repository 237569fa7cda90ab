/** What the JVM's assertions say of their operands. */
import type { Code } from '../../../model/code.js';
import type { Call } from '../contract/names.js';
import { claim, lastCall } from '../contract/terms.js';
import type { Claim } from '../contract/vocabulary.js';
import { importsAllOf } from './frameworks.js';

type Relation = Claim['relation'];

const MESSAGE_FIRST =
  /^(?:org\.junit\.Assert|junit\.framework\.\w+|org\.testng\.AssertJUnit|kotlin\.test\.(?:\w+\.)?\w*[aA]sserter)\b/;
const MESSAGE_LAST = /^(?:org\.junit\.jupiter\.api|org\.testng(?:\.Assert|\.asserts|$)|kotlin\.test)\b/;

const CLASSIC = new Map<string, Relation>([
  ['assertEquals', '=='],
  ['assertSame', '=='],
  ['assertArrayEquals', '=='],
  ['assertIterableEquals', '=='],
  ['assertNotEquals', '!='],
  ['assertTrue', 'true'],
  ['assertFalse', 'false'],
  ['assertNotNull', 'not-null'],
]);
const FLUENT = new Map<string, Relation>([
  ['isEqualTo', '=='],
  ['isSameAs', '=='],
  ['isSameInstanceAs', '=='],
  ['isNotEqualTo', '!='],
  ['isTrue', 'true'],
  ['isFalse', 'false'],
  ['isNotNull', 'not-null'],
  ['isGreaterThan', '>'],
  ['isGreaterThanOrEqualTo', '>='],
  ['isAtLeast', '>='],
  ['isLessThan', '<'],
  ['isLessThanOrEqualTo', '<='],
  ['isAtMost', '<='],
]);
const HAMCREST = new Map<string, Relation>([
  ['is', '=='],
  ['equalTo', '=='],
  ['sameInstance', '=='],
  ['notNullValue', 'not-null'],
  ['greaterThan', '>'],
  ['greaterThanOrEqualTo', '>='],
  ['lessThan', '<'],
  ['lessThanOrEqualTo', '<='],
]);

/** The operands without the message, which JUnit 4 takes first and the others last. Empty when there is no telling. */
function operandsOf(call: Call, count: number): Code[] {
  const args = lastCall(call)?.args ?? [];
  if (args.some(({ kind }) => kind === 'labelled')) return [];
  if (args.length <= count || (MESSAGE_LAST.test(call.path) && !MESSAGE_FIRST.test(call.path))) return args;
  const { file } = call.scope;
  if (!MESSAGE_FIRST.test(call.path)) {
    const takesFirst = importsAllOf(file, MESSAGE_FIRST);
    if (takesFirst === importsAllOf(file, MESSAGE_LAST)) return [];
    if (!takesFirst) return args;
  }
  // Three arguments are a message and two values, or two numbers and a tolerance.
  return count === 1 || args.length === 4 || typeof call.evaluate(args[0]) === 'string' ? args.slice(1) : [];
}

export function classicClaim(call: Call): Claim | undefined {
  const relation = CLASSIC.get(lastCall(call)?.name ?? '');
  if (!relation) return undefined;
  const compares = relation === '==' || relation === '!=';
  const [first, second] = operandsOf(call, compares ? 2 : 1);
  return compares ? claim(relation, second, first) : claim(relation, first);
}

/** Only for one matcher straight on the subject: any other link may check more, or change what is compared. */
export function fluentClaim({ chain }: Call): Claim | undefined {
  const calls = chain.links.filter(({ name, args }) => args && !/^(?:as|describedAs|assertWithMessage)$/.test(name));
  const [subject, matcher, more] = calls;
  const relation = FLUENT.get(matcher?.name ?? '');
  if (!relation || more || !/^(?:assertThat|that|then)$/.test(subject?.name ?? '')) return undefined;
  return claim(relation, subject?.args?.[0], matcher?.args?.[0]);
}

export function hamcrestClaim(call: Call): Claim | undefined {
  const [actual, matcher] = lastCall(call)?.args?.slice(-2) ?? [];
  if (matcher?.kind === 'literal') return claim('true', matcher);
  const read = (code: Code | undefined): Claim | undefined => {
    const link = code?.kind === 'chain' ? code.links.find(({ args }) => args) : undefined;
    const relation = code?.kind === 'chain' && link === code.links.at(-1) ? HAMCREST.get(link?.name ?? '') : undefined;
    const inner = link?.args?.[0];
    if (link?.name === 'is' && inner?.kind === 'chain' && inner.links.some(({ args }) => args)) return read(inner);
    return relation && claim(relation, actual, inner);
  };
  return read(matcher);
}

/** Tells a check's subject from its matcher, in each of the shapes that assertion libraries have. */
import type { Statement } from '../../../../model/claims.js';
import { constant, type Expression, linksOf, member } from '../../../../model/expression.js';
import type { CheckStyle } from '../../../../model/tests.js';
import { between, conditionOf } from './conditions.js';
import { called, positionalOf, raised, statementsOf } from './statements.js';
import { type Wording, wordingOf } from './words.js';

export interface WrittenCheck {
  call: Expression;
  style: CheckStyle;
  /** The operands, where the language's own table knows them. */
  operands?: [actual: Expression, expected: Expression];
  /** The block that has to raise, where that is no argument. */
  body?: Expression;
}

/** `expect(x).toBe(1)`, `assertThat(x, is(1))`. */
const OPENS =
  /^(?:expect\w*|assertThat\w*|assert_that!?|That|that|Expect|Ω|then\w*|is_expected|soft|poll|_|value|Eventually|Consistently)$/;
/** `x.should.equal(1)`, `mock.assert_called()`. */
const FOLLOWS = /^(?:[sS]hould|must_|wont_|assert_(?:not_|any_|has_)?(?:call|await))/;
/** These take a matcher, and no value. */
const JOINS =
  /^(?:to|not_to|to_not|To|NotTo|ToNot|toNot|toEventually|should|should_not|shouldNot|Should|ShouldNot|and)$/;
const WRAPS = /^(?:is|not|Not|all)$/;
/** These only word the failure. */
const DESCRIBES = /^(?:as|describedAs|withFailMessage|overridingErrorMessage|withMessage|withContext|Should|And)$/;
const STARTS_ANOTHER = /^(?:and|And)$/;
const VERIFIES = /^(?:verify\w*|coVerify\w*|Verify|Received|DidNotReceive)$/;
const HANDLE = /^(?:t|tb|tt|b|c|f)$|\.T$/;
const OPERATORS: Record<string, string> = {
  '==': 'equal',
  '!=': 'not equal',
  '>': 'above',
  '>=': 'above',
  '<': 'below',
  '<=': 'below',
  '=~': 'match',
};

interface Matcher {
  names: string[];
  args: Expression[];
}

function gather(links: readonly Expression[], into: Matcher[]): Matcher[] {
  for (const link of links) {
    const { name, parts } = link;
    const [first, ...rest] = parts;
    if (STARTS_ANOTHER.test(name)) into.push({ names: [], args: [] });
    const matcher = into.at(-1)!;
    // Each of AssertJ's links says something of its own.
    if (
      (matcher.args.length > 0 || /^(?:is|has)[A-Z]/.test(matcher.names.at(-1) ?? '')) &&
      /^(?:is|has|contains|doesNot|startsWith|endsWith)(?:[A-Z]|$)/.test(name)
    ) {
      gather([link], (into.push({ names: [], args: [] }), into));
      continue;
    }
    if (
      DESCRIBES.test(name) &&
      (parts.length === 0 || (typeof first?.value === 'string' && matcher.names.length === 0))
    )
      continue;
    matcher.names.push(OPERATORS[name] ?? name);
    if (name === 'allOf') {
      for (const part of parts) gather(linksOf(part), (into.push({ names: [], args: [] }), into));
      matcher.names.length = 0;
      continue;
    }
    const inner = first && !first.variable ? linksOf(first) : [];
    const isMatcher =
      JOINS.test(name) || (WRAPS.test(name) && first?.isCalled && wordingOf([first.name]).sense !== undefined);
    if (isMatcher && inner.length > 0) gather(inner, into);
    else if (isMatcher && first?.kind === 'operation' && OPERATORS[first.name]) {
      matcher.names.push(OPERATORS[first.name]!);
      matcher.args.push(first.parts.at(-1)!);
    } else if (isMatcher && typeof first?.value === 'string') {
      matcher.names.push(first.value);
      matcher.args.push(...rest);
    } else matcher.args.push(...parts);
  }
  return into;
}

/** `receive(:save).with(1).once`. */
function ofMessage(subject: Expression, links: readonly Expression[], { isNegated }: Wording): Statement[] {
  const named = (pattern: RegExp): Expression | undefined => links.find(({ name }) => pattern.test(name));
  const times =
    named(/^exactly$/)?.parts[0] ?? (named(/^once$/) ? constant(1) : named(/^twice$/) ? constant(2) : undefined);
  return called(
    member(subject, String(links[0]!.parts[0]?.value)),
    named(/^with$/)?.parts,
    isNegated ? constant(0) : times,
  );
}

function fluent(subject: Expression, links: readonly Expression[], style: CheckStyle): Statement[] {
  const matchers = gather(links, [{ names: [], args: [] }]).filter(({ names }) => names.length > 0);
  const wordings = matchers.map(({ names }) => wordingOf(names));
  const message = links.flatMap(({ parts: [first] }) => (first ? linksOf(first) : []));
  if (/^(?:receive|have_received)$/.test(message[0]?.name ?? '')) return ofMessage(subject, message, wordings[0]!);
  if (style === 'raises' && !wordings[0]?.isNegated)
    return raised(
      subject,
      matchers.flatMap(({ args }) => args),
    );
  return matchers.flatMap(({ args }, index) => {
    const wording = wordings[index]!;
    const isBoolean =
      /^(?:true|false)$/.test(wording.sense ?? '') ||
      (wording.sense === 'equal' && typeof args[0]?.value === 'boolean');
    if (isBoolean)
      return conditionOf(subject, (wording.sense === 'true' || args[0]?.value === true) !== wording.isNegated, true);
    return /^(?:truthy|falsy)$/.test(wording.sense ?? '')
      ? conditionOf(subject, (wording.sense === 'truthy') !== wording.isNegated)
      : statementsOf(subject, wording, args);
  });
}

function timesIn(given: Expression | undefined): Expression | undefined {
  if (!given) return undefined;
  if (/^never$/i.test(given.name)) return constant(0);
  const count = /^(?:times|exactly|Exactly)$/.test(given.name)
    ? given.parts[0]
    : given.kind === 'literal'
      ? given
      : undefined;
  // Once is what most of them mean by default.
  return count?.value === 1 ? undefined : count;
}

/** `verify(mock).save(1)`, `verify { mock.save(1) }`, `mock.Received().Save(1)`. */
function verification(links: readonly Expression[], at: number): Statement[] | undefined {
  const { name, owner, parts } = links[at]!;
  const block = parts.find(({ kind }) => kind === 'block');
  const times = name === 'DidNotReceive' ? constant(0) : parts.map(timesIn).find(Boolean);
  const mock = /^[vc]/.test(name) ? parts[0] : owner;
  const next = links[at + 1];
  if (next && mock) return called(member(mock, next.name), next.parts, times);
  return block?.parts.flatMap((step) =>
    called(member(name === 'Verify' ? owner : step.owner, step.name), step.parts, times),
  );
}

function isText({ value, name }: Expression): boolean {
  return typeof value === 'string' || name === 'template';
}

/** `assertEquals(1, x)`, `assert x == 1`. */
function classic({ call, style, operands, body }: WrittenCheck, links: readonly Expression[]): Statement[] {
  const start = Math.max(
    0,
    links.findIndex(({ parts, isCalled, name }) => isCalled && parts.length > 0 && !/^(?:New\w*|require)$/.test(name)),
  );
  const { name, owner, parts } = links[start] ?? call;
  const takesHandle =
    /^(?:assert|require|is)$/.test(owner?.written ?? '') && /^[A-Z]/.test(name) && HANDLE.test(parts[0]?.written ?? '');
  const args = parts.slice(Number(takesHandle));
  const wording = wordingOf([takesHandle ? name.replace(/(?<=[a-z])f$/, '') : name]);
  const { sense, words, isNegated } = wording;
  if ((style === 'raises' || sense === 'raise') && !isNegated) {
    const thrower =
      body ?? links.flatMap((link) => link.parts).find(({ kind }) => kind === 'block') ?? args.at(-1) ?? call;
    const given = [...args, ...links.slice(start + 1).flatMap((link) => link.parts)].filter(
      (one) => one !== thrower && one.kind !== 'block',
    );
    // A last text is the failure's message in JUnit, and the error's in JavaScript.
    return raised(
      thrower,
      /^[aA]ssert[A-Z]/.test(name) && !/Regex|Message/.test(name) && links.length === start + 1
        ? given.filter((one) => !isText(one))
        : given,
    );
  }
  const values = positionalOf(args);
  const options = args.filter(({ kind }) => kind === 'entry');
  const isBare = words === '' && !/^(?:is|not)$|Is(?:Not)?$/.test(name);
  if (isBare || /^(?:true|false|truthy|falsy|null|present|empty)$/.test(sense ?? '')) {
    const subject = values.find((one) => !isText(one) || one.variable) ?? values[0];
    if (!subject) return [];
    if (!isBare && !/^(?:true|false|truthy|falsy)$/.test(sense!)) return statementsOf(subject, wording, []);
    return conditionOf(subject, !sense?.startsWith('fals') !== isNegated, /^(?:true|false)$/.test(sense ?? ''));
  }
  const hasMessageFirst =
    values.length > 2 && /^assert[A-Z]/.test(name) && isText(values[0]!) && !isText(values.at(-1)!);
  const [first, second, ...more] = hasMessageFirst ? values.slice(1) : values;
  if (!first || !second || !sense) return statementsOf(first ?? call, wording, [...values.slice(1), ...options]);
  if (operands && sense === 'equal') return between(operands[0], operands[1], wording, [...more, ...options]);
  const isSubjectSecond = /^(?:in|match|regexp)$/.test(words) && !/^(?:assert|t)$/.test(owner?.written ?? '');
  if (sense === 'type')
    return /^[A-Z]/.test(linksOf(first)[0]?.name ?? '') && !first.variable && !first.isCalled
      ? statementsOf(second, wording, [first])
      : statementsOf(first, wording, [second]);
  return isSubjectSecond
    ? between(second, first, wording, options)
    : between(first, second, wording, [...more, ...options]);
}

export function statementsIn(check: WrittenCheck): Statement[] {
  const { call, style } = check;
  const links = linksOf(call);
  const verifies = style === 'verification' ? links.findIndex(({ name }) => VERIFIES.test(name)) : -1;
  const verified = verifies >= 0 ? verification(links, verifies) : undefined;
  if (verified) return verified;
  const opens = links.findIndex(({ name, parts }) => OPENS.test(name) && parts.length > 0);
  if (opens >= 0) {
    const given = positionalOf(links[opens]!.parts);
    const matcher = given.length > 1 && opens === links.length - 1 ? given.at(-1)! : undefined;
    if (matcher?.kind === 'member' && !matcher.variable && links[opens]!.name.endsWith('That'))
      return fluent(given.at(-2)!, linksOf(matcher), style);
    if (given[0] && opens < links.length - 1) return fluent(given[0], links.slice(opens + 1), style);
  }
  const starts = links.flatMap(({ name, owner }, at) =>
    owner && FOLLOWS.test(name) && owner.written !== 'Should' ? at : [],
  );
  const isOfError =
    style === 'raises' && links.slice(0, starts[0]).some(({ name }) => /^Throws?(?:Async)?$/.test(name));
  if (starts.length === 0 || isOfError) return classic(check, links);
  // `x.ShouldBeOfType<T>().Name.ShouldBe("a")` makes two checks.
  return (style === 'raises' ? starts.slice(0, 1) : starts).flatMap((start, index, all) => {
    const own = links.slice(start, all[index + 1]);
    const end = index + 1 < all.length ? own.findLastIndex(({ isCalled }) => isCalled) + 1 : own.length;
    return fluent(links[start]!.owner!, own.slice(0, end), style);
  });
}

export { conditionOf } from './conditions.js';
export { raised } from './statements.js';

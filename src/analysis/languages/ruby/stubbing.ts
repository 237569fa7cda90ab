/** Reads the fluent chains that RSpec, Mocha and WebMock share: `.with(1).twice.and_return(2)`. */
import { ownerOf } from '../../../model/chains.js';
import type { Chain, Code, Link } from '../../../model/code.js';
import type { Answer } from '../../../model/doubles.js';
import { contains, unlabelled } from '../../../model/traverse.js';
import type { DoubleUse, Reference } from '../contract/doubles.js';

type Verification = DoubleUse & { does: 'verify' };

const ANSWERS: [RegExp, Answer][] = [
  [/^(?:and_raise|and_throw|raises|throws|to_raise|to_timeout)$/, 'fault'],
  [/^(?:and_call_original|and_wrap_original)$/, 'real'],
  [/^and_invoke$/, 'computed'],
  [/^(?:and_return|and_yield|returns|yields|multiple_yields|to_return(?:_json)?)$/, 'value'],
];
const COUNTS = /^(?:twice|thrice|times|exactly|at_least|at_most|ordered|in_sequence)$/;

export function isBlock(code: Code | undefined): boolean {
  return code?.kind === 'routine' || (code?.kind === 'operation' && code.operator === 'block');
}

/** What stands before a link of the chain. Missing when the link is called on the test itself. */
export function receiverOf(chain: Chain, link: Link): Code | undefined {
  return ownerOf(chain, chain.links.indexOf(link));
}

export function answerOfValue(value: Code): Answer {
  if (value.kind !== 'routine') return isBlock(value) ? 'computed' : 'value';
  if (contains(value, (code) => code.kind === 'exit' && code.how === 'throw')) return 'fault';
  const reads = (test: (name: string) => boolean): boolean =>
    contains(value, (code) => code.kind === 'chain' && test(code.links[0]?.name ?? ''));
  if (reads((name) => /^(?:orig|original|real)(?:_|$)/.test(name))) return 'real';
  return reads((name) => value.parameters.some((parameter) => parameter.name === name)) ? 'computed' : 'value';
}

/** A block on `with` judges the arguments; any other gives the answer. */
export function answerOf(links: readonly Link[]): Answer {
  const told = ANSWERS.find(([pattern]) => links.some(({ name }) => pattern.test(name)));
  const block = links.findLast(({ name, args }) => isBlock(args?.at(-1)) && (name !== 'with' || args?.length !== 1));
  const given = block?.args?.at(-1);
  return told?.[1] ?? (given ? answerOfValue(given) : 'none');
}

export function argumentsOf(links: readonly Link[]): Verification['arguments'] {
  const takesThem = (code: Code): boolean => isBlock(code) && (code.kind !== 'routine' || code.parameters.length > 0);
  if (links.some(({ args }) => args?.some(takesThem))) return 'checked';
  const given = links.find(({ name }) => name === 'with')?.args?.map(unlabelled);
  const areAll = (matchers: RegExp): boolean | undefined =>
    given?.every((code) => code.kind === 'chain' && matchers.test(code.links[0]?.name ?? '')) && given.length > 0;
  // `with(any_args)` only spells out what leaving `with` off means.
  if (!given || areAll(/^any_(?:args|parameters)$/)) return 'unchecked';
  return areAll(/^(?:anything|any_args)$/) ? 'any' : 'checked';
}

export function countOf(links: readonly Link[]): Verification['count'] {
  if (links.some(({ name }) => name === 'never')) return 'never';
  const counted = links.find(({ name }) => COUNTS.test(name));
  const [amount] = counted?.args ?? [];
  return !counted || (amount?.kind === 'literal' && (amount.value === 1 || amount.value === 'once')) ? 'once' : 'other';
}

export function stubOf(what: Reference, links: readonly Link[], answer = answerOf(links)): DoubleUse {
  return { does: 'replace', what, answer, constrained: argumentsOf(links) === 'checked' };
}

export function verificationOf(what: Reference, links: readonly Link[], negated = false): DoubleUse {
  return { does: 'verify', what, arguments: argumentsOf(links), count: negated ? 'never' : countOf(links) };
}

/** The messages that a link names: `(:a)`, `(a: 1, b: 2)`, or for a chain of them `(:a, :b)` and `("a.b")`. */
export function messagesOf({ name, args = [] }: Link): { members: string[]; answer?: Answer }[] {
  const path = args.flatMap((given) => (given.kind === 'literal' ? String(given.value).split('.') : []));
  const entries = args.flatMap((given) => (given.kind === 'collection' ? given.items : given));
  const answered = entries.flatMap((given) => (given.kind === 'labelled' ? [given.label] : []));
  const lead = name.endsWith('_chain') ? path : path.slice(0, 1);
  if (answered.length > 0) return answered.map((label) => ({ members: [...lead, label], answer: 'value' }));
  return lead.length > 0 ? [{ members: lead }] : [];
}

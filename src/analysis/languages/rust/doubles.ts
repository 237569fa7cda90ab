/** mockall. Mock servers listen on a real port, and are no doubles. */
import type { Code, Link } from '../../../model/code.js';
import { withLinks } from '../../../model/chains.js';
import type { Answer } from '../../../model/doubles.js';
import { callbackOf } from '../../../model/traverse.js';
import type { DoubleUse, DoubleTable } from '../contract/doubles.js';
import { textHas } from '../contract/file-text.js';
import type { Call, Resolver } from '../contract/names.js';

type Verification = DoubleUse & { does: 'verify' };

const ANSWERS = /^return(?:ing|_const|_once|_var)(?:_st)?$/;
const MATCHES = /^with(?:f|f_st)?$/;
const COUNTS = /^(?:times|once|never|in_sequence)$/;

const usesMockall = textHas(/\.expect_\w+\(\)|mockall/);

function lastName(code: Code | undefined): string | undefined {
  return code?.kind === 'chain' ? code.links.at(-1)?.name : undefined;
}

function answerOf(told: Link | undefined): Answer {
  if (!told) return 'none';
  const closure = callbackOf(told);
  let result = closure ? closure.steps?.at(-1) : told.args?.[0];
  while (result?.kind === 'block' && result.role === 'plain') result = result.arms[0]?.at(-1);
  if (lastName(result) === 'Err' || lastName(result) === 'panic!' || result?.kind === 'exit') return 'fault';
  return closure?.parameters.some(({ name }) => /^[a-z]/.test(name)) ? 'computed' : 'value';
}

function acceptsAnything(matcher: Code): boolean {
  if (matcher.kind !== 'routine') return lastName(matcher) === 'always';
  const [only, second] = matcher.steps ?? [];
  return !second && only?.kind === 'literal' && only.value === true;
}

function countOf(counts: readonly Link[]): Verification['count'] {
  const [only, second] = counts;
  if (second || only?.name === 'in_sequence') return 'other';
  const given = only?.args?.[0];
  const times = only?.name === 'never' ? 0 : given ? given.kind === 'literal' && given.value : 1;
  return times === 1 ? 'once' : times === 0 ? 'never' : 'other';
}

function expectationUses({ chain }: Call): DoubleUse[] | undefined {
  const at = chain.links.findIndex(({ name, args }) => args?.length === 0 && /^expect(?:_|$)/.test(name));
  const [expect, ...options] = at > 0 ? chain.links.slice(at) : [];
  const told = options.find(({ name }) => ANSWERS.test(name));
  const matchers = options.find(({ name }) => MATCHES.test(name))?.args;
  const counts = options.filter(({ name }) => COUNTS.test(name));
  // A parser has `expect_…` methods too.
  if (!expect || (!told && !matchers && counts.length === 0)) return undefined;
  const member = expect.name.slice('expect_'.length);
  const what = { on: withLinks(chain, chain.links.slice(0, at)), members: member ? [member] : [] };
  const given = matchers ? (matchers.every(acceptsAnything) ? 'any' : 'checked') : 'unchecked';
  const replace: DoubleUse = { does: 'replace', what, answer: answerOf(told), constrained: given === 'checked' };
  if (!matchers && counts.length === 0) return [replace];
  return [replace, { does: 'verify', what, arguments: given, count: countOf(counts) }];
}

function generatedUses({ chain, scope }: Call, resolver: Resolver): DoubleUse[] | undefined {
  const [type, last] = chain.links.slice(-2);
  if (!type || last?.args?.length !== 0 || !/^Mock[A-Z]/.test(type.name)) return undefined;
  const member = /^(\w+)_context$/.exec(last.name)?.[1];
  if (member) {
    const on = withLinks(chain, chain.links.slice(0, -1));
    return [{ does: 'replace', what: { on, members: [member] }, answer: 'none' }];
  }
  // A type that is written out is a hand-written double, or no double at all.
  const isGenerated = usesMockall(scope.file) && resolver.lookup(type.name, scope)?.kind !== 'type';
  return isGenerated && /^(?:new|default)$/.test(last.name)
    ? [{ does: 'create', type: type.name, answer: 'none' }]
    : undefined;
}

/** `vec![…]`, `String::from(…)` and `"a".to_string()` run none of the project's code. */
function isPlainData({ chain, path }: Call): boolean {
  return (
    /^~?(?:vec!|String\.from)\(\)$/.test(path) ||
    (chain.head?.kind === 'literal' && /^to_(?:string|owned)$/.test(lastName(chain) ?? ''))
  );
}

function ofCall(call: Call, resolver: Resolver): DoubleUse[] | undefined {
  if (isPlainData(call)) return [{ does: 'nothing' }];
  if (call.path.startsWith('mockall.')) return expectationUses(call) ?? [{ does: 'nothing' }];
  return expectationUses(call) ?? generatedUses(call, resolver);
}

/** A struct literal is lowered as a call of its type. */
export const doubleTable: DoubleTable = { ofCall, capitalsConstruct: true };

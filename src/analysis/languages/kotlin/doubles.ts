/** The doubles of MockK, and the blocks of mockito-kotlin. */
import { ownerOf } from '../../../model/chains.js';
import type { Code, Link } from '../../../model/code.js';
import { callbackOf, entry } from '../../../model/traverse.js';
import type { DoubleUse, DoubleTable, Reference } from '../contract/doubles.js';
import type { Call, Scope } from '../contract/names.js';
import {
  answerOf,
  argumentsOf,
  callsInto,
  countOf,
  declaredType,
  doubleTableOf,
  linksOf,
  NOTHING,
  quotedBy,
  replacement,
  typeGivenTo,
  type Verification,
} from '../jvm/double-calls.js';
import { mockitoUses } from '../jvm/mockito.js';
import { enclosingCallOf } from './lambdas.js';

const intoMockk = callsInto(
  /^io\.mockk\b/,
  /^(?:(?:un)?mockk\w*|spyk|every|coEvery|(?:j|coJ)ust(?:Run|Await)|(?:v|coV)erify(?:All|Order|Sequence)?|clear\w*Mock\w+|slot|excludeRecords)$/,
);
const SCAFFOLDING = /^(?:runBlocking(?:Test)?|runTest|advanceUntilIdle|runCurrent)$/;
const MAKES_A_DOUBLE = /^(?:mockk|mockkClass|spyk|mock|spy)$/;

/** The double whose block this is: `mockk { … }`, `double.stub { … }`. It is empty when no variable holds it. */
function configuredIn(block: Scope): Reference | undefined {
  const enclosingCall = enclosingCallOf(block);
  const name = enclosingCall?.chain.links[enclosingCall.index]?.name ?? '';
  if (!enclosingCall || !(MAKES_A_DOUBLE.test(name) || name === 'stub' || name === 'apply')) return undefined;
  const { chain, index, scope } = enclosingCall;
  if (!MAKES_A_DOUBLE.test(chain.links[0]?.name ?? '')) return { on: ownerOf(chain, index) };
  for (const step of scope.steps) {
    if (step.kind === 'assignment' && step.value === chain) return { on: step.target };
    const held = step.kind === 'binding' && step.value === chain ? step.names[0] : undefined;
    const at = { start: step.end, end: step.end };
    if (held) return { on: { kind: 'chain', ...at, links: [{ name: held.name, ...at }] } };
  }
  return {};
}

function stubbing(stub: Link, told: readonly Link[], { scope }: Call): DoubleUse[] {
  const quoted = quotedBy(stub).at(-1);
  const on = quoted?.kind === 'assignment' ? quoted.target : quoted;
  const [called, answer] = [linksOf(on), answerOf(told, scope)];
  const [root = ''] = called.map(({ name }) => name);
  const isOfReceiver = called.length === 1 || called[0]?.args || root === 'it' || root === 'this';
  const owner = isOfReceiver || stub.name.startsWith('on') ? configuredIn(scope) : undefined;
  if (!owner) return on ? replacement({ on }, called, answer) : NOTHING;
  const members = called.map(({ name }) => name).filter((name) => name !== 'it' && name !== 'this');
  return owner.on ? replacement({ ...owner, members }, called, answer) : NOTHING;
}

function countIn({ name, args = [] }: Link, call: Call): Verification['count'] {
  const settings = args.filter(
    (given) => given.kind !== 'routine' && !(given.kind === 'labelled' && given.label === 'timeout'),
  );
  if (!name.endsWith('erify') || settings.length > 1) return 'other';
  if (settings.length === 0) return 'once';
  return countOf(call.evaluate((entry(settings, 'exactly') ?? entry(settings, 'atLeast'))?.value));
}

function verification(on: Code, count: Verification['count']): Verification {
  const called = linksOf(on);
  if (called.length === 0) return { does: 'verify', what: {}, arguments: 'checked', count };
  const isNever = called.at(-1)?.name === 'wasNot';
  return { does: 'verify', what: { on }, arguments: argumentsOf(called), count: isNever ? 'never' : count };
}

function mockkUses(call: Call): DoubleUse[] | undefined {
  const calls = intoMockk(call);
  if (!calls) return undefined;
  const [first, ...rest] = calls;
  const { name, args = [] } = first;
  if (MAKES_A_DOUBLE.test(name)) {
    if (rest.some((link) => !/^(?:apply|also)$/.test(link.name))) return NOTHING;
    const type = typeGivenTo(first) ?? declaredType(call);
    return [{ does: 'create', type, answer: name === 'spyk' ? 'real' : 'none' }];
  }
  if (/^(?:every|coEvery|just|coJust)/.test(name)) return stubbing(first, rest, call);
  if (name.includes('erify')) {
    const count = countIn(first, call);
    return callbackOf(first)?.steps?.map((step) => verification(step, count));
  }
  if (name === 'unmockkAll' || name === 'clearAllMocks') return [{ does: 'restore' }];
  if (name === 'unmockkObject' || name === 'clearMocks') return args.map((on) => ({ does: 'restore', what: { on } }));
  // `mockkObject` and its like call through until a member is stubbed.
  return NOTHING;
}

/** `on { perKilo() } doReturn 100`, in the block of a Mockito double. */
function blockUses(call: Call): DoubleUse[] | undefined {
  const { links } = call.chain;
  const first = links[0];
  if (!first?.args || !/^on(?:Blocking|Generic)?$/.test(first.name) || !configuredIn(call.scope)) return undefined;
  return stubbing(first, links.slice(1), call);
}

/** They only give the test's own steps a place and a time to run, so they are no actions. */
function scaffolding({ chain, path }: Call): DoubleUse[] | undefined {
  return SCAFFOLDING.test(chain.links.at(-1)?.name ?? '') && !path.includes('().') ? NOTHING : undefined;
}

export const kotlinDoubleTable: DoubleTable = doubleTableOf(
  (call) => mockkUses(call) ?? mockitoUses(call) ?? blockUses(call) ?? scaffolding(call),
  true,
);

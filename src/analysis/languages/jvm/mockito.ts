/** The doubles of Mockito, with its BDD and Kotlin spellings. */
import type { Code, Link } from '../../../model/code.js';
import type { DoubleUse } from '../contract/doubles.js';
import type { Call } from '../contract/names.js';
import {
  answerOf,
  argumentsOf,
  type Calls,
  callsInto,
  callsThrough,
  countOf,
  declaredType,
  linksOf,
  NOTHING,
  quotedBy,
  replacement,
  typeGivenTo,
  type Verification,
} from './double-calls.js';

const LIBRARY = /^(?:org\.mockito|com\.nhaarman\.mockito\w*|org\.powermock\.api\.mockito)\b/;
const STUBS = /^(?:when|whenever|wheneverBlocking|given|givenBlocking)$/;
const ANSWERS_FIRST = /^(?:do|will)(?:Return|Throw|Answer|SuspendableAnswer|Nothing|DoNothing|CallRealMethod)$/;
const OTHERS =
  /^(?:mock(?:Static|Construction)?|spy|verify(?:Blocking)?|then|lenient|reset|clearInvocations|inOrder|argumentCaptor|forClass|captor|(?:open|init)Mocks|withSettings)$/;
const intoMockito = callsInto(
  LIBRARY,
  new RegExp([STUBS, ANSWERS_FIRST, OTHERS].map(({ source }) => source).join('|')),
);

function countIn(mode: Code | undefined, call: Call): Verification['count'] {
  if (!mode) return 'once';
  const last = linksOf(mode).at(-1);
  if (!last?.args) return 'other';
  if (/^(?:atLeastOnce|timeout|after|description)$/.test(last.name)) return 'once';
  if (last.name === 'never') return 'never';
  return last.name === 'times' || last.name === 'atLeast' ? countOf(call.evaluate(last.args[0])) : 'other';
}

function verification(on: Code | undefined, called: readonly Link[], count: Verification['count']): DoubleUse[] {
  const what = { on, members: called.map(({ name }) => name) };
  return [{ does: 'verify', what, arguments: argumentsOf(called), count }];
}

function stubbing([first, ...rest]: Calls, { scope }: Call): DoubleUse[] | undefined {
  if (STUBS.test(first.name)) {
    const on = quotedBy(first).at(-1);
    return on && replacement({ on }, linksOf(on), answerOf(rest, scope));
  }
  const at = rest.findIndex(({ name }) => STUBS.test(name));
  const [on, called] = [rest[at]?.args?.[0], rest.slice(at + 1)];
  if (!on || called.length === 0) return NOTHING;
  const answer = answerOf([first, ...rest.slice(0, at)], scope);
  return replacement({ on, members: called.map(({ name }) => name) }, called, answer);
}

/** `statics.when(() -> Clock.now())`, where `statics` came from `mockStatic`. */
function ofStaticMock(call: Call): DoubleUse[] | undefined {
  const [, first, ...rest] = call.chain.links;
  if (!first?.args || (first.name !== 'when' && first.name !== 'verify')) return undefined;
  if (!/\b(?:mockStatic\(\)|MockedStatic)\./.test(call.path)) return undefined;
  if (first.name === 'when') return stubbing([first, ...rest], call);
  const on = quotedBy(first).at(-1);
  return (
    on && [{ does: 'verify', what: { on }, arguments: argumentsOf(linksOf(on)), count: countIn(first.args[1], call) }]
  );
}

function usesIn([first, ...rest]: Calls, call: Call): DoubleUse[] | undefined {
  const [subject, mode] = first.args ?? [];
  const [second, ...later] = rest;
  switch (first.name) {
    case 'mock':
    case 'mockStatic':
    case 'mockConstruction':
    case 'spy': {
      if (second && !/^(?:apply|also)$/.test(second.name)) return NOTHING;
      const isReal = first.name === 'spy' || callsThrough(first, call.scope);
      return [{ does: 'create', type: typeGivenTo(first) ?? declaredType(call), answer: isReal ? 'real' : 'none' }];
    }
    case 'lenient':
      return second ? usesIn([second, ...later], call) : NOTHING;
    case 'verify':
      return second ? verification(subject, rest, countIn(mode, call)) : undefined;
    case 'verifyBlocking': {
      const called = quotedBy(first).flatMap(linksOf);
      return verification(subject, called, countIn(mode?.kind === 'routine' ? undefined : mode, call));
    }
    case 'then':
      if (second?.name !== 'should' || later.length === 0) return undefined;
      return verification(subject, later, countIn(second.args?.[0], call));
    case 'reset':
      return (first.args ?? []).map((on) => ({ does: 'restore', what: { on } }));
    case 'inOrder':
      return second ? undefined : NOTHING;
    default:
      return OTHERS.test(first.name) ? NOTHING : stubbing([first, ...rest], call);
  }
}

export function mockitoUses(call: Call): DoubleUse[] | undefined {
  const calls = intoMockito(call);
  return calls ? usesIn(calls, call) : ofStaticMock(call);
}

/** The doubles of Mockingbird and Cuckoo. Most doubles in Swift are hand-written, and the linker knows those. */
import type { Code, Link } from '../../../model/code.js';
import type { Answer } from '../../../model/doubles.js';
import { unlabelled } from '../../../model/traverse.js';
import type { DoubleUse, DoubleTable } from '../contract/doubles.js';
import type { Call } from '../contract/names.js';

type Verification = DoubleUse & { does: 'verify' };

const STARTS = /^(?:mock|given|verify|stub|when)$/;
/** These cases wrap what a double is told to answer, and run no code. */
const WRAPS_AN_ANSWER = /^\.(?:success|failure|some)$/;
const LIBRARY = /^(?:Mockingbird|Cuckoo)$/;

function linksOf(code: Code | undefined): readonly Link[] {
  return code?.kind === 'chain' ? code.links : [];
}

function argumentsOf(called: readonly Link[]): Verification['arguments'] {
  const given = called.flatMap(({ args }) => args ?? []).map((argument) => linksOf(unlabelled(argument)).at(-1));
  if (given.length === 0) return 'unchecked';
  return given.every((link) => link?.args && /^any(?:String|Int|Closure)?$/.test(link.name)) ? 'any' : 'checked';
}

function countOf(mode: Code | undefined, call: Call): Verification['count'] {
  const link = linksOf(mode).at(-1);
  if (!mode || link?.name === 'once' || link?.name === 'atLeastOnce') return 'once';
  if (link?.name === 'never') return 'never';
  const times = link && /^(?:times|exactly)$/.test(link.name) ? link.args?.[0] : mode;
  return call.evaluate(times) === 1 ? 'once' : 'other';
}

function answerOf(told: readonly Link[]): Answer {
  const words = told.map(({ name }) => name).join(' ');
  if (words.includes('Throw')) return 'fault';
  if (/CallRealImplementation|Forward/.test(words)) return 'real';
  return words.includes('Return') ? 'value' : 'computed';
}

/** The double that Cuckoo's `stub(double) { proxy in … }` around this call is given. */
function stubbedAround({ scope }: Call): Code | undefined {
  const starts = (scope.parent?.steps ?? []).flatMap((step) => linksOf(step).slice(0, 1));
  return starts.find(({ name, args }) => name === 'stub' && args?.at(-1) === scope.owner)?.args?.[0];
}

function ofCall(call: Call): DoubleUse[] | undefined {
  const [first, ...rest] = call.chain.links;
  const [on, mode] = first?.args ?? [];
  if (first && rest.length === 0 && WRAPS_AN_ANSWER.test(first.name)) return [{ does: 'nothing' }];
  if (!first || !on || !STARTS.test(first.name)) return undefined;
  if (!call.scope.file.imports.some(({ module }) => LIBRARY.test(module))) return undefined;
  const quoted = linksOf(on);
  const constrained = argumentsOf(quoted) === 'checked';
  switch (first.name) {
    case 'mock':
      return [{ does: 'create', type: quoted.at(-2)?.name, answer: 'none' }];
    case 'given':
      return rest.length > 0 ? [{ does: 'replace', what: { on }, answer: answerOf(rest), constrained }] : undefined;
    case 'when': {
      const what = { on: stubbedAround(call), members: quoted.slice(1).map(({ name }) => name) };
      return what.on && [{ does: 'replace', what, answer: answerOf(rest), constrained }];
    }
    case 'verify': {
      const ending = rest.find(({ name }) => name === 'wasCalled' || name === 'wasNeverCalled');
      if (!ending) {
        const what = { on, members: rest.map(({ name }) => name) };
        return [{ does: 'verify', what, arguments: argumentsOf(rest), count: countOf(mode, call) }];
      }
      const count = ending.name === 'wasCalled' ? countOf(ending.args?.[0], call) : 'never';
      return [{ does: 'verify', what: { on }, arguments: argumentsOf(quoted), count }];
    }
    default:
      return [{ does: 'nothing' }];
  }
}

export const doubleTable: DoubleTable = { ofCall, capitalsConstruct: true };

/** Checks of calls: `expect(spy).toHaveBeenCalled()`, sinon-chai, `sinon.assert` and Sinon's expectations. */
import { ownerOf } from '../../../../model/chains.js';
import type { Code, Link } from '../../../../model/code.js';
import { bareName } from '../../../../model/traverse.js';
import type { DoubleUse, Reference } from '../../contract/doubles.js';
import type { Call } from '../../contract/names.js';
import { answerTold } from './answers.js';
import { withoutCast } from './chains.js';
import { exportHolding } from './module-mocks.js';

type Verification = DoubleUse & { does: 'verify' };

const MATCHER = /^(?:to(?:HaveBeen|Be))?(?:[lL]ast|[nN]th|always|not|never)?(?:[cC]alled\w*|callCount)$/;
const ANY_TYPE = /^(?:Object|String|Number|Array)$/;

function acceptsAnything(code: Code): boolean {
  if (code.kind !== 'chain' || !/^(?:expect|jasmine|sinon|match)$/.test(code.links[0]?.name ?? '')) return false;
  const { name = '', args: [given] = [] } = code.links.at(-1) ?? {};
  if (name === 'objectContaining') return given?.kind === 'collection' && given.items.length === 0;
  if (name === 'any' && given) return given.kind === 'chain' && ANY_TYPE.test(given.links[0]?.name ?? '');
  return /^(?:anything|any|object|defined)$/.test(name);
}

function argumentsOf(given: readonly Code[]): Verification['arguments'] {
  return given.length > 0 && given.every(acceptsAnything) ? 'any' : 'checked';
}

function describe(what: Reference, name: string, given: readonly Code[], isNegated: boolean, call: Call): Verification {
  const isCounted = /Times$|^callCount$/.test(name);
  const times = isCounted ? call.evaluate(given[0]) : /Twice|Thrice|[nN]th|Before|After|On$/.test(name) ? undefined : 1;
  return {
    does: 'verify',
    what,
    arguments: name.includes('With') ? argumentsOf(given) : 'unchecked',
    count: isNegated || times === 0 || /^(?:not|never)/.test(name) ? 'never' : times === 1 ? 'once' : 'other',
  };
}

/** `sinon.mock(store).expects('save').once()` replaces the method, and demands the call. */
function ofExpectation(call: Call, index: number): DoubleUse[] | undefined {
  const links = call.chain.links.slice(index);
  const member = call.evaluate(links[0]?.args?.[0]);
  const on = call.links.find(({ name, args }) => name === 'mock' && args)?.args?.[0];
  if (!on || typeof member !== 'string') return undefined;
  const what = { on, members: [member] };
  const find = (name: RegExp): Link | undefined => links.find((link) => name.test(link.name));
  const given = find(/^with(?:Exact)?Args$/)?.args;
  return [
    { does: 'replace', what, answer: answerTold(links) ?? 'none' },
    {
      does: 'verify',
      what,
      arguments: given ? argumentsOf(given) : 'unchecked',
      count: find(/^never$/) ? 'never' : find(/^(?:twice|thrice|exactly|atLeast|atMost)$/) ? 'other' : 'once',
    },
  ];
}

/** `expect(save.mock.calls).toHaveLength(1)` and `expect(save.mock.calls.length).toBe(1)`. */
function ofCountedRecord(call: Call): DoubleUse[] | undefined {
  const { links } = call.chain;
  if (links.length !== 2 || links[0]?.name !== 'expect') return undefined;
  const record = links[0].args?.[0];
  const matcher = links[1];
  if (record?.kind !== 'chain' || !matcher?.args) return undefined;
  const index = record.links.findLastIndex(({ name }) => name === 'mock');
  if (index < 0) return undefined;
  const spelled = [...record.links.slice(index), matcher].map(({ name }) => name).join('.');
  const on = /^mock\.calls\.(?:toHaveLength|length\.to(?:Be|Equal))$/.test(spelled) && ownerOf(record, index);
  return on ? [describe(referenceTo(on, call), 'callCount', matcher.args, false, call)] : undefined;
}

/** A mock function that a module factory hands out stands for that export. */
function referenceTo(subject: Code, { scope }: Call): Reference {
  const on = withoutCast(subject);
  const name = bareName(on);
  return (name && exportHolding(name, scope.file)) || { on };
}

export function ofVerification(call: Call): DoubleUse[] | undefined {
  const { links } = call.chain;
  const expects = links.findIndex(({ name, args }) => name === 'expects' && args);
  if (expects >= 0) return ofExpectation(call, expects);
  const { name = '', args = [] } = links.at(-1) ?? {};
  if (!MATCHER.test(name)) return ofCountedRecord(call);
  if (links.filter((link) => MATCHER.test(link.name)).length > 1) return undefined;
  if (links.at(-2)?.name === 'assert' && args[0]) return [describe({ on: args[0] }, name, args.slice(1), false, call)];
  const start = links.findIndex((link) => (link.args ? /^(?:expect|soft)$/.test(link.name) : link.name === 'should'));
  const subject = start < 0 ? undefined : (links[start]?.args?.[0] ?? ownerOf(call.chain, start));
  // A Jest matcher that is not called checks nothing.
  if (!subject || (name.startsWith('to') && !links.at(-1)?.args)) return undefined;
  const isNegated = links.slice(start).some((link) => link.name === 'not');
  return [describe(referenceTo(subject, call), name, args, isNegated, call)];
}

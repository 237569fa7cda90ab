/** Statements about promises that mean the same as a plainer statement. */
import type * as Syntax from 'oxc-parser';
import type { Chain, Code, Routine } from '../../../../model/code.js';
import { callbackOf } from '../../../../model/traverse.js';
import { chainAt } from '../../../syntax/build.js';

function isExpectation(code: Code | undefined): code is Chain {
  return code?.kind === 'chain' && code.links[0]?.name === 'expect';
}

function onlyLogs({ steps = [] }: Routine): boolean {
  return steps.every((step) => step.kind === 'literal' || (step.kind === 'chain' && step.links[0]?.name === 'console'));
}

/** `await expect(x).toBeVisible().catch(() => {})` is a `try` around the assertion. */
function caughtExpectation({ start, end }: Syntax.Node, chain: Chain): Code | undefined {
  const last = chain.links.at(-1);
  const handler = last?.name === 'catch' ? callbackOf(last) : undefined;
  if (!handler || !onlyLogs(handler)) return undefined;
  const links = chain.links.slice(0, -1);
  const asserted = chainAt(chain.start, links.at(-1)?.end ?? chain.end, chain.head, links);
  return {
    kind: 'attempt',
    start,
    end,
    steps: [{ kind: 'operation', start, end: asserted.end, operator: 'await', operands: [asserted] }],
    handlers: [{ start: handler.start, end: handler.end, types: [], steps: handler.steps ?? [] }],
    after: [],
  };
}

/** Neither `void` nor a `Promise.all` that stands alone waits for an assertion. */
export function plainEffect(node: Syntax.Node, effect: Code): Code | Code[] {
  if (effect.kind === 'operation') {
    const operand = effect.operands.at(0);
    if (!isExpectation(operand)) return effect;
    if (effect.operator === 'void') return operand;
    return (effect.operator === 'await' && caughtExpectation(node, operand)) || effect;
  }
  if (effect.kind !== 'chain' || effect.links.length !== 2) return effect;
  if (effect.links[0]?.name !== 'Promise' || effect.links[1]?.name !== 'all') return effect;
  const list = effect.links[1]?.args?.[0];
  return list?.kind === 'collection' && list.items.some(isExpectation) ? list.items : effect;
}

import type { Code } from '../../../model/code.js';
import { operation } from '../../syntax/build.js';

/** For a step whose value is dropped: `a.equals(b)` is then as idle as `a == b`. */
export function asComparison(step: Code): Code {
  if (step.kind !== 'chain' || step.links.at(-1)?.name !== 'equals') return step;
  const kept = step.links.slice(0, -1);
  const args = step.links.at(-1)?.args ?? [];
  const end = kept.at(-1)?.end;
  const receiver = end === undefined ? step.head : { ...step, end, links: kept };
  const isOnACheck = kept.some((link) => /^(?:verify|assert|expect|should|when$|then$)/.test(link.name));
  return args.length === 1 && receiver && !isOnACheck ? operation(step, '==', [receiver, ...args]) : step;
}

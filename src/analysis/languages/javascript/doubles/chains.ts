/** Parts of a chain, as the mocking libraries' fluent calls need them. */
import { ownerOf } from '../../../../model/chains.js';
import type { Code, Routine } from '../../../../model/code.js';
import { contains } from '../../../../model/traverse.js';
import type { DoubleUse } from '../../contract/doubles.js';
import type { Call, Resolver } from '../../contract/names.js';

export const NOTHING: DoubleUse[] = [{ does: 'nothing' }];

/** The resolved path of the chain as far as the link at this index. */
export function pathTo(call: Call, index: number, resolver: Resolver): string {
  const start = index === call.chain.links.length - 1 ? undefined : ownerOf(call.chain, index + 1);
  return start?.kind === 'chain' ? resolver.call(start, call.scope).path : call.path;
}

/** `vi.mocked(x)` is `x` under another type. */
export function withoutCast(code: Code): Code {
  if (code.kind !== 'chain') return code;
  const index = code.links.findIndex(({ name, args }) => name === 'mocked' && args);
  const inner = code.links[index]?.args?.[0];
  if (inner?.kind !== 'chain') return code;
  const links = inner.links.concat(code.links.slice(index + 1));
  return { kind: 'chain', start: inner.start, end: inner.end, head: inner.head, links };
}

export function hasLink(code: Code, name: RegExp): boolean {
  return contains(code, (part) => part.kind === 'chain' && part.links.some((link) => name.test(link.name)));
}

/** What the last step of a function gives back. */
export function resultOf({ steps, returnsLast }: Routine): Code | undefined {
  const last = steps?.at(-1);
  if (last?.kind === 'exit') return last.how === 'return' ? last.value : undefined;
  return returnsLast ? last : undefined;
}

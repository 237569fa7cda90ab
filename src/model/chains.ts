/** Chains and links are made here, so that all have one shape: code that meets several reads each of them slowly. */
import type { Chain, Code, Link } from './code.js';

export function linkAt(start: number, end: number, name: string, args?: Code[]): Link {
  return { name, start, end, args, typeArguments: undefined, constructs: undefined };
}

export function chainAt(start: number, end: number, head: Code | undefined, links: Link[]): Chain {
  return { kind: 'chain', start, end, head, links };
}

export function withLinks({ start, end, head }: Chain, links: Link[]): Chain {
  return chainAt(start, end, head, links);
}

/** What the link at this index is a member of; by default, the last. */
export function ownerOf(chain: Chain, index = chain.links.length - 1): Code | undefined {
  const links = chain.links.slice(0, index);
  const last = links.at(-1);
  return last ? chainAt(chain.start, last.end, chain.head, links) : chain.head;
}

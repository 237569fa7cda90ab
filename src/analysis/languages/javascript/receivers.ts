import type { Chain, Code } from '../../../model/code.js';
import { walk } from '../../../model/traverse.js';
import type { Scope } from '../contract/names.js';
import { PerScope } from '../contract/per-scope.js';

const receivers = new PerScope<Map<Code, Chain>>();

/** The chain that a function literal is an argument of. */
export function receiverOf({ owner, parent }: Scope): Chain | undefined {
  if (!owner || !parent) return undefined;
  const known = receivers.get(parent);
  if (known) return known.get(owner);
  const found = new Map<Code, Chain>();
  for (const step of parent.steps) {
    walk(step, (part) => {
      if (part.kind === 'chain')
        for (const link of part.links)
          for (const given of link.args ?? [])
            if (given.kind === 'routine' || given.kind === 'type') found.set(given, part);
      return part.kind !== 'routine';
    });
  }
  receivers.set(parent, found);
  return found.get(owner);
}

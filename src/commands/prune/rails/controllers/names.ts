/** What a controller's code calls, through the methods of its own. */
import { type Code, SELF, SUPER } from '../../../../model/code.js';
import { walk } from '../../../../model/traverse.js';
import type { Lineage } from './classes.js';

export function namesIn(roots: readonly Code[], lineage: Lineage): Set<string> {
  const names = new Set<string>();
  const reached = new Set(roots);
  for (const root of reached) {
    walk(root, (code) => {
      if (code.kind !== 'chain') return;
      const [first, second] = code.links;
      for (const { name, args } of code.links) {
        if (/^[A-Z]/.test(name) || (args && /^[a-z_]/.test(name))) names.add(name);
      }
      const own = first?.name === SELF ? second : first;
      const method = own?.args && !code.head ? lineage.method(own.name) : undefined;
      const inherited = first?.name === SUPER && root.kind === 'routine' ? lineage.inherited(root) : undefined;
      if (first?.name === SUPER) names.add(SUPER);
      for (const found of [method, inherited]) if (found) reached.add(found.routine);
    });
  }
  return names;
}

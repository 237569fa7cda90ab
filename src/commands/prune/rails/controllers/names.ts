/** What a controller's code calls, through the methods of its own. */
import { type Code, type Routine, SELF, SUPER } from '../../../../model/code.js';
import { walk } from '../../../../model/traverse.js';
import type { Lineage } from './classes.js';
import { RESPONDS } from './responses.js';

interface Mentions {
  /** Constants, methods and fields. */
  names: Set<string>;
  /** The names that may be the controller's own methods. */
  own: Set<string>;
  responds: boolean;
}

/** Controllers share the code of their base classes, so this does not depend on any one of them. */
const mentions = new WeakMap<Code, Mentions>();

function mentionsOf(root: Code): Mentions {
  let found = mentions.get(root);
  if (found) return found;
  const [names, own] = [new Set<string>(), new Set<string>()];
  walk(root, (code) => {
    if (code.kind !== 'chain') return;
    const [first, second] = code.links;
    for (const { name, args } of code.links) {
      if (/^[A-Z@]/.test(name) || (args && /^[a-z_]/.test(name))) names.add(name);
    }
    const called = first?.name === SELF ? second : first;
    if (called?.args && !code.head) own.add(called.name);
    if (first?.name === SUPER) names.add(SUPER);
  });
  const affects = (name: string): boolean => RESPONDS.test(name) || ['flash', 'respond_to', SUPER].includes(name);
  mentions.set(root, (found = { names, own, responds: [...names].some(affects) }));
  return found;
}

function reachedFrom(root: Code, lineage: Lineage): Set<Code> {
  const reached = new Set([root]);
  for (const code of reached) {
    const { names, own } = mentionsOf(code);
    const inherited = names.has(SUPER) && code.kind === 'routine' ? lineage.inherited(code) : undefined;
    for (const method of [inherited, ...[...own].map((name) => lineage.method(name))])
      if (method) reached.add(method.routine);
  }
  return reached;
}

export function reachOf(routine: Routine, lineage: Lineage): ReadonlySet<string> {
  let names = lineage.reach.get(routine);
  if (!names) {
    names = new Set();
    for (const code of reachedFrom(routine, lineage)) for (const name of mentionsOf(code).names) names.add(name);
    lineage.reach.set(routine, names);
  }
  return names;
}

/** Whether the code can respond or set a flash. */
export function responds(code: Code, lineage: Lineage): boolean {
  let known = lineage.responding.get(code);
  if (known === undefined) {
    known = [...reachedFrom(code, lineage)].some((one) => mentionsOf(one).responds);
    lineage.responding.set(code, known);
  }
  return known;
}

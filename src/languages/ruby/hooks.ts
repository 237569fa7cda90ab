/** Hooks that are declared by a call. */
import type { Code, Link } from '../../model/code.js';
import { callbackOf } from '../../model/traverse.js';
import type { Role } from '../contract/conventions.js';
import type { Resolver, Scope } from '../contract/names.js';
import { groupsOver } from './groups.js';
import { labelOf, macrosIn, scopesAround } from './outline.js';

const BEFORE = /^(?:(?:prepend_|append_)?before|background|setup|around|let!|subject!|given!)$/;
const AFTER = /^(?:(?:prepend_|append_)?after|teardown|cleanup)$/;

export function hookRole(link: Link): Role | undefined {
  const once = /^(?:all|context|suite)$/.test(labelOf(link) ?? '') && !link.name.endsWith('!');
  if (BEFORE.test(link.name)) return once ? 'before-all' : 'before-each';
  if (AFTER.test(link.name)) return once ? 'after-all' : 'after-each';
  return undefined;
}

/** `around` hooks, and the hooks of included shared groups, which the walk of a file does not meet. */
export function hooksBeside(test: Scope, resolver: Resolver): { scope: Scope; teardown: readonly Code[] }[] {
  const own = scopesAround(test);
  return groupsOver(test, resolver).flatMap((group) =>
    macrosIn(group).flatMap(({ link }) => {
      const body = callbackOf(link);
      const role = hookRole(link);
      if (!body || !role || (own.includes(group) && link.name !== 'around')) return [];
      const steps = body.steps ?? [];
      const runsAfter = role === 'after-each' || link.name === 'around';
      return [{ scope: group.enter(body), teardown: runsAfter ? steps : steps.filter(expectsAMessage) }];
    }),
  );
}

/** `expect(x).to receive(:y)` is verified after the example. */
function expectsAMessage(step: Code): boolean {
  if (step.kind !== 'chain' || !step.links[0]?.name.startsWith('expect')) return false;
  const matcher = step.links[1]?.args?.[0];
  return matcher?.kind === 'chain' && (matcher.links[0]?.name.startsWith('receive') ?? false);
}

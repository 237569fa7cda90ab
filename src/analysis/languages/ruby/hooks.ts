/** Hooks that are declared by a call. */
import type { Code, Link } from '../../../model/code.js';
import { callbackOf } from '../../../model/traverse.js';
import type { Role } from '../contract/conventions.js';
import type { Resolver, Scope } from '../contract/names.js';
import { PerScope } from '../contract/per-scope.js';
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

interface Hook {
  isAround: boolean;
  fixture: { scope: Scope; teardown: readonly Code[] };
}

const hooks = new PerScope<Hook[]>();

function hooksOf(group: Scope): Hook[] {
  let found = hooks.get(group);
  if (found) return found;
  hooks.set(group, (found = []));
  for (const { link } of macrosIn(group)) {
    const body = callbackOf(link);
    const role = body && hookRole(link);
    if (!body || !role) continue;
    const steps = body.steps ?? [];
    const isAround = link.name === 'around';
    const teardown = role === 'after-each' || isAround ? steps : steps.filter(expectsAMessage);
    found.push({ isAround, fixture: { scope: group.enter(body), teardown } });
  }
  return found;
}

/** `around` hooks, and the hooks of included shared groups, which the walk of a file does not meet. */
export function hooksBeside(test: Scope, resolver: Resolver): Hook['fixture'][] {
  const own = scopesAround(test);
  const fixtures: Hook['fixture'][] = [];
  for (const group of groupsOver(test, resolver)) {
    for (const { isAround, fixture } of hooksOf(group)) if (isAround || !own.includes(group)) fixtures.push(fixture);
  }
  return fixtures;
}

/** `expect(x).to receive(:y)` is verified after the example. */
function expectsAMessage(step: Code): boolean {
  if (step.kind !== 'chain' || !step.links[0]?.name.startsWith('expect')) return false;
  const matcher = step.links[1]?.args?.[0];
  return matcher?.kind === 'chain' && (matcher.links[0]?.name.startsWith('receive') ?? false);
}

/** Finds the tests that use a real server or database, whatever they call themselves. */
import { withLinks } from '../../../model/chains.js';
import type { Chain, Code } from '../../../model/code.js';
import { walk } from '../../../model/traverse.js';
import type { Language } from '../../languages/contract/language.js';
import type { CodeFile, Resolver, Scope } from '../../languages/contract/names.js';
import { type FoundTest, groupsAround, type Hook } from './found.js';

/** Looks at a test, its types, its set-up and fixtures, and the helpers that these have in their own files. */
export function serviceSearch(
  { libraries: { services }, conventions }: Language,
  resolver: Resolver,
): (test: FoundTest, hooks: readonly Hook[]) => boolean {
  if (!services) return () => false;
  const hinted = new Map<CodeFile, boolean>();
  const answers = new Map<Scope, boolean>();

  const isService = (chain: Chain, scope: Scope): boolean => {
    const { path, links } = resolver.call(chain, scope);
    if (services.paths.test(path)) return true;
    if (!links.at(-1)?.args) return false;
    return calledIn(chain, scope, resolver).some((helper) => helper.file === scope.file && uses(helper));
  };

  const holdsService = (steps: readonly Code[], scope: Scope): boolean => {
    let found = false;
    for (const step of steps) {
      walk(step, (part) => {
        if (found) return false;
        if (part.kind === 'routine') found = uses(scope.enter(part));
        else if (part.kind === 'chain') found = isService(part, scope);
        return part.kind !== 'routine' && part.kind !== 'type';
      });
    }
    return found;
  };

  const search = (scope: Scope): boolean => {
    const { file, owner, parent } = scope;
    const isType = owner?.kind === 'type';
    if (isType && resolver.ancestry(scope).external.some((base) => services.paths.test(base))) return true;
    if (!hinted.has(file)) hinted.set(file, services.hint.test(file.text));
    if (!hinted.get(file)) return false;
    return holdsService(owner?.annotations ?? [], parent ?? scope) || (!isType && holdsService(scope.steps, scope));
  };

  const uses = (scope: Scope | undefined): boolean => {
    if (!scope) return false;
    if (!answers.has(scope)) {
      // A helper may call itself.
      answers.set(scope, false);
      answers.set(scope, search(scope));
    }
    return answers.get(scope) === true;
  };

  return ({ scope, group }, hooks) =>
    groupsAround(group).some(({ type }) => uses(type)) ||
    hooks.some((hook) => hook.role.startsWith('before') && uses(hook.scope)) ||
    uses(scope) ||
    (scope !== undefined && (conventions.fixturesOf?.(scope, resolver) ?? []).some((fixture) => uses(fixture.scope)));
}

function calledIn(chain: Chain, scope: Scope, resolver: Resolver): Scope[] {
  const links = chain.links.map((link) => (link === chain.links.at(-1) ? { ...link, args: undefined } : link));
  const target = resolver.target(withLinks(chain, links), scope);
  return target.kind === 'routine' ? target.scopes : [];
}

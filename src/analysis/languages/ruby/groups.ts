/** What an example group takes from the shared groups that it includes. */
import { callbackOf } from '../../../model/traverse.js';
import { type Kept, remembered } from '../contract/memo.js';
import type { Resolver, Scope } from '../contract/names.js';
import { PerScope } from '../contract/per-scope.js';
import { indexOf, labelOf, macrosIn, scopesAround } from './outline.js';

const INCLUDES_GROUP = /^include_(?:context|examples)$/;

function sharedGroup(name: string, from: Scope, { repository }: Resolver): Scope | undefined {
  const around = scopesAround(from);
  const local = indexOf(from.file).sharedGroups.get(name) ?? [];
  let found = local.findLast(({ scope }) => around.includes(scope));
  for (const path of found ? [] : repository.filesDeclaring(name, from.file)) {
    const file = repository.file(path);
    found ??= file && indexOf(file).sharedGroups.get(name)?.[0];
  }
  return found?.scope.enter(found.code);
}

/** Adds the scope, then the shared groups whose helpers and hooks it takes in. */
function addWithIncluded(group: Scope, parts: Scope[], resolver: Resolver): void {
  parts.push(group);
  for (const { link } of macrosIn(group)) {
    const name = INCLUDES_GROUP.test(link.name) ? labelOf(link) : undefined;
    if (name === undefined) continue;
    const shared = sharedGroup(name, group, resolver);
    const custom = callbackOf(link);
    if (custom) parts.push(group.enter(custom));
    if (shared && !parts.includes(shared)) addWithIncluded(shared, parts, resolver);
  }
}

const known = new PerScope<Kept<readonly Scope[]>>();

/** The scopes whose declarations hold for code in this one, nearest first. */
export function groupsOver(from: Scope, resolver: Resolver): readonly Scope[] {
  return remembered(known, from, () => {
    const parts: Scope[] = [];
    addWithIncluded(from, parts, resolver);
    return from.parent ? parts.concat(groupsOver(from.parent, resolver)) : parts;
  });
}

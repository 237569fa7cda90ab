/** What Kotlin's terms share. An extension function has no module in its path, so the file's imports tell whose it is. */
import { WILDCARD } from '../../../model/code.js';
import type { Call } from '../contract/names.js';

/** A call of one of these names anywhere in a chain. It takes the last, which is the likeliest to be the chain's own. */
export function calling(names: string): RegExp {
  return new RegExp(`^(?:.*\\.|~)?(?:${names})\\(\\)`);
}

export function endingWith(names: string): RegExp {
  return new RegExp(`(?:^|\\.)(?:${names})\\(\\)$`);
}

/** Whether the file takes a name that the chain calls, and that fits the pattern, from such a module. */
export function importedFrom(module: RegExp, names = /./): (call: Call) => boolean {
  return ({ chain, scope }) =>
    scope.file.imports.some(
      (entry) =>
        module.test(entry.module) &&
        (entry.local === WILDCARD || chain.links.some(({ name }) => name === entry.local && names.test(name))),
    );
}

export function fileUses(module: RegExp): (call: Call) => boolean {
  return ({ scope }) => scope.file.imports.some((entry) => module.test(entry.module));
}

/** A name that is written with its package reads like one that is imported. */
import type { Code, Import } from '../../../model/code.js';
import { walk } from '../../../model/traverse.js';
import { imported } from '../../syntax/build.js';

/**
 * Joins the package into the name, and gives the imports that this needs. A variable's members look the same,
 * so only packages that start like the file's own count. `body` is the text after the imports.
 */
export function importQualifiedNames(steps: readonly Code[], namespace: string | undefined, body: string): Import[] {
  const [root, second] = namespace?.split('.') ?? [];
  const imports = new Map<string, Import>();
  const visit = (code: Code): void => {
    if (code.kind !== 'chain' || code.head || code.links[0]?.name !== root || code.links[1]?.name !== second) return;
    const index = code.links.findIndex(({ name, args }) => args !== undefined || /^\p{Lu}/u.test(name));
    const last = code.links[index];
    if (!last || index < 2) return;
    const module = code.links
      .slice(0, index)
      .map(({ name }) => name)
      .join('.');
    const local = `${module}.${last.name}`;
    imports.set(local, imported({ start: 0, end: 0 }, local, module, [last.name]));
    code.links.splice(0, index + 1, { ...last, name: local });
  };
  if (second && body.includes(`.${second}`)) for (const step of steps) walk(step, visit);
  return [...imports.values()];
}

import type { Chain, Code, Import } from '../../../model/code.js';
import { walk } from '../../../model/traverse.js';
import { imported } from '../../syntax/build.js';

const PACKAGE_PART = /^[a-z][a-z\d_]*$/;
/** Not all capitals, which would be a constant of some object. */
const TYPE_NAME = /^[A-Z].*[a-z]/;
const SHORTEST_PACKAGE = 2;

/** Whether the text has a `.b.C`, perhaps with an annotation or a comment before the type. */
export function mayQualifyNames(text: string): boolean {
  return /\.\s*[a-z][a-z\d_]*\s*\.\s*[A-Z@/]/.test(text);
}

/** Makes one name of each `a.b.C`, and gives the imports that declare those names. */
export function importQualifiedNames(steps: readonly Code[]): Import[] {
  const imports = new Map<string, Import>();
  const join = ({ head, links }: Chain): void => {
    if (head || links.length <= SHORTEST_PACKAGE || links[0]?.name === 'this') return;
    const length = links.findIndex(({ name, args }) => args || !PACKAGE_PART.test(name));
    const type = links[length];
    if (!type || length < SHORTEST_PACKAGE || !TYPE_NAME.test(type.name) || (type.args && !type.constructs)) return;
    const parts = links.splice(0, length);
    const module = parts.map(({ name }) => name).join('.');
    const local = `${module}.${type.name}`;
    imports.set(local, imported({ start: 0, end: 0 }, local, module, [type.name]));
    type.name = local;
    type.start = parts[0]?.start ?? type.start;
  };
  for (const step of steps) {
    walk(step, (code) => {
      if (code.kind === 'chain') join(code);
      if (code.kind === 'type') code.bases.forEach(join);
      if (code.kind === 'type' || code.kind === 'routine') code.annotations.forEach(join);
    });
  }
  return [...imports.values()];
}

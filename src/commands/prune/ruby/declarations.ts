/** Finds the classes, modules and constants that a name may mean, and the methods that they declare. */
import { dirname, join } from 'node:path/posix';
import type { CodeFile, Repository } from '../../../analysis/languages/contract/names.js';
import { fullNameOf } from '../../../analysis/languages/ruby/constants.js';
import { mixedInBy } from '../../../analysis/languages/ruby/definitions.js';
import { indexOf, type Placed } from '../../../analysis/languages/ruby/outline.js';
import type { Chain, Code, Routine, TypeDefinition } from '../../../model/code.js';

export interface Declared {
  fullName: string;
  /** A class or module has one part for each place that opens it. */
  parts: Placed<Code>[];
}

/** A namespace that this many files open is not worth reading. */
const MOST_FILES = 12;

/** The files that `require_relative` loads into this one. */
export function requiredBy({ path, imports }: CodeFile): string[] {
  return imports
    .filter(({ module }) => module.startsWith('./'))
    .map(({ module }) => join(dirname(path), module.replace(/(?:\.rb)?$/, '.rb')));
}

/** Of several constants with this last name, the file's own comes first, then one that it requires, then one at the top level. */
export function declarationOf(
  name: string,
  from: CodeFile,
  repository: Repository,
  opens: (path: string) => boolean,
): Declared | undefined {
  const last = name.replace(/^.*::/, '');
  const declaring = repository.filesDeclaring(last, from).filter(opens);
  if (declaring.length === 0 && !indexOf(from).constants.has(last)) return undefined;
  const near = [from.path, ...requiredBy(from)];
  const paths = new Set([from.path, ...near.filter((path) => declaring.includes(path)), ...declaring]);
  const found = [...paths].slice(0, MOST_FILES).flatMap((path) => {
    const file = path === from.path ? from : repository.file(path);
    return ((file && indexOf(file).constants.get(last)) ?? [])
      .map((part) => ({ part, fullName: [...fullNameOf(part.scope), part.name].join('::') }))
      .filter(({ fullName }) => fullName === name || fullName.endsWith(`::${name}`));
  });
  const meant =
    found.find(({ part }) => near.includes(part.scope.file.path)) ??
    found.find(({ fullName }) => fullName === name) ??
    (new Set(found.map(({ fullName }) => fullName)).size === 1 ? found[0] : undefined);
  const parts = found.filter(({ fullName }) => fullName === meant?.fullName).map(({ part }) => part);
  return meant && { fullName: meant.fullName, parts };
}

/** A type's statements, with those of `class << self`. */
function statementsOf(steps: readonly Code[]): Code[] {
  return steps.flatMap((step) => (step.kind === 'block' ? statementsOf(step.arms.flat()) : [step]));
}

export function methodsOf(type: TypeDefinition): Routine[] {
  return statementsOf(type.steps).filter((step) => step.kind === 'routine');
}

export function basesOf(type: TypeDefinition): Chain[] {
  return [...new Set([...type.bases, ...statementsOf(type.steps).flatMap(mixedInBy)])];
}

/** The names that `attr_reader` and `attr_accessor` declare. */
export function readersOf(type: TypeDefinition): string[] {
  return statementsOf(type.steps).flatMap((step) => {
    const link = step.kind === 'chain' ? step.links[0] : undefined;
    if (!link || !/^attr_(?:reader|accessor)$/.test(link.name)) return [];
    return (link.args ?? []).flatMap((name) => (name.kind === 'literal' ? [String(name.value)] : []));
  });
}

/** Finds the classes, modules and constants that a name may mean, and the methods that they declare. */
import { dirname, join } from 'node:path/posix';
import type { CodeFile, Repository } from '../../../analysis/languages/contract/names.js';
import { fullNameOf } from '../../../analysis/languages/ruby/constants.js';
import { mixedInBy } from '../../../analysis/languages/ruby/definitions.js';
import { indexOf, type Placed } from '../../../analysis/languages/ruby/outline.js';
import type { Chain, Code, Routine, TypeDefinition } from '../../../model/code.js';
import { underscore } from './inflection.js';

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
  const all = repository.filesDeclaring(last, from);
  const declaring = all.filter(opens);
  if (declaring.length === 0 && !indexOf(from).constants.has(last)) return undefined;
  const near = [from.path, ...requiredBy(from)];
  const paths = new Set([from.path, ...near.filter((path) => declaring.includes(path)), ...declaring]);
  const found = [...paths].slice(0, MOST_FILES).flatMap((path) => {
    const file = path === from.path ? from : repository.file(path);
    return ((file && indexOf(file).constants.get(last)) ?? [])
      .map((part) => ({ part, fullName: [...fullNameOf(part.scope), part.name].join('::') }))
      .filter(({ fullName }) => fullName === name || fullName.endsWith(`::${name}`));
  });
  const nearby = found.find(({ part }) => near.includes(part.scope.file.path));
  // Rails loads a constant from the file of its name. A far namesake is another one, or only reopens it.
  const home = `/${underscore(name)}.rb`;
  const isLoaded = (path: string): boolean =>
    path.endsWith(home) && /(?:^|\/)(?:app\/\w+|lib)$/.test(path.slice(0, -home.length));
  if (!nearby && all.some((path) => isLoaded(path) && !opens(path)) && !declaring.some((path) => path.endsWith(home)))
    return undefined;
  const meant =
    nearby ??
    found.find(({ fullName }) => fullName === name) ??
    (new Set(found.map(({ fullName }) => fullName)).size === 1 ? found[0] : undefined);
  const parts = found.filter(({ fullName }) => fullName === meant?.fullName).map(({ part }) => part);
  return meant && { fullName: meant.fullName, parts };
}

/** A type's statements, with those of `class << self` and those under a condition. */
export function statementsOf(steps: readonly Code[]): Code[] {
  return steps.flatMap((step) => (step.kind === 'block' ? statementsOf(step.arms.flat()) : [step]));
}

interface Members {
  methods: Routine[];
  bases: Chain[];
  /** The names that `attr_reader` and `attr_accessor` declare. */
  readers: string[];
}

const members = new WeakMap<TypeDefinition, Members>();

function readersIn(step: Code): string[] {
  const link = step.kind === 'chain' ? step.links[0] : undefined;
  if (!link || !/^attr_(?:reader|accessor)$/.test(link.name)) return [];
  return (link.args ?? []).flatMap((name) => (name.kind === 'literal' ? [String(name.value)] : []));
}

function membersOf(type: TypeDefinition): Members {
  let found = members.get(type);
  if (!found) {
    const statements = statementsOf(type.steps);
    found = {
      methods: statements.filter((step) => step.kind === 'routine'),
      bases: [...new Set([...type.bases, ...statements.flatMap(mixedInBy)])],
      readers: statements.flatMap(readersIn),
    };
    members.set(type, found);
  }
  return found;
}

export function methodsOf(type: TypeDefinition): readonly Routine[] {
  return membersOf(type).methods;
}

export function basesOf(type: TypeDefinition): readonly Chain[] {
  return membersOf(type).bases;
}

export function readersOf(type: TypeDefinition): readonly string[] {
  return membersOf(type).readers;
}

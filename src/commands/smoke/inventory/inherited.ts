/** The tests that a Swift, Kotlin or Java class runs because it inherits them. */
import type { Scope } from '../../../analysis/languages/contract/names.js';
import { traitsOf } from '../../../analysis/link/behaviour/traits.js';
import type { Linker } from '../../../analysis/link/linker.js';
import type { Entry, Sign } from './entry.js';

interface Type {
  file: string;
  name: string;
  isAbstract: boolean;
}

export interface Heir extends Type {
  /** Nearest first. */
  bases: Type[];
}

function typesIn({ sources }: Linker, path: string): Scope[] {
  const scope = sources.file(path)?.scope;
  return scope?.steps.flatMap((code) => (code.kind === 'type' ? scope.enter(code) : [])) ?? [];
}

function typeOf({ file, owner }: Scope): Type {
  const name = owner?.name ?? '';
  const isAbstract = [...file.text.matchAll(/\b(?:abstract (?:\w+ )*?class|interface) (\w+)/g)].some(
    ([, own]) => own === name,
  );
  return { file: file.path, name, isAbstract };
}

export function mayHoldHeirs(path: string): boolean {
  return /\.(?:swift|kt|java)$/.test(path);
}

export function heirsIn(linker: Linker, path: string): Heir[] {
  return typesIn(linker, path).flatMap((type) => {
    const bases = linker.names.ancestry(type).types.filter(({ owner }) => owner?.name !== type.owner?.name);
    const heir = { ...typeOf(type), bases: bases.map(typeOf) };
    return bases.length > 0 && !heir.isAbstract && !/\bextension\b/.test(headOf(type)) ? [heir] : [];
  });
}

function headOf({ file, owner }: Scope): string {
  return file.text.slice(owner?.start, file.text.indexOf('{', owner?.start));
}

/** Its runner, fields, and the methods that are no tests: the inherited tests call those. */
export function signsOfHeir(linker: Linker, { file, name }: Heir, tests: readonly string[]): Omit<Sign, 'line'>[] {
  const scope = typesIn(linker, file).find(({ owner }) => owner?.name === name)!;
  const methods = scope.steps.flatMap((code) =>
    code.kind === 'routine' && !tests.includes(code.name ?? '') ? scope.enter(code) : [],
  );
  const bare = { name, titles: [], wrappers: [], inputs: [], marks: [], hooks: [], comments: [] };
  return traitsOf(linker, { ...bare, scope, layer: 'unit' }, methods, false)
    .filter(({ incidental }) => !incidental)
    .map(({ kind, what, milliseconds }) => ({ kind, what, milliseconds, inSetUp: true }));
}

const sourceSetOf = (path: string): string | undefined => /^(?:.*?\/)??src\/[^/]+(?=\/)/.exec(path)?.[0];

export interface Reader {
  /** The entry of a file that `entries` lacks. */
  read(path: string): Promise<Entry | undefined>;
  signsOf(heir: Heir, tests: readonly string[]): Promise<Omit<Sign, 'line'>[]>;
}

/**
 * Adds each heir's tests to the file that selects them. That is its own, unless it declares no test and can be
 * selected with its base.
 */
export async function addInherited(
  entries: Map<string, Entry>,
  heirs: readonly Heir[],
  { read, signsOf }: Reader,
): Promise<void> {
  const declared = new Map<string, Entry | undefined>([...entries].map(([path, entry]) => [path, { ...entry }]));
  const declaring = new Set(entries.keys());
  for (const heir of heirs) {
    const own = declared.get(heir.file)?.inventory.tests.map(({ name }) => name) ?? [];
    const overridden = new Set(
      declared.get(heir.file)?.inventory.tests.flatMap(({ name, suite }) => (suite[0] === heir.name ? name : [])),
    );
    for (const base of heir.bases) {
      if (!declared.has(base.file)) declared.set(base.file, await read(base.file));
      const from = declared.get(base.file);
      const tests = from?.running.filter(({ name, type }) => type === base.name && !overridden.has(name)) ?? [];
      if (!from || tests.length === 0) continue;
      for (const { name } of tests) overridden.add(name);

      const goesWithBase =
        !declaring.has(heir.file) &&
        (heir.file.endsWith('.swift') ||
          (declaring.has(base.file) && sourceSetOf(base.file) === sourceSetOf(heir.file)));
      const path = goesWithBase ? base.file : heir.file;
      const entry = entries.get(path) ?? (goesWithBase ? undefined : await read(path));
      if (!entry) continue;
      const isHome = path === base.file;
      const signs = await signsOf(heir, own);
      const copies = tests.map((test) => {
        // Lines and results belong to the file that declares the test.
        const [id, line] = isHome ? [test.id, test.line] : [`${path}::${heir.name}::${test.name}`, 1];
        const added = signs.filter(
          ({ kind, what }) => !test.signs.some((sign) => sign.kind === kind && sign.what === what),
        );
        const kept = isHome ? test.signs : test.signs.map((sign) => ({ ...sign, line }));
        return { ...test, id, line, type: heir.name, signs: [...kept, ...added.map((sign) => ({ ...sign, line }))] };
      });
      const others = entry.running.filter(({ type }) => !(isHome && base.isAbstract && type === base.name));
      const { framework } = from.inventory;
      const listed = copies.map(({ name, line }) => ({
        name,
        suite: [heir.name],
        line,
        framework,
        status: 'active' as const,
      }));
      const inventory = declaring.has(path)
        ? entry.inventory
        : { ...entry.inventory, framework, tests: [...entry.inventory.tests, ...listed] };
      entries.set(path, { ...entry, inventory, running: [...others, ...copies] });
    }
  }
}

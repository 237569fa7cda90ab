/** Names that come from other files: imports, re-exports and the same package. */
import type { CodeFile, Scope, Target } from '../../languages/contract/names.js';
import { EXPORTED, type Import, WILDCARD } from '../../../model/code.js';
import type { Names } from './parts.js';
import { external, PRODUCTION, UNKNOWN } from './targets.js';

const DEFAULT = 'default';

export function importTarget(names: Names, entry: Import, from: CodeFile, wanted?: string): Target {
  const { naming } = names.sources.frontEnd(from);
  const files = naming.moduleFiles(entry.module, entry.names[0] ?? wanted, from, names.sources);
  let target: Target = { kind: 'module', files, module: entry.module, from };
  if (files.length === 0 && !(entry.names[0] && submodule(names, target, entry.names[0]))) {
    // A relative import that leads nowhere is the project's own, and not a library's.
    if (entry.module.startsWith('.')) return UNKNOWN;
    const inside = entry.names[0] === DEFAULT ? entry.names.slice(1) : entry.names;
    return external([entry.module, ...inside].filter(Boolean).join('.'));
  }
  for (const name of entry.names) target = names.member(target, name) ?? (name === DEFAULT ? target : UNKNOWN);
  return target;
}

export function moduleMember(names: Names, of: Target & { kind: 'module' }, name: string): Target | undefined {
  const { naming } = names.sources.frontEnd(of.from);
  const narrowed = of.files.length > 1 ? naming.moduleFiles(of.module, name, of.from, names.sources) : of.files;
  const found = memberOfFiles(names, narrowed, name, exportOf);
  return found && found.kind !== 'production' ? found : (submodule(names, of, name) ?? found);
}

function submodule(names: Names, of: Target & { kind: 'module' }, name: string): Target | undefined {
  const { naming } = names.sources.frontEnd(of.from);
  const module = naming.submodule?.(of.module, name);
  const files = module ? naming.moduleFiles(module, undefined, of.from, names.sources) : [];
  return module && files.length > 0 ? { kind: 'module', files, module, from: of.from } : undefined;
}

/** The first file's answer wins, except that overloads add up. A file that stays closed may hold the name. */
function memberOfFiles(
  names: Names,
  paths: readonly string[],
  name: string,
  find: (names: Names, file: CodeFile, name: string) => Target | undefined,
): Target | undefined {
  let fallback: Target | undefined;
  const overloads: Scope[] = [];
  for (const path of paths) {
    if (!names.opens(path)) {
      fallback ??= PRODUCTION;
      continue;
    }
    const file = names.sources.file(path);
    const found = file ? find(names, file, name) : UNKNOWN;
    if (found?.kind === 'routine') overloads.push(...found.scopes);
    else if (found?.kind === 'production' || found?.kind === 'unknown') fallback = found;
    else if (found && overloads.length === 0) return found;
  }
  return overloads.length > 0 ? { kind: 'routine', scopes: overloads } : fallback;
}

function exportOf(names: Names, file: CodeFile, name: string): Target | undefined {
  return names.once(file, file.scope, name, () => {
    const own = names.declared(EXPORTED + name, file.scope) ?? names.declared(name, file.scope);
    if (own || name === DEFAULT) return own;
    const passedOn = fromWildcards(names, name, file.scope);
    if (passedOn && passedOn.kind !== 'production') return passedOn;
    const whole = names.declared(EXPORTED + DEFAULT, file.scope);
    return (whole && names.member(whole, name)) ?? passedOn ?? fromLibraryWildcard(names, file, name);
  });
}

/** A file that passes on all of one library gives that library's names. */
function fromLibraryWildcard(names: Names, file: CodeFile, name: string): Target | undefined {
  // A macro is known by its bare name.
  if (name.endsWith('!') || !names.sources.frontEnd(file).naming.forwards) return undefined;
  for (const entry of wildcardsOf(file.scope)) {
    const target = importTarget(names, entry, file, name);
    if (target.kind === 'external') return names.member(target, name);
  }
  return undefined;
}

function wildcardsOf(scope: Scope): Import[] {
  return scope.declarations(WILDCARD).filter((code) => code.kind === 'import');
}

/** The name as the scope's wildcard imports of project code give it. */
export function fromWildcards(names: Names, name: string, scope: Scope): Target | undefined {
  if (scope.declarations(WILDCARD).length === 0) return undefined;
  let fallback: Target | undefined;
  for (const entry of wildcardsOf(scope)) {
    const source = importTarget(names, entry, scope.file, name);
    const found = source.kind === 'module' || source.kind === 'type' ? names.member(source, name) : undefined;
    if (found && found.kind !== 'production') return found;
    // A closed file may hold any name, so only one that spells it hides a global.
    if (found && source.kind === 'module' && names.sources.anyMentions(source.files, name)) fallback = found;
  }
  return fallback;
}

export function neighbourFiles(names: Names, name: string, from: CodeFile, receiver?: string): readonly string[] {
  const paths = names.sources.frontEnd(from).naming.neighbours?.(name, from, names.sources, receiver) ?? [];
  return paths.filter((path) => path !== from.path);
}

export function fromNeighbours(names: Names, name: string, from: CodeFile): Target | undefined {
  return memberOfFiles(names, neighbourFiles(names, name, from), name, (_, file) =>
    // A neighbour's imports are its own.
    file.scope.declarations(name).some((code) => code.kind !== 'import') ? names.declared(name, file.scope) : undefined,
  );
}

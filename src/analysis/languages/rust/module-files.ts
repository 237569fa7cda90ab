/** Where Cargo and the compiler look for a module's file. */
import { posix } from 'node:path';
import { derivedQuery } from '../contract/derived.js';
import { memoByOwner } from '../contract/memo.js';
import type { CodeFile, Repository } from '../contract/names.js';
import { includesTest } from './attributes.js';

/** The terms know these by name, also in their own repositories. */
const LIBRARIES = new Set(['std', 'core', 'alloc', 'tokio', 'tokio_test', 'async_std', 'loom']);
const OWNS_ITS_FOLDER = /(?:^|\/)(?:mod|lib|main)\.rs$/;
const TARGET_FOLDER = /(?:^|\/)(?:tests|benches|examples|src\/bin)$/;

function isCrateRoot(path: string, { layout }: Repository): boolean {
  const folder = posix.dirname(path);
  if (/(?:^|\/)(?:lib|main)\.rs$/.test(path)) return true;
  return TARGET_FOLDER.test(folder) && layout.has(posix.join(folder.replace(TARGET_FOLDER, ''), 'Cargo.toml'));
}

function childOf(path: string, names: readonly string[], repository: Repository): string | undefined {
  const isOwner = OWNS_ITS_FOLDER.test(path) || isCrateRoot(path, repository);
  const folders = isOwner ? [posix.dirname(path)] : [path.slice(0, -'.rs'.length)];
  return folders
    .map((folder) => posix.join(folder, ...names))
    .flatMap((stem) => [`${stem}.rs`, `${stem}/mod.rs`])
    .find((candidate) => repository.layout.has(candidate));
}

function moduleName(path: string): string {
  return posix.basename(path.replace(/(?:\/mod)?\.rs$/, ''));
}

/** Each `mod name;`, with the attributes before it. */
const DECLARATIONS = /\bmod (?<=([^;}]*)mod )(\w+);/g;

/** Remembers an answer for each file's or module's path. */
function perPath<Value>(
  compute: (path: string, repository: Repository) => Value,
): (path: string, repository: Repository) => Value {
  const answers = memoByOwner<Value>();
  return (path, repository) => answers(repository, path, () => compute(path, repository));
}

/** The modules that a file declares, and whether each is for tests only. */
const modulesIn = perPath((path, repository) => {
  const modules = new Map<string, boolean>();
  for (const [attributes = '', name = ''] of repository.captures(path, DECLARATIONS)) {
    const conditions = [...attributes.matchAll(/#\[cfg(\([^\]]*)\]/g)];
    if (!modules.has(name))
      modules.set(
        name,
        conditions.some(([, predicate = '']) => includesTest(predicate)),
      );
  }
  return modules;
});

function findParent(path: string, repository: Repository): string | undefined {
  if (/(?:^|\/)(?:lib|main)\.rs$/.test(path)) return undefined;
  const { layout } = repository;
  const folder = posix.dirname(path.replace(/\/mod\.rs$/, ''));
  const usual = [`${folder}.rs`, ...['mod.rs', 'lib.rs', 'main.rs'].map((name) => posix.join(folder, name))];
  // Any file of `tests/` can be the root that declares its neighbours.
  const roots = TARGET_FOLDER.test(folder) ? layout.filesIn(folder).filter((file) => file.endsWith('.rs')) : [];
  const candidates = [
    ...usual,
    ...roots.filter((file) => OWNS_ITS_FOLDER.test(path) || /tests?\.rs$|all\.rs$/.test(file)),
  ];
  const existing = candidates.filter((file) => file !== path && layout.has(file));
  const declaring = existing.find((file) => modulesIn(file, repository).has(moduleName(path)));
  return declaring ?? (isCrateRoot(path, repository) ? undefined : existing.find((file) => usual.includes(file)));
}

const parentFile = derivedQuery('parent module', (repository, _, path) => findParent(path, repository));

function parentOf(path: string, repository: Repository): string | undefined {
  return parentFile(repository, 'rust', path);
}

/** The file, then those above it, up to its crate's root. */
function lineOf(path: string, repository: Repository): string[] {
  const line: string[] = [];
  for (let at: string | undefined = path; at && !line.includes(at); at = parentOf(at, repository)) line.push(at);
  return line;
}

const libraryRoot = perPath((name, { layout }): string | undefined => {
  if (LIBRARIES.has(name)) return undefined;
  return layout.projects
    .filter((project) => project.stack === 'rust' && project.name?.replaceAll('-', '_') === name)
    .flatMap(({ directory }) => ['src/lib.rs', 'lib.rs'].map((root) => posix.join(directory, root)))
    .find((root) => layout.has(root));
});

function rootFile(root: string, from: string, repository: Repository): string | undefined {
  if (root === 'self') return from;
  if (root === 'super') return parentOf(from, repository);
  if (root === 'crate') return lineOf(from, repository).at(-1);
  if (!root.startsWith('path:')) return libraryRoot(root, repository);
  const placed = posix.join(posix.dirname(from), root.slice('path:'.length));
  return repository.layout.has(placed) ? placed : undefined;
}

export function fileOfModule(module: string, from: string, repository: Repository): string | undefined {
  if (/^\w+!?$/.test(module)) return rootFile(module, from, repository);
  return moduleFiles(repository, `${module} ${from}`, () => findModule(module, from, repository));
}

const moduleFiles = memoByOwner<string | undefined>();

function findModule(module: string, from: string, repository: Repository): string | undefined {
  const [root = '', ...names] = module.split('::');
  let file = rootFile(root, from, repository);
  for (; file && names[0] === 'super'; names.shift()) file = parentOf(file, repository);
  return file && names.length > 0 ? childOf(file, names, repository) : file;
}

/** A program that a test hands to the compiler, as with trybuild. Cargo never builds it as a test. */
export function isCompilerInput({ path, scope }: CodeFile, repository: Repository): boolean {
  const isProgram = scope.declarations('main').length > 0 || repository.layout.has(path.replace(/rs$/, 'stderr'));
  if (!isProgram || !/(?:^|\/)tests\/.+\//.test(path)) return false;
  return !isCrateRoot(path, repository) && parentOf(path, repository) === undefined;
}

/** Whether the file, or one above it, is declared by `#[cfg(test)] mod name;`. */
export function isTestOnly(path: string, repository: Repository): boolean {
  return lineOf(path, repository).some((file, index, line) => {
    const parent = line[index + 1];
    return parent !== undefined && modulesIn(parent, repository).get(moduleName(file));
  });
}

/** The module that the file would be, when its parent exists and nothing near it declares or includes it. */
export function undeclaredModule(path: string, repository: Repository): { name: string; parent: string } | undefined {
  const name = moduleName(path);
  const parent = parentOf(path, repository);
  if (!parent || !/^\w+$/.test(name) || modulesIn(parent, repository).has(name)) return undefined;
  const mayDeclare = new RegExp(String.raw`\bmod\s+(?:r#)?(?:${name}\s*;|[$#])|\b${name}(?:/mod)?\.rs\b|automod`);
  for (let folder = posix.dirname(path); ; folder = posix.dirname(folder)) {
    const near = repository.layout.filesIn(folder === '.' ? '' : folder);
    const readable = near.filter((file) => file !== path && /\.rs$|Cargo\.toml$/.test(file));
    if (readable.some((file) => repository.matches(file, mayDeclare))) return undefined;
    if (folder === '.') return { name, parent };
  }
}

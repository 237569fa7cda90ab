/** Finds the file that an import names, as `sys.path` would under a test runner. */
import { posix } from 'node:path';
import type { Layout } from '../../../model/layout.js';
import type { CodeFile, Repository } from '../contract/names.js';

/** The vocabulary describes these, also in the repositories that hold their source. */
const DESCRIBED = /^(?:pytest|unittest|mock|time|asyncio|pdb)(?:\.|$)/;

/** Where the imports of one folder's files are looked for, and what was found. */
interface SearchPath {
  roots: string[];
  found: Map<string, string[]>;
}

/** The search path that all folders share, after their own. No folder has this name. */
const EVERY_PROJECT = '*';

const searchPaths = new WeakMap<Layout, Map<string, SearchPath>>();

function join(...parts: string[]): string {
  const path = posix.join(...parts).replace(/\/$/, '');
  return path === '.' ? '' : path;
}

/** `join` for paths that are already normal. */
function below(folder: string, path: string): string {
  return folder && path ? `${folder}/${path}` : folder || path;
}

/** The folders around a file, nearest first. */
export function foldersAbove(path: string): string[] {
  const parts = path.split('/');
  return parts.map((_, dropped) => parts.slice(0, -1 - dropped).join('/'));
}

function importRoots(from: CodeFile, layout: Layout): string[] {
  const own = layout.projectOf(from.path);
  const outsidePackages = foldersAbove(from.path).filter((folder) => !layout.has(below(folder, '__init__.py')));
  const configured = (own?.runnerSettings.pythonpath ?? []).map((entry) => join(own?.directory ?? '', entry));
  return [...new Set([...outsidePackages, ...configured, ...[own?.directory ?? '', ''].flatMap(sourceRoots)])];
}

function sourceRoots(project: string): string[] {
  return [project, below(project, 'src'), below(project, 'lib')];
}

function projectRoots(layout: Layout): string[] {
  return layout.projects
    .filter(({ stack, directory }) => stack === 'python' && !layout.has(below(directory, '__init__.py')))
    .flatMap(({ directory }) => sourceRoots(directory));
}

function fileAt(stem: string, layout: Layout): string | undefined {
  return [below(stem, '__init__.py'), `${stem}.py`].find((path) => layout.has(path));
}

function searchPathOf(key: string, layout: Layout, findRoots: () => string[]): SearchPath {
  let known = searchPaths.get(layout);
  if (!known) searchPaths.set(layout, (known = new Map()));
  let searchPath = known.get(key);
  if (!searchPath) known.set(key, (searchPath = { roots: findRoots(), found: new Map() }));
  return searchPath;
}

function findFile(module: string, from: CodeFile, roots: string[], layout: Layout): string[] {
  const name = module.replace(/^\.+/, '');
  const dots = module.length - name.length;
  const relative = name.replaceAll('.', '/');
  for (const folder of dots > 0 ? foldersAbove(from.path).slice(dots - 1, dots) : roots) {
    const path = fileAt(below(folder, relative), layout);
    if (path !== undefined) return [path];
  }
  return [];
}

function fileOf(module: string, from: CodeFile, layout: Layout): string[] {
  const search = ({ roots, found }: SearchPath): string[] => {
    let files = found.get(module);
    if (!files) found.set(module, (files = findFile(module, from, roots, layout)));
    return files;
  };
  const folder = from.path.slice(0, from.path.lastIndexOf('/') + 1);
  const near = search(searchPathOf(folder, layout, () => importRoots(from, layout)));
  if (near.length > 0 || module.startsWith('.')) return near;
  return search(searchPathOf(EVERY_PROJECT, layout, () => projectRoots(layout)));
}

/** The modules below this one that the file names in full, as in `import module.a.b`. */
function importedBelow(module: string, from: CodeFile): string[] {
  return from.imports
    .filter(({ local, names }) => names.length === 0 && `${module}.`.startsWith(`${local}.`))
    .flatMap(({ start, end }) => from.text.slice(start, end).split(/[\s,]+/))
    .filter((name) => name.startsWith(`${module}.`));
}

/** A package with no `__init__.py` holds nothing but the modules that were imported from it. */
export function moduleFiles(module: string, from: CodeFile, { layout }: Repository): string[] {
  if (DESCRIBED.test(module)) return [];
  const own = fileOf(module, from, layout);
  return own.length > 0 ? own : importedBelow(module, from).flatMap((name) => fileOf(name, from, layout));
}

export function submodule(module: string, name: string): string {
  return module.endsWith('.') ? module + name : `${module}.${name}`;
}

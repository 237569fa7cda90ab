/** Finds the file that an import names, as `sys.path` would under a test runner. */
import { posix } from 'node:path';
import type { Layout } from '../../../model/layout.js';
import { derivedQuery } from '../contract/derived.js';
import { memoByOwner } from '../contract/memo.js';
import type { CodeFile, Repository } from '../contract/names.js';

/** The vocabulary describes these, also in the repositories that hold their source. */
const DESCRIBED = /^(?:pytest|unittest|mock|time|asyncio|pdb)(?:\.|$)/;

/** The search path that all folders share, after their own. No folder has this name. */
const EVERY_PROJECT = '*';

const searchPaths = memoByOwner<string[]>();
const foundAnywhere = memoByOwner<string[]>();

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

function importRoots(from: string, layout: Layout): string[] {
  const own = layout.projectOf(from);
  const outsidePackages = foldersAbove(from).filter((folder) => !layout.has(below(folder, '__init__.py')));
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

function findFile(module: string, from: string, roots: string[], layout: Layout): string[] {
  const name = module.replace(/^\.+/, '');
  const dots = module.length - name.length;
  const relative = name.replaceAll('.', '/');
  for (const folder of dots > 0 ? foldersAbove(from).slice(dots - 1, dots) : roots) {
    const path = fileAt(below(folder, relative), layout);
    if (path !== undefined) return [path];
  }
  return [];
}

/** `folder` is empty or ends in a slash. */
const filesOfModule = derivedQuery('python module', ({ layout }, _, folder, module) => {
  const from = `${folder}module.py`;
  const search = (key: string, findRoots: () => string[]): string[] =>
    findFile(module, from, searchPaths(layout, key, findRoots), layout);
  const near = search(folder, () => importRoots(from, layout));
  if (near.length > 0 || module.startsWith('.')) return near;
  return foundAnywhere(layout, module, () => search(EVERY_PROJECT, () => projectRoots(layout)));
});

function fileOf(module: string, { path }: CodeFile, repository: Repository): string[] {
  return filesOfModule(repository, 'python', path.slice(0, path.lastIndexOf('/') + 1), module);
}

/** The modules below this one that the file names in full, as in `import module.a.b`. */
function importedBelow(module: string, from: CodeFile): string[] {
  return from.imports
    .filter(({ local, names }) => names.length === 0 && `${module}.`.startsWith(`${local}.`))
    .flatMap(({ start, end }) => from.text.slice(start, end).split(/[\s,]+/))
    .filter((name) => name.startsWith(`${module}.`));
}

/** A package with no `__init__.py` holds nothing but the modules that were imported from it. */
export function moduleFiles(module: string, from: CodeFile, repository: Repository): string[] {
  if (DESCRIBED.test(module)) return [];
  const own = fileOf(module, from, repository);
  return own.length > 0 ? own : importedBelow(module, from).flatMap((name) => fileOf(name, from, repository));
}

export function submodule(module: string, name: string): string {
  return module.endsWith('.') ? module + name : `${module}.${name}`;
}

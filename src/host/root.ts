import { realpathSync, statSync } from 'node:fs';
import { dirname, isAbsolute, relative, resolve, sep } from 'node:path';
import { InputError } from '../model/errors.js';
import { reasonOf } from './failure.js';
import { topLevelOf } from './git.js';
import { onDisk } from './names.js';

interface Target {
  /** As the user wrote it. */
  given: string;
  path: string;
  /** The path itself, or the folder of a file. */
  folder: string;
}

/** The root of a command, and its targets relative to it. An empty scope is the whole root. */
export function locate(paths: string[], options: { cwd: string; root?: string }): { root: string; scope: string[] } {
  const given = paths.length > 0 ? paths : [options.root ?? '.'];
  const chosen = options.root === undefined ? undefined : chosenRoot(options.root, options.cwd);
  const targets = given.map((path) => targetOf(path, options.cwd));
  const root = chosen ?? rootOf(targets, options.cwd);
  const scope = targets.map((target) => {
    if (contains(root, target.path)) return relative(root, target.path).split(sep).join('/');
    throw new InputError(
      `${target.given} is outside the root ${root}. Pass a --root that holds every path, or run once for each.`,
    );
  });
  return { root, scope: scope.includes('') ? [] : [...new Set(scope)].toSorted() };
}

/** Whether an absolute path is a folder or lies below it. */
export function contains(folder: string, path: string): boolean {
  const way = relative(folder, path);
  return way !== '..' && !way.startsWith(`..${sep}`) && !isAbsolute(way);
}

function targetOf(given: string, cwd: string): Target {
  try {
    const path = realpathSync.native(onDisk(resolve(cwd, given)));
    return { given, path, folder: statSync(onDisk(path)).isDirectory() ? path : dirname(path) };
  } catch (error) {
    throw new InputError(`Cannot read ${given}: ${reasonOf(error)}. Check the path.`);
  }
}

function chosenRoot(given: string, cwd: string): string {
  const { path, folder } = targetOf(given, cwd);
  if (path !== folder) throw new InputError(`The root ${given} is a file. Give --root a folder.`);
  return path;
}

function rootOf(targets: Target[], cwd: string): string {
  const first = targets[0]?.folder ?? cwd;
  const topLevel = topLevelOf(first);
  if (topLevel !== undefined) return topLevel;
  const holdsAll = (folder: string): boolean => targets.every(({ path }) => contains(folder, path));
  const current = targetOf('.', cwd).path;
  if (contains(current, first)) return current;
  let shared = first;
  while (!holdsAll(shared) && dirname(shared) !== shared) shared = dirname(shared);
  return dirname(shared) === shared ? first : shared;
}

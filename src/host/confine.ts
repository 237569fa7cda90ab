import { readlinkSync, realpathSync } from 'node:fs';
import { basename, dirname, join, relative, resolve, sep } from 'node:path';
import { InputError } from '../model/errors.js';
import { contains } from './root.js';

/** Where an absolute path leads, as far as it exists. A link leads to its target even where that is missing. */
export function destinationOf(path: string): string {
  try {
    return realpathSync.native(path);
  } catch (error) {
    if (dirname(path) === path || (error as NodeJS.ErrnoException).code === 'ELOOP') return path;
    const folder = destinationOf(dirname(path));
    const target = targetOfLink(path);
    return target === undefined ? join(folder, basename(path)) : destinationOf(resolve(folder, target));
  }
}

function targetOfLink(path: string): string | undefined {
  try {
    return readlinkSync(path);
  } catch {
    return undefined;
  }
}

/** Whether the way to an absolute path enters the root, and a link then takes it out again. */
export function linksOutOf(root: string, path: string): boolean {
  const entersRoot = (way: string): boolean =>
    contains(root, destinationOf(way)) || (dirname(way) !== way && entersRoot(dirname(way)));
  return !contains(root, destinationOf(path)) && entersRoot(path);
}

/** A path from the root, with its links followed; empty for the root. One that leads out of the root is refused. */
export function confine(root: string, given: string): string {
  if (given.includes('\0')) throw new InputError('A path cannot hold a NUL character.');
  const path = destinationOf(resolve(root, given));
  if (contains(root, path)) return relative(root, path).split(sep).join('/');
  throw new InputError(`${given} leads outside the root ${root}. Give a path inside it, relative to it.`);
}

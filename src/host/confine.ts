import { realpathSync } from 'node:fs';
import { basename, dirname, join, relative, resolve, sep } from 'node:path';
import { InputError } from '../model/errors.js';
import { contains } from './root.js';

/** Where a path leads, as far as it exists. */
function destinationOf(path: string): string {
  try {
    return realpathSync.native(path);
  } catch {
    return dirname(path) === path ? path : join(destinationOf(dirname(path)), basename(path));
  }
}

/** A path from the root, with its links followed; empty for the root. One that leads out of the root is refused. */
export function confine(root: string, given: string): string {
  if (given.includes('\0')) throw new InputError('A path cannot hold a NUL character.');
  const path = destinationOf(resolve(root, given));
  if (contains(root, path)) return relative(root, path).split(sep).join('/');
  throw new InputError(`${given} leads outside the root ${root}. Give a path inside it, relative to it.`);
}

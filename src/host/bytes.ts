/** The files that testworth reads in order to add to them, to replace them or to patch them. */
import { lstatSync, readFileSync, statSync } from 'node:fs';
import { InputError } from '../model/errors.js';
import { reasonOf } from './failure.js';

/** The bytes of a regular file; undefined where there is none, or only a device or a pipe. */
export function existingBytes(path: string): Buffer | undefined {
  try {
    const stats = statSync(path, { throwIfNoEntry: false });
    return stats?.isFile() || stats?.isDirectory() ? readFileSync(path) : undefined;
  } catch (error) {
    throw new InputError(`Cannot use ${path}: ${reasonOf(error)}. Check the path.`);
  }
}

export function isLink(path: string): boolean {
  return lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink() ?? false;
}

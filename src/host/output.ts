/** Files that testworth generates, and the files that it reads in order to add to them or to patch them. */
import { lstatSync, readFileSync, statSync } from 'node:fs';
import { InputError } from '../model/errors.js';
import { reasonOf } from './failure.js';
import { writeAtomically } from './files.js';

/** The bytes of a regular file; undefined where there is none, or only a device or a pipe. */
export function existingBytes(path: string): Buffer | undefined {
  try {
    const stats = statSync(path, { throwIfNoEntry: false });
    return stats?.isFile() || stats?.isDirectory() ? readFileSync(path) : undefined;
  } catch (error) {
    throw new InputError(`Cannot read ${path}: ${reasonOf(error)}. Check the path.`);
  }
}

export function isLink(path: string): boolean {
  return lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink() ?? false;
}

interface Ownership {
  isOurs(existing: Buffer): boolean;
  force?: boolean;
}

/** Throws unless the file is missing, empty or known to `isOurs` as testworth's own, or the write is forced. */
export function checkReplaceable(path: string, { isOurs, force }: Ownership): void {
  const existing = force ? undefined : existingBytes(path);
  if (existing?.length && !isOurs(existing)) {
    throw new InputError(`${path} exists, and testworth did not write it. Choose another path, or pass --force.`);
  }
}

export function writeGenerated(path: string, content: string | Uint8Array, ownership: Ownership): void {
  checkReplaceable(path, ownership);
  writeAtomically(path, content);
}

import { type Dirent, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { InputError } from '../model/errors.js';
import { reasonOf } from './failure.js';

/** A folder that cannot be read may hold the one report of a failure. */
function entriesOf(folder: string): Dirent[] {
  try {
    return readdirSync(folder, { withFileTypes: true });
  } catch (error) {
    if (/^(?:ENOENT|ENOTDIR)$/.test((error as NodeJS.ErrnoException).code ?? '')) return [];
    throw new InputError(`Cannot search ${folder}: ${reasonOf(error)}. Name the files, or another folder.`);
  }
}

/** The files below a folder, ignored by git or not, as absolute paths. An .xcresult bundle counts as one. No link is followed. */
export function searchFolder(folder: string, onLink?: (path: string) => void): string[] {
  const found = entriesOf(folder).flatMap((entry) => {
    const path = join(folder, entry.name);
    if (entry.isSymbolicLink()) onLink?.(path);
    if (entry.isFile() || (entry.isDirectory() && entry.name.endsWith('.xcresult'))) return [path];
    return entry.isDirectory() && entry.name !== '.git' && entry.name !== 'node_modules'
      ? searchFolder(path, onLink)
      : [];
  });
  return found.toSorted();
}

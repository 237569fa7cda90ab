import { type Dirent, readdirSync } from 'node:fs';
import { join } from 'node:path';

function entriesOf(folder: string): Dirent[] {
  try {
    return readdirSync(folder, { withFileTypes: true });
  } catch {
    return [];
  }
}

/** The files below a folder, ignored by git or not, as absolute paths. An .xcresult bundle counts as one. No link is followed. */
export function searchFolder(folder: string): string[] {
  const found = entriesOf(folder).flatMap((entry) => {
    const path = join(folder, entry.name);
    if (entry.isFile() || (entry.isDirectory() && entry.name.endsWith('.xcresult'))) return [path];
    return entry.isDirectory() && entry.name !== '.git' && entry.name !== 'node_modules' ? searchFolder(path) : [];
  });
  return found.toSorted();
}

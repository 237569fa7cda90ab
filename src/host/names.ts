import { readdirSync } from 'node:fs';
import { basename, dirname, sep } from 'node:path';

const REPLACED = '\uFFFD';

/**
 * A path as the file system takes it. In a name that is not UTF-8, Node and git's output show U+FFFD for each odd byte,
 * and only the folder's listing has the bytes. A name that fits two entries stays as it is, and so opens neither.
 */
export function onDisk(path: string): string | Buffer {
  if (!path.includes(REPLACED)) return path;
  const [folder, name] = [onDisk(dirname(path)), basename(path)];
  try {
    const entries = readdirSync(folder, { encoding: 'buffer' }).filter((entry) => entry.toString() === name);
    return entries.length === 1 ? Buffer.concat([Buffer.from(folder), Buffer.from(sep), entries[0]!]) : path;
  } catch {
    return path;
  }
}

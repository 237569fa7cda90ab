import { realpathSync, statSync } from 'node:fs';
import { dirname } from 'node:path';
import { onDisk } from './names.js';
import { contains } from './root.js';

/** When a file was last written, in milliseconds; undefined when that cannot be read. */
export function modifiedAt(absolutePath: string): number | undefined {
  try {
    return statSync(onDisk(absolutePath)).mtimeMs;
  } catch {
    return undefined;
  }
}

/** Whether a file was written, moved or removed since then. For one that is gone, its folder tells. */
export function isTouchedSince(absolutePath: string, time: number): boolean {
  try {
    return statSync(onDisk(absolutePath)).ctimeMs >= time;
  } catch {
    return dirname(absolutePath) !== absolutePath && isTouchedSince(dirname(absolutePath), time);
  }
}

/** Whether a path is a regular file that no link puts outside the root. */
export function ownFile(root: string, absolutePath: string): boolean {
  try {
    const path = onDisk(absolutePath);
    return statSync(path).isFile() && contains(realpathSync.native(root), realpathSync.native(path));
  } catch {
    return false;
  }
}

/** Without links. */
export function realPathOf(absolutePath: string): string {
  return realpathSync(absolutePath);
}

import { realpathSync, statSync } from 'node:fs';
import { contains } from './root.js';

/** When a file was last written, in milliseconds; undefined when that cannot be read. */
export function modifiedAt(absolutePath: string): number | undefined {
  try {
    return statSync(absolutePath).mtimeMs;
  } catch {
    return undefined;
  }
}

/** Whether a path is a regular file that no link puts outside the root. */
export function ownFile(root: string, absolutePath: string): boolean {
  try {
    return statSync(absolutePath).isFile() && contains(realpathSync(root), realpathSync(absolutePath));
  } catch {
    return false;
  }
}

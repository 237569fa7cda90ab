import { join, sep } from 'node:path';

/** As `join`, for a path that is normal already. Thousands of calls of `join` take longer than reading the files. */
export function pathBelow(root: string, path: string): string {
  return sep === '/' && !path.includes('..') ? `${root}/${path}` : join(root, path);
}

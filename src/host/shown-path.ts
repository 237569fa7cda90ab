import { relative, sep } from 'node:path';
import { contains } from './root.js';

/** An absolute path as output names it: relative to the root where it lies inside, with forward slashes. */
export function shownPath(root: string, path: string): string {
  return (contains(root, path) ? relative(root, path) || '.' : path).split(sep).join('/');
}

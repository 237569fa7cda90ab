import type { Layout } from '../../../model/layout.js';
import { memoByOwner } from './memo.js';

const lists = memoByOwner<readonly string[]>();

/** The files whose path matches. */
export function filesLike(layout: Layout, pattern: RegExp): readonly string[] {
  return lists(layout, String(pattern), () => layout.files.filter((path) => pattern.test(path)));
}

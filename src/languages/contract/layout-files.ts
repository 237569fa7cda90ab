import type { Layout } from '../../model/layout.js';

const known = new WeakMap<Layout, Map<RegExp, readonly string[]>>();

/** The files whose path matches. The list is kept for each pattern object, so pass a constant. */
export function filesLike(layout: Layout, pattern: RegExp): readonly string[] {
  let lists = known.get(layout);
  if (!lists) known.set(layout, (lists = new Map()));
  let paths = lists.get(pattern);
  if (!paths) lists.set(pattern, (paths = layout.files.filter((path) => pattern.test(path))));
  return paths;
}

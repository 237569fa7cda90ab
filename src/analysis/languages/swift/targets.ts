/** A package's test targets are modules of their own, which see each other only by an import. */
import type { CodeFile, Repository } from '../contract/names.js';

/** Leaves out the files of other test targets. A link can put a file in two, so where none is left, all stay. */
export function visibleFrom(from: CodeFile, paths: readonly string[], { layout }: Repository): readonly string[] {
  const targetOf = (path: string): string | undefined => layout.projectOf(path)?.testTargetOf?.(path);
  const own = paths.length > 1 && targetOf(from.path);
  if (!own) return paths;
  const visible = paths.filter((path) => {
    const other = targetOf(path);
    if (other === own && layout.projectOf(path) === layout.projectOf(from.path)) return true;
    return !other || from.imports.some(({ module }) => module === other);
  });
  return visible.length > 0 ? visible : paths;
}

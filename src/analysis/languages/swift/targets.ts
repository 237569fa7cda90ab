/** A package's test targets are modules of their own, which see each other only by an import. */
import { memoByOwner } from '../contract/memo.js';
import type { CodeFile, Repository } from '../contract/names.js';

const TEST_TARGET = /\.testTarget\(\s*name:\s*"([^"]+)"/g;
/** Such a target may take in the folders of any name. */
const SPANS_FOLDERS = /\bpath:\s*"(?:\.\/?)?(?:Tests\/?)?"/;
const IN_TESTS = /^(.*\/|)Tests\/([^/]+)\//;

const declared = memoByOwner<Set<string | undefined>>();

/** The folder and name of the test target that a manifest declares for the file's usual place. */
function testTargetOf(path: string, repository: Repository): { folder: string; name: string } | undefined {
  const [folder, root, name] = IN_TESTS.exec(path) ?? [];
  const manifest = `${root}Package.swift`;
  if (!folder || !name || !repository.layout.has(manifest)) return undefined;
  const names = declared(
    repository,
    manifest,
    () => new Set(repository.matches(manifest, SPANS_FOLDERS) ? [] : repository.captures(manifest, TEST_TARGET).flat()),
  );
  return names.has(name) ? { folder, name } : undefined;
}

/** Leaves out the files of other test targets. A link can put a file in two, so where none is left, all stay. */
export function visibleFrom(from: CodeFile, paths: string[], repository: Repository): string[] {
  const own = paths.length > 1 && testTargetOf(from.path, repository);
  if (!own) return paths;
  const visible = paths.filter((path) => {
    const other = path.startsWith(own.folder) ? undefined : testTargetOf(path, repository);
    return !other || from.imports.some(({ module }) => module === other.name);
  });
  return visible.length > 0 ? visible : paths;
}

import { join } from 'node:path';
import { type Listing, listFolder, namesIn } from '../host/files.js';
import { FileTree } from '../model/file-tree.js';
import { folderOf, upwardsFrom } from '../model/paths.js';
import { isMarker } from './projects.js';

/** The files that git does not ignore, and those of the targets that it does. */
export function readTree(
  root: string,
  scope: readonly string[],
  { files, warnings, omitted }: Listing,
): Omit<Listing, 'files'> & { tree: FileTree } {
  const tree = new FileTree(files);
  const hidden = scope.filter((target) => !tree.has(target) && !showsFilesOf(tree, target));
  if (hidden.length === 0) return { tree, warnings, omitted };
  const listings = hidden.flatMap((target) => {
    const own = namesIn(join(root, target)) ? listFolder(root, target) : { files: [target], warnings: [] };
    const project = hiddenProjectAround(root, target, tree);
    return project === undefined ? [own] : [own, listFolder(root, project)];
  });
  return {
    tree: new FileTree([...new Set([...files, ...listings.flatMap((each) => each.files)])].toSorted()),
    warnings: [...warnings, ...listings.flatMap((each) => each.warnings)],
    omitted,
  };
}

/** An ignored folder is often kept in git by one dot file. */
function showsFilesOf(tree: FileTree, folder: string): boolean {
  return tree.filesBelow(folder).some((path) => !/\/\.(?:git)?keep$|\/\.gitignore$/.test(path));
}

/** The target's helpers and manifest are ignored along with it. */
function hiddenProjectAround(root: string, target: string, tree: FileTree): string | undefined {
  return upwardsFrom(folderOf(target))
    .filter((folder) => folder !== '' && !tree.hasFolder(folder))
    .find((folder) => namesIn(join(root, folder))?.some(isMarker));
}

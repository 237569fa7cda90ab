/** The files of the working tree that differ from a commit, with what they held there. */
import { join } from 'node:path';
import { Blobs } from './blobs.js';
import { existingBytes } from './bytes.js';
import { touchedSince } from './changes.js';
import { git, LIST_UNTRACKED } from './git.js';
import { treeOf } from './revision.js';
import { ownFile } from './stat.js';

function withoutReturns(bytes: Buffer | undefined): string | undefined {
  return bytes?.toString('latin1').replaceAll('\r\n', '\n');
}

/** Null for a new file, a link or a submodule. Undefined where git cannot tell. */
export function filesChangedSince(root: string, commit: string): Map<string, Buffer | null> | undefined {
  const [touched, untracked] = [touchedSince(root, commit), git(root, LIST_UNTRACKED)];
  const tree = touched?.length ? treeOf(root, commit)?.files : new Map<string, string>();
  if (!touched || untracked === undefined || !tree) return undefined;
  const blobs = new Blobs(root);
  blobs.fetch(touched.flatMap((path) => tree.get(path) ?? []));
  const files = new Map<string, Buffer | null>();
  for (const path of [...touched, ...untracked.split('\0').filter(Boolean)]) {
    const before = tree.has(path) ? blobs.get(tree.get(path)!) : null;
    const now = before && ownFile(root, join(root, path)) ? existingBytes(join(root, path)) : undefined;
    if (!before || withoutReturns(before) !== withoutReturns(now)) files.set(path, before);
  }
  return files;
}

/** Lists the files of a change's two sides. */
import { join } from 'node:path';
import { idOnDisk } from '../../host/blobs.js';
import { DEEPEN, touchedSince } from '../../host/changes.js';
import type { Compared } from '../../host/compared.js';
import { listFilesInParallel } from '../../host/files.js';
import { topLevelOf } from '../../host/git.js';
import { differing, indexOf, type Listed, type Tree, treeOf, withTheirs } from '../../host/revision.js';
import { InputError } from '../../model/errors.js';

export interface Sides {
  before: Tree;
  /** Missing where the head is read from the disk. */
  after?: Tree;
  headFiles: string[];
  /** The files that may differ. */
  candidates: string[];
  /** Those that differ. */
  submodules: string[];
}

function needed<Files extends Listed>(listed: Files | undefined, what: string): Files {
  if (listed) return listed;
  throw new InputError(
    `git cannot list the files of ${what}. A clone made with --filter=tree:0 lacks them: clone without it. ${DEEPEN}`,
  );
}

function baseOf(root: string, { base, incoming }: Compared): Listed {
  const at = (commit: string | null): Listed => needed(treeOf(root, commit), 'the base');
  const own = at(base);
  return incoming ? { ...own, files: withTheirs(own.files, at(incoming.fork).files, at(incoming.commit).files) } : own;
}

function stagedIn(root: string): Listed {
  const index = needed(indexOf(root), 'the index');
  const [conflict] = index.conflicts;
  if (conflict === undefined) return index;
  throw new InputError(`${conflict} is in conflict, so the index cannot be judged. Resolve it, and run git add.`);
}

function between(before: Listed, after: Listed): Sides {
  return {
    before: before.files,
    after: after.files,
    headFiles: [...after.files.keys()].toSorted(),
    candidates: differing(before.files, after.files),
    submodules: differing(before.submodules, after.submodules),
  };
}

async function withWorkingTree(root: string, compared: Compared): Promise<Sides> {
  const listing = listFilesInParallel(root);
  const before = baseOf(root, compared);
  const commits = [compared.base, compared.incoming?.commit].filter((commit) => typeof commit === 'string');
  const touched = commits.flatMap((commit) => {
    const paths = touchedSince(root, commit);
    if (!paths) throw new InputError('git cannot compare the working tree with the base. Run `git status` to see why.');
    return paths;
  });
  const { files, omitted } = await listing;
  const candidates = new Set([...touched, ...files.filter((path) => !before.files.has(path))]);
  const isSubmodule = (path: string): boolean =>
    before.submodules.has(path) || topLevelOf(join(root, path)) === join(root, path);
  const sides = { before: before.files, candidates: [...candidates], submodules: [...candidates].filter(isSubmodule) };
  if (omitted.sparse.length === 0) return { ...sides, headFiles: files };
  // What a sparse checkout leaves off the disk is still part of the head, and may hold a test's helpers.
  const index = needed(indexOf(root), 'the index').files;
  const after = new Map([
    ...files.map((path) => [path, idOnDisk(path)] as const),
    ...omitted.sparse.flatMap((path) => (index.has(path) ? [[path, index.get(path)!] as const] : [])),
  ]);
  return { ...sides, after, headFiles: [...after.keys()].toSorted() };
}

export async function sidesOf(root: string, compared: Compared, isStaged: boolean): Promise<Sides> {
  if (compared.head) return between(baseOf(root, compared), needed(treeOf(root, compared.head), 'the head'));
  return isStaged ? between(baseOf(root, compared), stagedIn(root)) : withWorkingTree(root, compared);
}

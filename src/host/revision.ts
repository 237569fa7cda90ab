/** A commit or the index, as a folder that can be read. Nothing of the checkout is touched. */
import { join, posix, resolve } from 'node:path';
import { UnreadableError } from '../model/errors.js';
import { groupBy } from '../model/group.js';
import type { Blobs } from './blobs.js';
import { destinationOf } from './confine.js';
import { git } from './git.js';
import { type Mount, mounts } from './mounts.js';
import { contains } from './root.js';
import { withScratch, writeScratch } from './scratch.js';

/** The id of each regular file's content, by its path from the root. */
export type Tree = ReadonlyMap<string, string>;

export interface Listed {
  files: Tree;
  /** The commit of each submodule. */
  submodules: Tree;
}

const FEW = 24;
const RESOLVER_READS = /(?:^|\/)(?:package|[jt]sconfig[^/]*)\.json$|tsconfig[^/]*\/[^/]*\.json$/;
const MODULE = /\.(?:[cm]?[jt]sx?|json|vue|svelte)$/;

function listed(output: string, entry: RegExp): Listed {
  const [files, submodules] = [new Map<string, string>(), new Map<string, string>()];
  for (const [, mode, id, path] of output.matchAll(entry)) {
    if (mode === '160000') submodules.set(path!, id!);
    else if (mode!.startsWith('100') && !/(?:^|\/)(?:node_modules|\.\.)\//.test(path!)) files.set(path!, id!);
  }
  return { files, submodules };
}

/** Undefined where the clone lacks its trees. With no commit, it is empty. */
export function treeOf(root: string, commit: string | null): Listed | undefined {
  const output = commit === null ? '' : git(root, ['ls-tree', '-r', '-z', commit]);
  return output === undefined ? undefined : listed(output, /(\d+) \w+ (\w+)\t([^\0]+)\0/g);
}

/** `git commit -a` and `git commit FILE` give their hooks an index of their own. */
export function indexOf(root: string): (Listed & { conflicts: string[] }) | undefined {
  const given = process.env.GIT_INDEX_FILE && destinationOf(resolve(process.env.GIT_INDEX_FILE));
  const isOwn = given && contains(git(root, ['rev-parse', '--absolute-git-dir'])?.trim() ?? root, given);
  const output = git(root, ['ls-files', '-z', '--stage'], isOwn ? { GIT_INDEX_FILE: given } : {});
  if (output === undefined) return undefined;
  const conflicts = new Set([...output.matchAll(/(?<=^|\0)\d+ \w+ [123]\t([^\0]+)/g)].map(([, path]) => path!));
  return { ...listed(output, /(?<=^|\0)(\d+) (\w+) 0\t([^\0]+)/g), conflicts: [...conflicts] };
}

export function differing(before: Tree, after: Tree): string[] {
  return [...new Set([...before.keys(), ...after.keys()])].filter((path) => before.get(path) !== after.get(path));
}

/** Our tree, with the files that only their side has changed since the fork. */
export function withTheirs(ours: Tree, fork: Tree, theirs: Tree): Tree {
  const merged = new Map(ours);
  for (const path of differing(fork, theirs).filter((each) => ours.get(each) === fork.get(each))) {
    if (theirs.has(path)) merged.set(path, theirs.get(path)!);
    else merged.delete(path);
  }
  return merged;
}

/** The name by which an import finds a file. */
function stemOf(path: string): string {
  const name = posix.basename(path.replace(/\/index\.\w+$/, ''));
  return name.replace(MODULE, '');
}

class Revision implements Mount {
  readonly #byExtension: Map<string, string[]>;
  /** Where the last batch of each extension ended, and its size. */
  readonly #batches = new Map<string, { end: number; size: number }>();
  #hidden: Map<string, string[]> | undefined;

  constructor(
    private readonly folder: string,
    private readonly tree: Tree,
    private readonly blobs: Blobs,
  ) {
    this.#byExtension = groupBy([...tree.keys()], posix.extname);
  }

  read(path: string): Buffer {
    const id = this.tree.get(path);
    if (id === undefined) throw new UnreadableError('cannot be read: it is not in this revision');
    if (!this.blobs.has(id)) this.#readAhead(path);
    return this.blobs.read(id);
  }

  /** A search by name reads files in order, so a batch that follows on from the last is larger. */
  #readAhead(path: string): void {
    const extension = posix.extname(path);
    const paths = this.#byExtension.get(extension)!;
    const start = paths.indexOf(path);
    const last = this.#batches.get(extension);
    const size = last && start >= last.end && start < last.end + last.size ? last.size * 4 : FEW;
    this.#batches.set(extension, { end: start + size, size });
    this.blobs.fetch(paths.slice(start, start + size).map((each) => this.tree.get(each)!));
  }

  /** The resolver reads manifests, and only asks whether a module is there. */
  reveal(specifier: string): boolean {
    const stems = [stemOf(specifier.replace(/\/$/, ''))];
    const isFirst = !this.#hidden;
    this.#hidden ??= groupBy(
      [...this.tree.keys()].filter((path) => MODULE.test(path) && !RESOLVER_READS.test(path)),
      stemOf,
    );
    const manifests = isFirst ? [...this.tree].filter(([path]) => RESOLVER_READS.test(path)) : [];
    this.blobs.fetch(manifests.map(([, id]) => id));
    for (const [path, id] of manifests) {
      const bytes = this.blobs.get(id) ?? Buffer.alloc(0);
      writeScratch(join(this.folder, path), bytes);
      // An alias or an entry point can name a file that no specifier does.
      for (const [target] of bytes.toString().matchAll(/(?<=")[.\w][^"\s*]*\/[^"\s*]+(?=")/g))
        stems.push(stemOf(target));
    }
    // A specifier such as `..` names no file.
    if (/^\.*$/.test(stems[0]!))
      stems.push(
        ...[...this.#hidden]
          .filter(([, paths]) => paths.some((path) => /(?:^|\/)index\./.test(path)))
          .map(([stem]) => stem),
      );
    const paths = stems.flatMap((stem) => {
      const found = this.#hidden!.get(stem) ?? [];
      this.#hidden!.delete(stem);
      return found;
    });
    for (const path of paths) writeScratch(join(this.folder, path), '');
    return isFirst || paths.length > 0;
  }
}

/** Lends a folder from which `readSource` gives the tree's files. Those in `real` are written there too. */
export function withRevision<Result>(
  tree: Tree,
  blobs: Blobs,
  real: readonly string[],
  work: (folder: string) => Promise<Result>,
): Promise<Result> {
  return withScratch(async (folder) => {
    const revision = new Revision(folder, tree, blobs);
    for (const path of real) {
      const bytes = tree.has(path) && blobs.get(tree.get(path)!);
      if (bytes) writeScratch(join(folder, path), bytes);
    }
    mounts.set(folder, revision);
    try {
      return await work(folder);
    } finally {
      mounts.delete(folder);
    }
  });
}

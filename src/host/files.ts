import { existsSync, lstatSync, readdirSync, realpathSync, statSync } from 'node:fs';
import { join, relative, sep } from 'node:path';
import type { Omitted } from '../model/layout.js';
import { git, gitMeanwhile, LIST_CHECKOUT, topLevelOf, trackedIn } from './git.js';
import { onDisk } from './names.js';
import { contains } from './root.js';
import { walk } from './walk.js';

export interface Listing {
  /** Relative to the root, with forward slashes, in code-unit order. */
  files: string[];
  /** Folders and ignore files that could not be read. */
  warnings: string[];
  omitted: Omitted;
}

const IN_NODE_MODULES = /(?:^|\/)node_modules\//;

/** Every file below the root that git does not ignore, also where there is no checkout. */
export function listFiles(root: string): Listing {
  if (topLevelOf(root) === undefined) return listFolder(root, '');
  return listCheckout(
    root,
    LIST_CHECKOUT.map((args) => git(root, args)),
  );
}

type Outputs = (string | undefined)[];

const begun = new Map<string, Promise<Outputs>>();

function askGit(root: string): Promise<Outputs> {
  return Promise.all(LIST_CHECKOUT.map((args) => gitMeanwhile(root, args)));
}

/** Sets git to work for the next `listFilesInParallel` of this root, while the caller still loads its code. */
export function beginListing(root: string): void {
  if (topLevelOf(root) !== undefined) begun.set(root, askGit(root));
}

/** As `listFiles`. Git takes as long to look for new files as for deleted ones, so it does both at once. */
export async function listFilesInParallel(root: string): Promise<Listing> {
  if (topLevelOf(root) === undefined) return listFolder(root, '');
  const outputs = begun.get(root) ?? askGit(root);
  begun.delete(root);
  return listCheckout(root, await outputs);
}

function listCheckout(root: string, [untracked, deleted, staged]: Outputs): Listing {
  if (untracked === undefined || deleted === undefined || staged === undefined) return listFolder(root, '');
  const tracked = trackedIn(staged, deleted);
  const unverified = new Set(
    [...tracked.unverified, ...untracked.split('\0')].filter((path) => path !== '' && !path.endsWith('/')),
  );
  // Git lists nothing when an outer checkout ignores the root itself.
  if (tracked.files.length + unverified.size === 0) return listFolder(root, '');
  const files = tracked.files.filter((path) => !IN_NODE_MODULES.test(path));
  const links: string[] = [];
  for (const path of unverified) {
    const stats = attempt(() => lstatSync(onDisk(join(root, path))));
    if (stats?.isSymbolicLink()) links.push(path);
    else if (stats?.isFile()) files.push(path);
  }
  const sparse = tracked.sparse.filter((path) => !existsSync(join(root, path)));
  const linked = withLinks(root, files, links);
  return { files: linked.files, warnings: [], omitted: { sparse, links: linked.strays } };
}

/** The files below one folder of the root, whatever the folders above it ignore. */
export function listFolder(root: string, folder: string): Listing {
  const { files, links, warnings } = walk(root, folder);
  const linked = withLinks(root, files, links);
  return { files: linked.files, warnings: warnings.toSorted(), omitted: { sparse: [], links: linked.strays } };
}

/** The names in a folder, ignored or not; undefined when the path is not a readable folder. */
export function namesIn(absolutePath: string): string[] | undefined {
  return attempt(() => readdirSync(onDisk(absolutePath)).toSorted());
}

/** A link counts when it leads to a file of the root that is not listed under another name. */
function withLinks(root: string, files: string[], links: string[]): { files: string[]; strays: string[] } {
  const strays: string[] = [];
  if (links.length === 0) return { files: files.toSorted(), strays };
  const realRoot = realpathSync(root);
  const seen = new Set(files);
  const kept = links.toSorted().filter((link) => {
    const target = attempt(() => realpathSync(join(root, link)));
    if (target === undefined || !contains(realRoot, target)) {
      strays.push(link);
      return false;
    }
    const path = relative(realRoot, target).split(sep).join('/');
    if (seen.has(path) || !statSync(target).isFile()) return false;
    seen.add(path);
    return true;
  });
  return { files: [...files, ...kept].toSorted(), strays };
}

function attempt<T>(operation: () => T): T | undefined {
  try {
    return operation();
  } catch {
    return undefined;
  }
}

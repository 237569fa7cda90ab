/** What has changed since the base, and since the record. */
import { linePrints, type Touched, touchedBy } from '../evidence/record/edits.js';
import type { Part } from '../evidence/record/part.js';
import { bytesOf, differing, filesOnDisk, pathsOf } from '../evidence/record/snapshot.js';
import { whyUntracked } from '../host/changes.js';
import { comparedIn } from '../host/compared.js';
import { filesChangedSince } from '../host/since.js';
import { InputError } from '../model/errors.js';
import type { Layout } from '../model/layout.js';
import { folderOf, nameOf, pathIn, upwardsFrom } from '../model/paths.js';
import type { Selecting } from './choice.js';

/** Each file with what it held at the base. Undefined where there is no base. */
export type SinceBase = ReadonlyMap<string, Buffer | null> | undefined;

/** Packages that git has not been told to ignore are new since any commit, and no part of a change. */
function isInstalled(path: string, layout: Layout): boolean {
  return upwardsFrom(folderOf(path)).some(
    (folder) => nameOf(folder) === 'node_modules' || (folder !== '' && layout.has(pathIn(folder, 'pyvenv.cfg'))),
  );
}

export function sinceBase({ context: { layout, options }, selection, warnings }: Selecting): SinceBase {
  const { root } = layout;
  const isUntracked = options.base === undefined && whyUntracked(root) !== undefined;
  const { base, warning } = isUntracked ? { base: null, warning: undefined } : comparedIn(root, { base: options.base });
  if (warning) warnings.push(warning);
  if (base === null) {
    selection.notes.push('There is no commit to compare with.');
    return undefined;
  }
  const files = filesChangedSince(root, base);
  if (!files) throw new InputError(`git cannot tell what changed since ${base}. Name another commit with --base.`);
  selection.base = base;
  return new Map([...files].filter(([path, before]) => before || !isInstalled(path, layout)));
}

/** What a file holds, and what it held at the base if that differs. Undefined where it is missing. */
export function versionsOf(path: string, base: SinceBase, { root }: Layout): (Buffer | undefined)[] {
  return [bytesOf(root, path), ...(base?.has(path) ? [base.get(path) ?? undefined] : [])];
}

/** Each changed file with the recorded regions that are touched. Where base and disk differ, one differs from the record. */
export function editsOf(part: Part, base: SinceBase, { context: { layout } }: Selecting): Map<string, Touched> {
  const disk = filesOnDisk(layout.root, [...pathsOf(layout), ...part.files.keys()], part.files);
  const edits = new Map<string, Touched>();
  for (const path of new Set([...differing(part.files, disk), ...(base?.keys() ?? [])])) {
    const { hash, outline } = part.files.get(path) ?? {};
    const versions = hash && outline ? versionsOf(path, base, layout) : [];
    const isComparable = versions.length > 0 && versions.every(Boolean);
    edits.set(path, isComparable ? touchedBy(outline!(), (versions as Buffer[]).map(linePrints)) : 'all');
  }
  return edits;
}

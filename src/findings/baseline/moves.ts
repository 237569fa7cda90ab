/** Follows an entry to the file that its test has moved to. */
import type { Finding, FixableFinding } from '../../model/findings.js';
import { groupBy } from '../../model/group.js';
import { nameOf } from '../../model/paths.js';
import { fingerprintOf, placedFingerprint } from '../findings.js';
import type { Entry } from './file.js';

function stemOf(path: string): string {
  return nameOf(path).replace(/\.\w+$/, '');
}

/** A class is renamed along with its file. */
function kindOf({ rule, test, file }: Entry | Finding): string {
  return `${rule} ${test === stemOf(file) ? '' : (test ?? '')}`;
}

function wasAt({ file, fingerprint }: Entry, { rule, file: now, place }: FixableFinding): boolean {
  // Only its name tells one file with a finding about all of it from another.
  if (!place) return nameOf(file) === nameOf(now) && fingerprint === fingerprintOf(rule, file, '');
  const renamed = place.names?.split('::').map((name) => (name === stemOf(now) ? stemOf(file) : name));
  return [place.names, renamed?.join('::')].some(
    (names) => placedFingerprint(rule, file, { ...place, names }) === fingerprint,
  );
}

/** Hands each entry of a deleted file to the same finding in another. An entry stands for one, so a second copy is new. */
export function followMoves(
  entries: readonly Entry[],
  findings: readonly FixableFinding[],
  isDeleted: (file: string) => boolean,
): Entry[] {
  const orphans = groupBy(
    entries.filter(({ file }) => isDeleted(file)),
    kindOf,
  );
  const known = new Set(entries.map(({ fingerprint }) => fingerprint));
  const moved = new Map<Entry, Entry>();
  for (const finding of findings.filter(({ fingerprint }) => !known.has(fingerprint))) {
    const candidates = orphans.get(kindOf(finding)) ?? [];
    const at = candidates.findIndex((entry) => wasAt(entry, finding));
    const [entry] = at < 0 ? [] : candidates.splice(at, 1);
    if (entry) moved.set(entry, { ...entry, file: finding.file, fingerprint: finding.fingerprint });
  }
  return entries.map((entry) => moved.get(entry) ?? entry);
}

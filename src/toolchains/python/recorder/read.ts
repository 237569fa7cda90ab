import { join } from 'node:path';
import { existingBytes } from '../../../host/bytes.js';
import { namesIn } from '../../../host/files.js';
import type { Hits, Recording, Region, Trace } from '../../../model/reach.js';
import { readJsonLines } from '../../reports.js';
import { HITS_ENDING, LOG_FILE, RECORD_FOLDER, SLOTS_FILE, UNWATCHED } from './hits.js';
import { USES } from './opened.js';

/** A file that was compiled with probes. Its regions have the slots from `first` on. */
interface Compiled {
  path: string;
  hash: string;
  first: number;
  regions: Region[];
  /** For each branch arm, the index of its function. */
  owners: (number | null)[];
}

export interface Entry {
  file?: Compiled;
  /** It ran without probes. */
  unwatched?: { path: string };
  /** It was opened. The slots from `first` on say how, and for whom. */
  opened?: { path: string; first: number };
  trace?: Pick<Trace, 'test' | 'testFiles'> & { slots: number[] };
}

/** Without the files that changed during the run, or also ran without probes. */
function watchedIn(entries: readonly Entry[]): Compiled[] {
  const compiled = entries.flatMap(({ file }) => file ?? []);
  const hashes = new Map(compiled.map(({ path, hash }) => [path, hash]));
  const unwatched = new Set([
    ...entries.flatMap((entry) => entry.unwatched?.path ?? []),
    ...compiled.filter(({ path, hash }) => hashes.get(path) !== hash).map(({ path }) => path),
  ]);
  return compiled.filter(({ path }) => !unwatched.has(path));
}

/** What no test or fixture took. */
export function slotsLeftIn(folder: string): number[] {
  const count = existingBytes(join(folder, SLOTS_FILE))!.length;
  return namesIn(folder)!
    .filter((name) => name.endsWith(HITS_ENDING))
    .flatMap((name) =>
      [...existingBytes(join(folder, name))!.subarray(0, count)].flatMap((hit, slot) => (hit ? slot : [])),
    );
}

export function recordingIn(scratch: string): Recording | undefined {
  const folder = join(scratch, RECORD_FOLDER);
  const entries = readJsonLines<Entry>(join(folder, LOG_FILE));
  const traces = entries.flatMap(({ trace }) => trace ?? []);
  if (!traces.some(({ test }) => test)) return undefined;
  const watched = watchedIn(entries);
  const bySlot = new Map(
    watched.flatMap((file) => file.regions.map((_, index) => [file.first + index, file] as const)),
  );
  const paths = new Map(entries.flatMap(({ opened }) => (opened ? [[opened.first, opened.path]] : [])));
  const filesOf = (slots: readonly number[], use: (typeof USES)[number]): string[] =>
    slots.flatMap((slot) => paths.get(slot - USES.indexOf(use)) ?? []);
  const hitsOf = (slots: readonly number[]): Hits => {
    const hits = new Map<string, Set<number>>();
    for (const slot of slots) {
      const file = bySlot.get(slot);
      if (!file) continue;
      const index = slot - file.first;
      // A loop in a thread may run for a test that did not see its function start.
      hits.set(file.path, (hits.get(file.path) ?? new Set<number>()).add(index).add(file.owners[index] ?? index));
    }
    return new Map([...hits].map(([path, indexes]) => [path, [...indexes].toSorted((a, b) => a - b)]));
  };
  return {
    regions: new Map(watched.map(({ path, regions }) => [path, regions])),
    traces: [...traces, { slots: slotsLeftIn(folder) }].map(({ slots, ...owner }) =>
      Object.assign(
        owner,
        {
          hits: hitsOf(slots),
          reads: filesOf(slots, 'READ'),
          written: filesOf(slots, 'WRITTEN'),
          found: filesOf(slots, 'FOUND'),
        },
        slots.includes(UNWATCHED) && { isIncomplete: true },
      ),
    ),
  };
}

/** What one test leaves in a file, a database or a server for another, which then depends on code that it never ran. */
import { dirname, resolve } from 'node:path';
import { isTouchedSince } from '../../host/stat.js';
import { append, groupBy } from '../../model/group.js';
import { DATABASE, SERVER, type Trace } from '../../model/reach.js';
import { type Handover, type KeptTest, keyOf } from './part.js';

const DEVICE = /^\/(?:dev\/(?!shm\/)|proc\/|sys\/)/;

/** A test, the set-up of some test files, or with neither that of the whole suite. */
export interface FileUser {
  suiteName: string;
  id?: string;
  testFiles?: readonly string[];
  trace: Pick<Trace, 'written' | 'found'>;
}

export function distinct(handovers: readonly Handover[]): Handover[] {
  return [...new Map(handovers.map((one) => [JSON.stringify(one), one])).values()];
}

const FILE = 'a file';

function kindOf(place: string): string {
  return [DATABASE, SERVER].find((kind) => place.startsWith(`${kind}#`)) ?? FILE;
}

/** The place, and the folders around it. */
function holdersOf(place: string): string[] {
  if (kindOf(place) !== FILE) return [place];
  const path = resolve(place);
  return dirname(path) === path ? [] : [path, ...holdersOf(dirname(path))];
}

/** Who came first does not count, since the next run may have another order. `time` is when this one began. */
export function handoversOf(users: readonly FileUser[], tests: readonly KeptTest[], time: number): Handover[] {
  const [writers, readers] = [new Map<string, FileUser[]>(), new Map<string, FileUser[]>()];
  // Every test depends on the suite's set-up anyway.
  for (const user of users.filter(({ id, testFiles }) => id ?? testFiles))
    for (const path of user.trace.written ?? []) append(writers, holdersOf(path)[0] ?? '', user);
  const byFolder = groupBy([...writers.keys()], (path) => dirname(path));
  for (const user of users)
    for (const path of user.trace.found ?? []) {
      const holders = holdersOf(path);
      for (const one of [...holders, ...(byFolder.get(holders[0] ?? '') ?? [])])
        if (writers.has(one)) append(readers, one, user);
    }
  const byFile = groupBy(tests, ({ file }) => file);
  const idsOf = ({ id, testFiles = [...byFile.keys()] }: FileUser): string[] =>
    id ? [id] : testFiles.flatMap((file) => byFile.get(file) ?? []).map((test) => test.id);
  const sorted = (some: readonly FileUser[]): string[] => [...new Set([...new Set(some)].flatMap(idsOf))].toSorted();
  return distinct(
    [...readers].flatMap(([path, own]) => {
      // A file's tests depend on its set-up anyway, too.
      const isOwn = ({ id, testFiles }: FileUser, reader: FileUser): boolean =>
        id ? id === reader.id : (reader.testFiles?.every((file) => testFiles!.includes(file)) ?? false);
      const others = writers.get(path)!.filter((writer) => own.some((reader) => !isOwn(writer, reader)));
      const through = kindOf(path);
      if (others.length === 0 || (through === FILE && (DEVICE.test(path) || !isTouchedSince(path, time)))) return [];
      return [{ suiteName: own[0]!.suiteName, through, writers: sorted(others), readers: sorted(own) }];
    }),
  );
}

/** By kind of place, those of the rest that read what the chosen tests write, or what such a reader writes in turn. */
export function readersAfter(
  chosen: ReadonlySet<KeptTest>,
  rest: readonly KeptTest[],
  handovers: readonly Handover[],
): Map<string, KeptTest[]> {
  const byWriter = new Map<string, Handover[]>();
  for (const one of handovers) for (const id of one.writers) append(byWriter, keyOf({ ...one, id }), one);
  const kinds = new Map([...chosen].map((test) => [keyOf(test), '']));
  const followed = new Set<Handover>();
  for (const key of kinds.keys())
    for (const one of byWriter.get(key) ?? []) {
      const readers = followed.has(one) ? [] : one.readers.map((id) => keyOf({ ...one, id }));
      for (const reader of readers) if (!kinds.has(reader)) kinds.set(reader, one.through);
      followed.add(one);
    }
  return groupBy(
    rest.filter((test) => kinds.has(keyOf(test))),
    (test) => kinds.get(keyOf(test))!,
  );
}

/** Files that one test leaves for another, which then depends on code that it never ran. */
import { dirname, resolve } from 'node:path';
import { isTouchedSince } from '../../host/stat.js';
import { append, groupBy } from '../../model/group.js';
import type { Trace } from '../../model/reach.js';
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

function withFolders(path: string): string[] {
  return dirname(path) === path ? [] : [path, ...withFolders(dirname(path))];
}

/** Who came first does not count, since the next run may have another order. `time` is when this one began. */
export function handoversOf(users: readonly FileUser[], tests: readonly KeptTest[], time: number): Handover[] {
  const [writers, readers] = [new Map<string, FileUser[]>(), new Map<string, FileUser[]>()];
  // Every test depends on the suite's set-up anyway.
  for (const user of users.filter(({ id, testFiles }) => id ?? testFiles))
    for (const path of user.trace.written ?? []) append(writers, resolve(path), user);
  for (const user of users)
    for (const path of user.trace.found ?? [])
      for (const one of withFolders(resolve(path))) if (writers.has(one)) append(readers, one, user);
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
      if (others.length === 0 || DEVICE.test(path) || !isTouchedSince(path, time)) return [];
      return [{ suiteName: own[0]!.suiteName, writers: sorted(others), readers: sorted(own) }];
    }),
  );
}

/** Those of the rest that read what the chosen tests write, or what such a reader writes in turn. */
export function readersAfter(
  chosen: ReadonlySet<KeptTest>,
  rest: readonly KeptTest[],
  handovers: readonly Handover[],
): KeptTest[] {
  const byWriter = new Map<string, Handover[]>();
  for (const one of handovers) for (const id of one.writers) append(byWriter, keyOf({ ...one, id }), one);
  const keys = new Set([...chosen].map(keyOf));
  const followed = new Set<Handover>();
  for (const key of keys)
    for (const one of byWriter.get(key) ?? []) {
      if (!followed.has(one)) for (const id of one.readers) keys.add(keyOf({ ...one, id }));
      followed.add(one);
    }
  return rest.filter((test) => keys.has(keyOf(test)));
}

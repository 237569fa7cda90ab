/** Brings what an older part knows over to the files of a newer one. */
import { groupBy } from '../../model/group.js';
import type { Hits } from '../../model/reach.js';
import { movedRegions, type Touched, touchedBy, touches } from './edits.js';
import { avoids } from './format.js';
import { distinct } from './handovers.js';
import { dependence, isRead, type KeptShared, type KeptTest, keyOf, type Part, unionOf } from './part.js';
import { differing, isSame } from './snapshot.js';

/** Whether a change to a file that a suite did not watch may matter to it. */
export type Concerns = (suiteName: string, path: string, isNew: boolean) => boolean;

/** The older part, in terms of the newer one's files. A test that a difference may matter to has an unknown reach. */
export function carried(old: Part, onto: Part, concerns: Concerns = () => true): Part {
  // In the old order, so that stored hits keep their files' numbers.
  const files = new Map([...old.files].filter(([path]) => onto.files.has(path)));
  for (const [path, file] of onto.files) files.set(path, file);
  const changed = differing(old.files, files);
  const edits = new Map<string, Touched>();
  for (const path of changed) {
    const [before, after] = [old.files.get(path), files.get(path)].map((file) => file?.hash && file.outline);
    edits.set(path, before && after ? touchedBy(before(), [after().lines]) : 'all');
  }
  for (const [path, file] of old.files) {
    const now = files.get(path);
    if (file.outline && !now?.outline && isSame(file, now)) files.set(path, { ...now!, outline: file.outline });
  }
  const moves = new Map<string, (number | undefined)[]>();
  const move = (hits: Hits | undefined): Hits | undefined => {
    if (!hits || touches(hits, edits)) return undefined;
    const moved: Hits = new Map();
    for (const [path, regions] of hits) {
      const [before, after] = [old.files.get(path)!.outline!, files.get(path)!.outline!];
      if (before === after || regions.length === 0) {
        moved.set(path, regions);
        continue;
      }
      if (!moves.has(path)) moves.set(path, movedRegions(before(), after()));
      const places = moves.get(path)!;
      const indexes = regions.map((region) => places[region]);
      if (indexes.includes(undefined)) return undefined;
      moved.set(path, indexes as number[]);
    }
    return moved;
  };
  const renewed = new Set([
    ...changed,
    ...[...old.files]
      .filter(([path, { outline }]) => outline && outline !== files.get(path)?.outline)
      .map(([path]) => path),
  ]);
  const widened = [...old.watched]
    .filter(([name, watched]) =>
      changed.some((path) => !watched.has(path) && concerns(name, path, !old.files.has(path))),
    )
    .map(([suiteName]) => ({ suiteName, testFiles: undefined }));
  const lost = new Set(old.shared.filter((one) => !avoids(one.hits, renewed) && !move(one.hits())));
  const isStale = dependence([...widened, ...lost]);
  return {
    time: onto.time,
    files,
    watched: new Map(
      [...old.watched].map(([name, paths]) => [name, new Set([...paths].filter((path) => files.get(path)?.outline))]),
    ),
    tests: old.tests
      .filter(({ file }) => file === '' || files.has(file))
      .map((test) => {
        if (!isStale(test.suiteName, test.file) && avoids(test.hits, renewed)) return test;
        const hits = (): Hits | undefined => (isStale(test.suiteName, test.file) ? undefined : move(test.hits()));
        const isReset = changed.length > 0 && !hits();
        return { ...test, hits, ...(isReset && { passes: 0, failures: 0 }) };
      }),
    shared: old.shared
      .filter((one) => !lost.has(one))
      .map((one) => (avoids(one.hits, renewed) ? one : { ...one, hits: (): Hits => move(one.hits())! })),
    handovers: old.handovers,
  };
}

export function withoutRepeats(shared: readonly KeptShared[]): KeptShared[] {
  const groups = groupBy(shared, ({ suiteName, testFiles, hits }) =>
    JSON.stringify([suiteName, testFiles, isRead(hits())]),
  );
  return [...groups.values()].map((group) =>
    group.length === 1 ? group[0]! : { ...group[0]!, hits: (): Hits => unionOf(group.map((one) => one.hits())) },
  );
}

/** `old` has been carried onto `fresh`. Of each test the later run counts, and old set-up stays while a test rests on it. */
export function merged(old: Part, fresh: Part): Part {
  const tests = new Map<string, KeptTest>(fresh.tests.map((test) => [keyOf(test), test]));
  const survivors = old.tests.filter((test) => test.time > (tests.get(keyOf(test))?.time ?? -1));
  for (const test of survivors) tests.set(keyOf(test), test);
  const needed = new Map(
    [...groupBy(survivors, ({ suiteName }) => suiteName)].map(([name, own]) => [
      name,
      new Set(own.map(({ file }) => file)),
    ]),
  );
  const isNeeded = ({ suiteName, testFiles }: KeptShared): boolean => {
    const files = needed.get(suiteName);
    return files !== undefined && (files.has('') || (testFiles?.some((file) => files.has(file)) ?? true));
  };
  const watched = new Map(fresh.watched);
  for (const [name, paths] of old.watched) {
    if (needed.has(name)) watched.set(name, new Set([...paths, ...(watched.get(name) ?? [])]));
  }
  const shared = withoutRepeats([...fresh.shared, ...old.shared.filter(isNeeded)]);
  // A selection may have run a reader without its writers.
  const handovers = distinct([...fresh.handovers, ...old.handovers.filter(({ suiteName }) => needed.has(suiteName))]);
  return { time: fresh.time, files: old.files, watched, tests: [...tests.values()], shared, handovers };
}

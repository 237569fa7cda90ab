/** Adds a run to the record. */
import { join, relative, resolve, sep } from 'node:path';
import { hashOf } from '../../host/cache.js';
import { currentTime } from '../../host/clock.js';
import { contains } from '../../host/root.js';
import { modifiedAt } from '../../host/stat.js';
import type { Layout } from '../../model/layout.js';
import type { Region } from '../../model/reach.js';
import { carried, type Concerns, merged, withoutRepeats } from './carry.js';
import { linePrints, movedRegions } from './edits.js';
import { type KeptFile, type KeptTest, keyOf, type Part, unionOf } from './part.js';
import { bytesOf, fileOnDisk, type Files, filesOnDisk, isSame, pathsOf } from './snapshot.js';
import { readStored, replaceStored } from './store.js';
import { type Placer, type SuiteRun, testsOf } from './traces.js';

export type { SuiteRun } from './traces.js';

/** The files before the first test starts. */
export interface Beginning {
  root: string;
  time: number;
  files: Files;
  /** About the record that is there. */
  warnings: string[];
}

export function beginRecord(layout: Layout): Beginning {
  const { root } = layout;
  const { part, warnings } = readStored(root);
  const known = part?.files;
  const watched = [...(known ?? [])].filter(([, { outline }]) => outline).map(([path]) => path);
  return {
    root,
    time: currentTime().getTime(),
    files: filesOnDisk(root, [...pathsOf(layout), ...watched], known),
    warnings,
  };
}

const EDITED: KeptFile = { hash: '', stamp: '' };

/** A watched file that was written during the run is stale even with its old text, since tests may have seen another. */
function watchedFile({ root, time, files }: Beginning, path: string, regions: Region[]): KeptFile {
  const [bytes, now, before] = [bytesOf(root, path), fileOnDisk(root, path), files.get(path)];
  if (!bytes || !now) return EDITED;
  const isUnwritten = (now.stamp !== '' && before?.stamp === now.stamp) || modifiedAt(join(root, path))! < time;
  const isSteady = isUnwritten && (before ?? now).hash === now.hash;
  const outline = { lines: linePrints(bytes), regions };
  return { ...(isSteady && hashOf(bytes) === now.hash ? now : EDITED), outline: () => outline };
}

/** Notes a launch's files in the part, and turns its hits into the part's. */
function placerOf(beginning: Beginning, part: Part, run: SuiteRun, regions: Map<string, Region[]>): Placer {
  const { root } = beginning;
  const places = new Map<string, { path: string; indexes: (number | undefined)[] }>();
  for (const [file, own] of regions) {
    const absolute = resolve(root, run.directory, file);
    const path = relative(root, absolute).split(sep).join('/');
    if (!contains(root, absolute)) continue;
    const kept = part.files.get(path)?.outline ? part.files.get(path)! : watchedFile(beginning, path, own);
    // A file that a test wrote and removed again is that test's own doing.
    if (!kept.outline) continue;
    part.files.set(path, kept);
    part.watched.get(run.suiteName)!.add(path);
    places.set(file, { path, indexes: movedRegions({ ...kept.outline(), regions: own }, kept.outline()) });
  }
  return (hits) => {
    const placed = new Map<string, number[]>();
    for (const [file, ran] of hits) {
      const place = places.get(file);
      if (!place || ran.length === 0) continue;
      const indexes = ran.map((region) => place.indexes[region]);
      if (indexes.includes(undefined)) return undefined;
      placed.set(place.path, [...(placed.get(place.path) ?? []), ...(indexes as number[])]);
    }
    return placed;
  };
}

/** The counts go on while nothing that the test reaches has changed. A test that ran in part keeps what it had reached. */
function continued(test: KeptTest, isPartial: boolean, earlier: KeptTest | undefined): KeptTest {
  const counts = { passes: test.passes + (earlier?.passes ?? 0), failures: test.failures + (earlier?.failures ?? 0) };
  if (!isPartial) return { ...test, ...counts };
  const both = [test.hits(), earlier?.hits()].filter((hits) => hits !== undefined);
  return {
    ...test,
    ...counts,
    outcome: earlier?.outcome === 'failed' ? 'failed' : test.outcome,
    duration: Math.max(test.duration, earlier?.duration ?? 0),
    hits: () => (both.length === 2 ? unionOf(both) : undefined),
  };
}

export interface WriteOptions {
  concerns?: Concerns;
  /** All the suites that there are, where that is known. */
  suiteNames?: readonly string[];
}

export function writeRecord(beginning: Beginning, runs: readonly SuiteRun[], options: WriteOptions = {}): void {
  const { root, time } = beginning;
  const fresh: Part = { time, files: new Map(), watched: new Map(), tests: [], shared: [], handovers: [] };
  for (const [path, file] of beginning.files) {
    fresh.files.set(path, isSame(file, fileOnDisk(root, path, file)) ? file : EDITED);
  }
  const found = runs.map((run) => {
    fresh.watched.set(run.suiteName, new Set());
    return testsOf(
      run,
      time,
      root,
      (regions) => placerOf(beginning, fresh, run, regions),
      (path) => fresh.files.has(path),
    );
  });
  fresh.shared = withoutRepeats(found.flatMap(({ shared }) => shared));
  fresh.handovers = found.flatMap(({ handovers }) => handovers);
  const stored = readStored(root);
  const old = stored.part && carried(stored.part, fresh, options.concerns);
  const earlier = new Map(old?.tests.map((test) => [keyOf(test), test]));
  fresh.tests = found.flatMap(({ tests, partial }) =>
    tests.map((test) => continued(test, partial.has(test.id), earlier.get(keyOf(test)))),
  );
  if (!old) return replaceStored(root, stored, fresh);
  const byName = new Map(runs.map(({ suiteName }, index) => [suiteName, found[index]!]));
  const replaced = new Set(fresh.tests.map(keyOf));
  const stays = (test: KeptTest): boolean =>
    !replaced.has(keyOf(test)) &&
    (options.suiteNames?.includes(test.suiteName) ?? true) &&
    !byName.get(test.suiteName)?.isGone(test);
  // A test that ran in part still rests on the old set-up, so it has to outlive its own new entry.
  const partial = fresh.tests.filter((test) => byName.get(test.suiteName)!.partial.has(test.id));
  const tests = [...old.tests.filter(stays), ...partial.map((test) => ({ ...test, time: time + 1 }))];
  replaceStored(root, stored, merged({ ...old, tests }, fresh));
}

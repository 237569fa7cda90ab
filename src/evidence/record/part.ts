/** The record as it is kept: the files at one moment, and what is known of the tests against those files. */
import type { Hits, RecordedTest, Region } from '../../model/reach.js';

/** What is kept of a watched file. */
export interface Outline {
  /** A print of each line. */
  lines: number[];
  regions: Region[];
}

export interface KeptFile {
  /** Empty for a file that was edited during the run, so that it equals nothing. */
  hash: string;
  /** While the file system gives this, the file need not be read again. */
  stamp: string;
  outline?(): Outline;
}

export interface KeptTest extends RecordedTest {
  /** When its run began, in milliseconds. */
  time: number;
}

export interface KeptShared {
  suiteName: string;
  testFiles: readonly string[] | undefined;
  hits(): Hits;
}

/** Tests that wrote somewhere, and tests that read what was left there. Both by id. */
export interface Handover {
  suiteName: string;
  /** The kind of place, as a message names it. */
  through: string;
  writers: string[];
  readers: string[];
}

export interface Part {
  /** When the files were looked at, in milliseconds. */
  time: number;
  /** Every file of the project, watched or not. */
  files: Map<string, KeptFile>;
  /** By suite. One suite's code can be another's data. */
  watched: Map<string, Set<string>>;
  tests: KeptTest[];
  shared: KeptShared[];
  handovers: Handover[];
}

const STRAYS = 'strays:';

/** The results of one file that join to no declared test are kept as one test. The file is empty where it is unknown. */
export function strayIdOf(file: string): string {
  return `${STRAYS}${file}`;
}

export function isStray({ id, file }: Pick<RecordedTest, 'id' | 'file'>): boolean {
  return id === strayIdOf(file);
}

export function keyOf({ suiteName, id }: Pick<RecordedTest, 'suiteName' | 'id'>): string {
  return `${suiteName}\0${id}`;
}

/** Reads are kept apart from what ran, since a file may be both. */
export function isRead(hits: Hits): boolean {
  return hits.values().next().value?.length === 0;
}

export function unionOf(all: readonly Hits[]): Hits {
  if (all.length === 1) return all[0]!;
  const union = new Map<string, Set<number>>();
  for (const [file, regions] of all.flatMap((hits) => [...hits])) {
    const known = union.get(file) ?? new Set();
    for (const region of regions) known.add(region);
    union.set(file, known);
  }
  return new Map([...union].map(([file, regions]) => [file, [...regions]]));
}

/** Whether a test rests on one of these shared traces. */
export function dependence(shared: readonly Omit<KeptShared, 'hits'>[]): (suiteName: string, file: string) => boolean {
  const suites = new Set(shared.map(({ suiteName }) => suiteName));
  const keys = new Set(
    shared.flatMap(({ suiteName, testFiles = [''] }) => testFiles.map((file) => `${suiteName}\0${file}`)),
  );
  return (suiteName, file) =>
    file === '' ? suites.has(suiteName) : keys.has(`${suiteName}\0`) || keys.has(`${suiteName}\0${file}`);
}

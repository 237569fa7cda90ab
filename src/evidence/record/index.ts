/** The record of what each test reaches, in `.testworth/record/`. */
import type { Hits, TestRecord } from '../../model/reach.js';
import { isStray, type Part } from './part.js';
import { fileOnDisk, isSame } from './snapshot.js';
import { readStored } from './store.js';

export { readStored };
export type { Stored } from './store.js';
export { beginRecord, type SuiteRun, writeRecord } from './write.js';

export function viewOf(root: string, { tests, files, shared }: Part): TestRecord {
  const current = new Map<string, boolean>();
  const isCurrent = (file: string): boolean => {
    if (!current.has(file)) current.set(file, isSame(files.get(file), fileOnDisk(root, file, files.get(file))));
    return current.get(file)!;
  };
  const strays = tests.filter(isStray).map(({ suiteName, file, hits }) => ({
    suiteName,
    testFiles: file === '' ? undefined : [file],
    hits: (): Hits => hits() ?? new Map(),
  }));
  return {
    tests: tests.filter((test) => !isStray(test)),
    shared: [...shared, ...strays],
    regionsOf: (file) => files.get(file)?.outline?.().regions,
    isCurrent,
    changedFiles: () => [...files.keys()].filter((file) => !isCurrent(file)),
  };
}

/** Undefined where there is none. One that is damaged or newer counts as none, and adds to `warnings`. */
export function readRecord(root: string, warnings: string[] = []): TestRecord | undefined {
  const stored = readStored(root);
  warnings.push(...stored.warnings);
  return stored.part && viewOf(root, stored.part);
}

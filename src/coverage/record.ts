import type { Count, CoverageTotals } from '../model/coverage.js';
import { Points } from './points.js';

export type Metric = keyof CoverageTotals;

export const METRICS: readonly Metric[] = ['lines', 'branches', 'functions', 'statements'];

/** Stands for the path in a report that has totals and no files. */
export const ALL_FILES = '(all files)';

/** What a reader found on one source file. A report can hold several records of a file. */
export class FileRecord {
  readonly lines = new Points();
  readonly branches = new Points();
  readonly functions = new Points();
  readonly statements = new Points();
  /** The report's own sums. They count in place of the points, where the two differ. */
  readonly stated: Partial<Record<Metric, Count>> = {};
  /** Folders that the path may be relative to. */
  sourceRoots: string[] = [];
  /** Tells the file from others of the same path, where it does not map. */
  module: string | undefined;

  constructor(readonly path: string) {}
}

/** Takes each record once it is complete. */
export type Sink = (record: FileRecord) => void;

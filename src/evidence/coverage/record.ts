import type { Count, CoverageTotals } from '../../model/coverage.js';
import { Points } from './points.js';

export type Metric = keyof CoverageTotals;

export const METRICS: readonly Metric[] = ['lines', 'branches', 'functions', 'statements'];

/** Stands for the path in a report that has totals and no files. */
export const ALL_FILES = '(all files)';

/** All that a report says of where a file is. */
export interface Spelling {
  path: string;
  /** Folders that the path may be relative to. */
  sourceRoots: string[];
  /** The modules that the file is in, outermost first. They also tell it from others of its path, where it does not map. */
  groups: string[];
  /** Names that may be its module's, such as the report's title or an assembly. They only choose among files that fit. */
  hints: string[];
}

/** What a reader found on one source file. A report can hold several records of a file. */
export class FileRecord implements Spelling {
  readonly lines = new Points();
  readonly branches = new Points();
  readonly functions = new Points();
  readonly statements = new Points();
  /** The report's own sums. They count in place of the points, where the two differ. */
  readonly stated: Partial<Record<Metric, Count>> = {};
  sourceRoots: string[] = [];
  groups: string[] = [];
  hints: string[] = [];

  constructor(readonly path: string) {}
}

/** Takes each record once it is complete. */
export type Sink = (record: FileRecord) => void;

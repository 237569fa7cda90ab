/** What the reporters write while a runner works: one entry a line. */
import type { Outcome } from '../../model/results.js';

export interface Thrown {
  message?: string;
  stack?: string;
}

export interface ReportedTest {
  name: string;
  suite: string[];
  file?: string;
  line?: number;
  status: Outcome;
  milliseconds?: number;
  error?: Thrown;
  failedAttempts?: number;
}

export type Entry =
  /** With `replaces`, these stand for all that the group had before. */
  | { group: string; tests: ReportedTest[]; replaces: boolean }
  | { fault: Thrown; file?: string; line?: number; name?: string }
  /** This runner's results will follow. */
  | { started: string }
  /** A report that a runner is to write, with paths from `directory`. */
  | { coverage: string; directory: string }
  /** The package without which there is no coverage. */
  | { lacks: string };

/** A task of Vitest's, within its groups. The outermost is its file. */
export interface Grouped {
  name: string;
  filepath?: string;
  suite?: Grouped;
}

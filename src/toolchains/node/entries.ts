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

export interface Started {
  started: string;
  /** The runner's process, with which each of its groups begins. */
  pid?: number;
  /** How many files it runs at once, where it says so. */
  jobs?: number;
  /** Its files may share their modules. */
  sharesModules?: boolean;
  usesBrowser?: boolean;
}

export type Entry =
  /** With `replaces`, these stand for all that the group had before. */
  | { group: string; tests: ReportedTest[]; replaces: boolean }
  | { fault: Thrown; file?: string; line?: number; name?: string }
  /** This runner's results will follow. */
  | Started
  /** The exit code of a runner, which the script was not told. */
  | { exited: number }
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

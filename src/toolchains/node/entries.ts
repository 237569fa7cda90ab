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
  | { fault: Thrown; file?: string; line?: number; name?: string };

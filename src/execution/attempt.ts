import type { ResultSet } from '../model/results.js';
import type { RunCoverage } from '../model/run-report.js';
import type { Collected } from '../toolchains/adapter.js';

export interface Attempt extends ResultSet {
  command: string[] | null;
  started: boolean;
  timedOut: boolean;
  /** In seconds. */
  duration: number;
  coverage: RunCoverage | null;
  warnings: string[];
  uncounted?: Collected['uncounted'];
  recording?: Collected['recording'];
}

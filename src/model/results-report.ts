import type { ResultTotals, RunFault, TestResult } from './results.js';

/** Result files, merged. Paths inside the root are relative to it. */
export interface ResultsReport {
  schemaVersion: 1;
  /** The files that were read, in path order. */
  reports: { file: string; format: string }[];
  totals: ResultTotals;
  /** `flaky`: it passed on a rerun. */
  tests: (TestResult & { flaky: boolean })[];
  faults: RunFault[];
}

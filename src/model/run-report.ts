import type { FlakyTest, ResultTotals, RunFault, TestResult } from './results.js';

export type RunStatus = 'passed' | 'failed' | 'error';

export interface RunFailure extends RunFault {
  /** `test` for a failed test; `suite` for what went wrong outside any test. */
  kind: 'test' | 'suite';
}

export interface RunCoverage {
  linesCovered: number;
  linesTotal: number;
  percentage: number;
}

export interface SuiteReport extends ResultTotals {
  /** What the config calls it: `vitest` in the root, `web:vitest` in a folder. */
  suiteName: string;
  framework: string;
  /** Relative to the root; empty for the root itself. */
  directory: string;
  /** Null when there is none to run. `<scratch>` stands for a temporary folder. */
  command: string[] | null;
  status: RunStatus;
  timedOut: boolean;
  /** How many times it was started. */
  runs: number;
  /** In seconds, over all its runs. */
  duration: number;
  failures: RunFailure[];
  coverage: RunCoverage | null;
  /** Its live tests that the run gave no result for. */
  unreached: { name: string; file: string; line: number }[];
  flaky: FlakyTest[];
  warnings: string[];
  /** Each test once. One that failed in any run has failed. */
  tests: TestResult[];
}

export interface RunSelection {
  /** In the order in which they applied. */
  modes: ('changed' | 'budget' | 'shard')[];
  hasRecord: boolean;
  /** Declared tests, each with all its cases. */
  selected: number;
  total: number;
  /** The commit that `changed` compared with. */
  base: string | null;
  /** Why more runs than the tests that reach a changed function. A reason reads on from its file's name. */
  widened: { suiteName: string; file: string | null; reason: string }[];
  /** Tests that fail in this selection, and pass beside more of their suite. They count as failed. */
  orderDependent: { suiteName: string; name: string; file: string; line: number }[];
  /** Under `budget`. Shares are from 0 to 1, of what all the recorded suites' tests take and reach. */
  budget?: {
    /** The recorded time of the chosen tests. */
    seconds: number;
    timeShare: number;
    reachShare: number;
    /** The tests whose reach the record lacks, or whose time too. */
    unknown: { name: string; file: string; line: number; lacks: 'reach' | 'time'; selected: boolean }[];
  };
  /** Sentences on how the tests were chosen. */
  notes: string[];
}

export interface RunReport {
  schemaVersion: 1;
  /** The worst of the suites'. */
  status: RunStatus;
  dryRun: boolean;
  interrupted: boolean;
  totals: ResultTotals;
  /** In seconds, by the clock. */
  duration: number;
  /** Null when every suite ran whole. */
  selection: RunSelection | null;
  suites: SuiteReport[];
  /** The names of the suites that the config leaves out. */
  excluded: string[];
  /** The names of the suites whose reach was kept in the record. */
  recorded: string[];
  warnings: string[];
}

/** A test's name with what stands around it. */
export function fullNameOf({ suite, name }: TestResult): string {
  return [...suite, name].join(' > ');
}

export type Outcome = 'passed' | 'failed' | 'skipped';

/** One test case as a runner reports it. Errors are failures. */
export interface TestResult {
  /** Its own name, with any parameters, as the runner spells it. */
  name: string;
  /** What the runner puts around it, from the outside in: a package or module, classes, groups, a parent test. */
  suite: string[];
  /** As the runner spells it, or relative to the root once it is known there. */
  file: string | null;
  line: number | null;
  status: Outcome;
  /** In seconds. */
  duration: number | null;
  /** Why it failed or was skipped. */
  message: string | null;
  /** The stack or output that goes with a failure. */
  detail: string | null;
  /** How many attempts failed before the last. A test that then passed is flaky. */
  failedAttempts: number;
  /** How many attempts passed, where the test counts as failed all the same. */
  passedAttempts?: number;
}

/** Something that went wrong outside any test: a file that did not load, a failed build, a hook of the whole run. */
export interface RunFault {
  name: string;
  message: string;
  file: string | null;
  line: number | null;
}

export interface ResultSet {
  tests: TestResult[];
  faults: RunFault[];
}

export interface ResultTotals {
  total: number;
  passed: number;
  failed: number;
  skipped: number;
}

export function totalsOf(tests: readonly Pick<TestResult, 'status'>[]): ResultTotals {
  const totals = { total: tests.length, passed: 0, failed: 0, skipped: 0 };
  for (const { status } of tests) totals[status] += 1;
  return totals;
}

/** A result with the test in the source that it is of. */
export interface JoinedResult extends TestResult {
  /** The id that `list` gives; null where none, or more than one, fits. */
  id: string | null;
}

export interface FlakyTest {
  name: string;
  file: string | null;
  line: number | null;
  runs: number;
  failures: number;
  /** What in its code may explain it. */
  causes: { kind: string; what: string; line: number }[];
}

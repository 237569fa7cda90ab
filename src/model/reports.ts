import type { Assessment, Pyramid } from './assessment.js';
import type { AuditCoverage } from './coverage.js';
import type { Confidence, Finding, Severity } from './findings.js';
import type { LanguageId, Layer, StackId } from './project.js';
import type { FlakyTest, ResultTotals } from './results.js';
import type { TestStatus } from './tests.js';

export interface Unanalysed {
  file: string;
  reason: string;
}

export interface ListedTest {
  id: string;
  file: string;
  /** The line that holds its name. */
  line: number;
  endLine: number;
  name: string;
  suite: string[];
  language: LanguageId | 'other';
  framework: string;
  layer: Layer;
  status: TestStatus;
}

export interface TestList {
  schemaVersion: 1;
  tests: ListedTest[];
  unanalysed: Unanalysed[];
  /** As in an audit. */
  leftOut: string[];
}

export interface FlakyReport {
  schemaVersion: 1;
  /** Missing for result files. From the record, `runs` is the most that one test has had. */
  source?: 'record';
  runs: number;
  /** Those that both passed and failed, the most often failing first. */
  tests: FlakyTest[];
  /** Those that failed whenever they ran. */
  broken: Omit<FlakyTest, 'causes'>[];
  warnings: string[];
}

/** What the supplied results, or else the record, say of the tests in scope. */
export interface AuditResults {
  /** Missing for result files. From the record, each test counts once with its last outcome. */
  source?: 'record';
  runs: number;
  /** Summed over the runs. */
  totals: ResultTotals;
  /** How many of those results belong to a test in the source. */
  joined: number;
  /** Each with its longest time, in seconds. */
  slowest: { name: string; file: string | null; line: number | null; duration: number }[];
  flaky: FlakyTest[];
}

export interface AuditSummary {
  /** Files that declare a test. */
  files: number;
  tests: number;
  /** Of those files, how many are in a language with no front end, and were only searched as text. */
  textOnlyFiles: number;
  /** Of those tests, how many hold a syntax error, so that their bodies were not judged. */
  unparsedTests: number;
  statuses: Record<TestStatus, number>;
  layers: Record<Layer, { files: number; tests: number }>;
  /** The stacks and frameworks that have tests in scope; the primary stack is first. */
  stacks: StackId[];
  frameworks: string[];
  /** The findings that are shown, by severity, and how many are below the confidence limit. */
  findings: Record<Severity, number>;
  hidden: number;
  /** Findings that a comment suppresses. They are not in `findings`. */
  suppressed: number;
  /** Missing without verdicts of `prove`. The proved findings among those shown, and the refuted ones, which are not in `findings`. */
  proofs?: { proved: number; refuted: number };
}

export interface RuleOutcome {
  rule: string;
  status: 'failed' | 'passed' | 'not-applicable' | 'off';
  /** Findings that are shown. */
  count: number;
}

export interface Gate {
  failOn: Severity | 'never';
  minConfidence: Confidence;
  passed: boolean;
}

export interface AuditReport {
  schemaVersion: 1;
  /** The paths and globs that narrow the report; none for the whole root. */
  scope: string[];
  /** The ref that `--changed` compares with, when the report is narrowed to what changed. */
  changedSince: string | null;
  summary: AuditSummary;
  assessment: Assessment;
  /** Null with no tests. */
  pyramid: Pyramid | null;
  /** Null with no report; `notes` then says how to make one. */
  coverage: AuditCoverage | null;
  /** Those of the `notes` that say how to make a coverage report. */
  coverageHints?: string[];
  /** Missing when no results were supplied. */
  results?: AuditResults;
  /** `known` findings are in it; `gone` entries in scope match no finding any more. */
  baseline: { file: string; known: number; gone: number } | null;
  checks: RuleOutcome[];
  /** At every confidence; worst first, then by file and line. */
  findings: Finding[];
  unanalysed: Unanalysed[];
  /** Files named like tests that were not read: vendored code, build output, fixtures and what the config ignores. */
  leftOut: string[];
  /** Things to know that are no findings, such as a manifest that could not be read. */
  warnings: string[];
  /** Advice that implies nothing wrong. */
  notes: string[];
  gate: Gate;
}

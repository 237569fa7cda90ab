/** What `prove` reports. */
import type { BreakKind, Range } from './breaks.js';
import type { Finding, Severity } from './findings.js';
import type { Gate, Unanalysed } from './reports.js';

export type ProofRuleId = 'unchecked-function' | 'unchecked-line' | 'untested-function' | 'test-misses-subject';

/** A `timeout` counts as killed. An `invalid` break does not compile or load. */
export type BreakStatus = 'killed' | 'survived' | 'timeout' | 'not-reached' | 'invalid' | 'unknown';

export type FunctionVerdict = 'checked' | 'unchecked' | 'not-reached' | 'unknown';

export interface TestPlace {
  /** With its groups. */
  name: string;
  file: string | null;
  line: number | null;
}

export interface JudgedBreak extends Range {
  kind: BreakKind;
  replacement: string;
  status: BreakStatus;
  killedBy?: TestPlace & { how: 'assertion' | 'crash' };
}

export interface JudgedFunction {
  file: string;
  line: number;
  endLine: number;
  name: string;
  verdict: FunctionVerdict;
  /** Why the verdict is unknown. */
  reason?: string;
  /** Those that were tried. The first stand-in that is killed settles a function. */
  breaks: JudgedBreak[];
}

export interface ProofFinding extends Finding {
  /** The break that went unnoticed, as whole lines from `line` on. Null for a function that no test reaches. */
  break: { file: string; line: number; before: string[]; after: string[] } | null;
  /** The first of the tests that ran it and passed, nearest first, and how many there are. */
  passed: TestPlace[];
  passedCount: number;
  /** The best place for the missing check. */
  nearest: TestPlace | null;
}

/** Of the `functions`, tests `run` some, and notice when the `checked` ones are emptied. The `unknown` ones are in neither. */
export interface ProofCounts {
  functions: number;
  run: number;
  checked: number;
  unknown: number;
}

export interface ProofSummary extends ProofCounts {
  breaks: number;
  statuses: Record<BreakStatus, number>;
  /** The breaks whose verdicts are from an earlier run. */
  reused: number;
  /** The findings that count, by severity, and how many are below the confidence limit. */
  findings: Record<Severity, number>;
  hidden: number;
}

export interface ProofReport {
  schemaVersion: 1;
  depth: 'functions' | 'lines';
  /** Under `--changed`, the commit that was compared with. */
  base: string | null;
  /** The paths that narrow it; none for the whole root. */
  scope: string[];
  /** `I/N`, where it is one part of the functions. */
  shard?: string;
  /** What ended it early. The breaks that were left are unknown. */
  stoppedBy: 'time-limit' | 'interrupt' | null;
  /** In seconds. */
  duration: number;
  summary: ProofSummary;
  /** At every confidence; worst first, then by file and line. */
  findings: ProofFinding[];
  functions: JudgedFunction[];
  files: (ProofCounts & { file: string })[];
  /** A suite with a `problem` is not covered, and is never scored. */
  suites: { suiteName: string; tests: number; problem: string | null }[];
  /** Tests that say nothing about a break. */
  leftOut: (TestPlace & { reason: 'fails' | 'flaky' | 'order-dependent' })[];
  unanalysed: Unanalysed[];
  warnings: string[];
  gate: Gate;
  /** Only when asked for: the text of each of the `files`. */
  sources?: Record<string, string>;
}

export interface ProofProgress {
  suiteName: string;
  stage: 'recording' | 'breaking' | 'confirming';
  /** In breaks. */
  done: number;
  total: number;
  /** Null until there is enough to go by. */
  secondsLeft: number | null;
}

/** What a run has shown about one declared test, for later audits. */
export interface TestProof {
  /** The id that `list` gives. */
  id: string;
  /** Its own assertion noticed a break of a function that it calls, or it passed with each of them emptied. */
  verdict: 'notices' | 'misses';
  /** The names of those functions. */
  functions: string[];
}

/** A run's result, before the configured severities and the gate. */
export type Proven = Pick<ProofReport, 'findings' | 'functions' | 'suites' | 'leftOut' | 'unanalysed' | 'warnings'> & {
  reused: number;
};

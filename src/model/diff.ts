import type { Span } from './code.js';
import type { Confidence, Excerpt, Finding, Severity } from './findings.js';
import type { Lines } from './lines.js';
import type { Gate, Unanalysed } from './reports.js';

/** A stretch of a file at one revision. */
export interface Location {
  file: string;
  lines: Lines;
  at: Span;
}

export type ChangeRuleId =
  | 'test-removed'
  | 'test-disabled'
  | 'assertion-removed'
  | 'assertion-weakened'
  | 'expectation-changed'
  | 'gate-weakened'
  | 'test-special-cased';

/** What a rule found in a change, before it gets its fingerprint. It has at least one of `before` and `after`. */
export interface ChangeProblem {
  rule: ChangeRuleId;
  before?: Location;
  after?: Location;
  /** The name of the test, group or helper. */
  test?: string;
  message: string;
  /** These default to the rule's severity, and to high confidence. */
  severity?: Severity;
  confidence?: Confidence;
  /** Tells it from others of its rule and file, without a line. An accepted finding comes back when this changes. */
  identity: string;
}

/** Its own place is at the head, or for what is gone, at the base. */
export interface DiffFinding extends Finding {
  /** Null for what is new. */
  before: { file: string; line: number; excerpt: Excerpt } | null;
  /** The head has nothing in its place. */
  isGone: boolean;
  /** A reviewer has passed it, so it is out of the counts and the gate. */
  accepted: boolean;
}

export interface DiffSummary {
  /** Tests. One that is renamed, or in another group or file, and is otherwise the same, has moved. */
  added: number;
  removed: number;
  changed: number;
  moved: number;
  /** The files that differ. */
  files: number;
  /** The audit's findings that the change does away with. */
  mended: number;
  /** The findings that count, by severity, and how many are below the confidence limit. */
  findings: Record<Severity, number>;
  hidden: number;
  accepted: number;
}

export interface DiffReport {
  schemaVersion: 1;
  /** A commit's full id. Null for a first commit, which is compared with nothing. */
  base: string | null;
  /** A commit's full id, `index` or `working tree`. */
  head: string;
  /** The paths that narrow the report; none for the whole root. */
  scope: string[];
  summary: DiffSummary;
  /** At every confidence; worst first, then by file and line. */
  findings: DiffFinding[];
  unanalysed: Unanalysed[];
  warnings: string[];
  gate: Gate;
}

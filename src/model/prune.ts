import type { Unanalysed } from './reports.js';

export const VERDICTS = ['DELETE_SKIPPED', 'KEEP', 'DELETE_COVERED', 'PARTIAL', 'WRITE_NEW'] as const;
export type Verdict = (typeof VERDICTS)[number];

export const PRUNE_CONFIDENCES = ['HIGH', 'MEDIUM', 'LOW'] as const;
export type PruneConfidence = (typeof PRUNE_CONFIDENCES)[number];

/** Each kind of thing that a row can rest on without it having been read, as the summary names it. */
export const UNREAD_CAUSES = {
  test: 'The test could not be analysed',
  call: 'A call could not be followed',
  condition: 'Steps run under a condition that is not known',
  script: 'The test runs a script of its own, or polls',
  route: 'A URL has no known route',
  action: 'The code of an action could not be followed',
  control: 'What a click sends is not known',
  template: 'What draws the page was not read',
  limit: 'The test is too long to follow',
} as const;

export interface Unread {
  cause: keyof typeof UNREAD_CAUSES;
  /** A whole clause. */
  what: string;
}

/** One browser test. The fields are the CSV's columns; one that does not apply is empty. */
export interface PruneRow {
  file: string;
  line: number;
  test_name: string;
  verdict: Verdict;
  confidence: PruneConfidence;
  skip_date: string;
  skip_ticket: string;
  existing_coverage: string;
  auditor_note: string;
  reason: string;
  suggested_action: string;
  /** What the verdict rests on that was not read. It is no column, and is missing where a CSV was verified. */
  unread?: Unread[];
}

/** A test as a spot check shows it. */
export interface TestExcerpt {
  file: string;
  line: number;
  lines: string[];
}

export interface PruneReport {
  schemaVersion: 1;
  rows: PruneRow[];
  /** What the analysis had to do without, such as a routes file. */
  lacked: string[];
  unanalysed: Unanalysed[];
  warnings: string[];
  /** What was pruned. Missing when a CSV was verified. */
  folder?: string;
  /** Paths are relative to the root where they lie inside it. */
  csv: string;
  summary?: string;
  patch?: { file: string; tests: number; files: number };
  /** The rows that verifying changed, each with its cause. */
  downgraded?: { file: string; line: number; why: string }[];
  samples?: { confidence: PruneConfidence; test: TestExcerpt; citation: TestExcerpt }[];
}

export function isDeletion({ verdict }: Pick<PruneRow, 'verdict'>): boolean {
  return verdict === 'DELETE_SKIPPED' || verdict === 'DELETE_COVERED';
}

/** Whether other tools may delete the test unattended. */
export function isSureDeletion(row: Pick<PruneRow, 'verdict' | 'confidence'>): boolean {
  return isDeletion(row) && row.confidence === 'HIGH';
}

export function placeOf({ file, line }: Pick<PruneRow, 'file' | 'line'>): string {
  return `${file}:${line}`;
}

/** How the reason starts on the row of a test that could not be read. */
export const NOT_ANALYSED = 'Not analysed';

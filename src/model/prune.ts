import type { Unanalysed } from './reports.js';

export const VERDICTS = ['DELETE_SKIPPED', 'KEEP', 'DELETE_COVERED', 'PARTIAL', 'WRITE_NEW'] as const;
export type Verdict = (typeof VERDICTS)[number];

export const PRUNE_CONFIDENCES = ['HIGH', 'MEDIUM', 'LOW'] as const;
export type PruneConfidence = (typeof PRUNE_CONFIDENCES)[number];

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
}

export interface PruneReport {
  schemaVersion: 1;
  rows: PruneRow[];
  /** What the analysis had to do without, such as a routes file. */
  lacked: string[];
  unanalysed: Unanalysed[];
}

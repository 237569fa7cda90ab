import type { Edit } from './code.js';
import type { Layer } from './project.js';

/** Worst first. */
export const SEVERITIES = ['critical', 'high', 'medium', 'low', 'info'] as const;
export type Severity = (typeof SEVERITIES)[number];

/** Surest first. `low` means "could not tell". */
export const CONFIDENCES = ['high', 'medium', 'low'] as const;
export type Confidence = (typeof CONFIDENCES)[number];

export function isAsSevereAs(severity: Severity, limit: Severity): boolean {
  return SEVERITIES.indexOf(severity) <= SEVERITIES.indexOf(limit);
}

export function isAsSureAs(confidence: Confidence, limit: Confidence): boolean {
  return CONFIDENCES.indexOf(confidence) <= CONFIDENCES.indexOf(limit);
}

export type Effort = 'S' | 'M' | 'L';

/** A few lines of source, as they stand in the file: escape them where they land. */
export interface Excerpt {
  firstLine: number;
  lines: string[];
}

export type Priority = 'P0' | 'P1' | 'P2';

/** From what a test claims to what its check sees. */
export interface EvidenceChain {
  claim: string;
  action: string | null;
  intercept: string;
  sees: string;
}

export interface MockDetail {
  priority: Priority;
  /** The kind of fault, in a few words. */
  pattern: string;
  /** The first and last lines of each stretch that it makes worthless. */
  scopes: [first: number, last: number][];
  chain: EvidenceChain;
}

/** Lines and columns count from 1; `endColumn` is exclusive. */
export interface Finding {
  rule: string;
  severity: Severity;
  confidence: Confidence;
  file: string;
  line: number;
  column: number;
  endLine: number;
  endColumn: number;
  /** The name of the test or group that it is about, or null. */
  test: string | null;
  message: string;
  fix: string;
  fingerprint: string;
  /** It has no lines for a finding about a report or about the whole suite, whose `file` is `.`. */
  excerpt: Excerpt;
  effort: Effort;
  /** The baseline holds it, so it is out of the counts and the gate. */
  baselined: boolean;
  /** On the findings of mock rules. */
  mock?: MockDetail;
  /** In `prove`, its test passed with each of these functions emptied. */
  proved?: { functions: string[] };
}

/** Whether a finding counts: it is sure enough, and new. */
export function isShown({ confidence, baselined }: Finding, minConfidence: Confidence): boolean {
  return !baselined && isAsSureAs(confidence, minConfidence);
}

/** Where a finding is within its file, without a line. */
export interface Place {
  /** The test's groups and name, each after `::`. */
  names: string | undefined;
  evidence: string;
  occurrence: number;
}

/** A finding with what the patch and the baseline need, and reports leave out. */
export interface FixableFinding extends Finding {
  /** The edit that mends it, where one is safe. */
  edit?: Edit;
  place?: Place;
  /** How much it affects, where that can grow: the tests under a skip, the percentage of code that no test runs. */
  extent?: number;
  /** Of a coverage finding: the lines, or statements, that no test runs. */
  bareLines?: number;
  /** Of the test file that it is in. */
  layer?: Layer;
}

export interface RuleExample {
  /** A Markdown fence language. */
  language: 'js' | 'python' | 'go';
  bad: string;
  good: string;
}

/** What `testworth rules` and the rule pages say. */
export interface RuleInfo {
  id: string;
  /** Short ids that flags and config accept too. */
  aliases: string[];
  group: 'hygiene' | 'cannot-fail' | 'mocks' | 'coverage' | 'suite' | 'change' | 'proof';
  /** The usual severity, and when it is another. */
  severity: Severity;
  severityNote: string | null;
  effort: Effort;
  /** One line. */
  summary: string;
  why: string;
  firesOn: string;
  quietOn: string;
  fix: string;
  /** Null for a rule that is not about one file's code. */
  example: RuleExample | null;
}

export const BASELINE_FILE = 'testworth-baseline.json';

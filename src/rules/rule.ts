import type { Edit, Span } from '../model/code.js';
import type { Confidence, EvidenceChain, Finding, Priority, RuleInfo, Severity } from '../model/findings.js';
import type { Lines } from '../model/lines.js';
import type { Settings } from '../model/settings.js';
import type { Abilities, TestFile, TestStatus } from '../model/tests.js';

/** What a rule found, before it gets its place and fingerprint. */
export interface Problem {
  at: Span;
  /** The test or group that it is about. */
  about?: Subject;
  message: string;
  /** These default to the rule's fix and severity, and to high confidence. */
  fix?: string;
  severity?: Severity;
  confidence?: Confidence;
  /** It rests on a name that was not resolved, so it is never critical. */
  isGuessed?: boolean;
  edit?: Edit;
  /** How much it affects, so that a baseline notices growth. */
  extent?: number;
  mock?: { pattern: string; scopes: Span[]; chain: EvidenceChain };
}

export interface Subject {
  name: string;
  /** What stays the same when lines move: the file's path, then each name after `::`. */
  identity: string;
}

export interface FileContext {
  lines: Lines;
  settings: Settings;
}

export interface SuiteContext {
  /** Of the whole root, whatever narrows the report. */
  statuses: Record<TestStatus, number>;
  settings: Settings;
}

export interface Rule extends RuleInfo {
  /** Of a mock rule. */
  priority?: Priority;
  /** Whether the rule means anything for a framework. By default it does. */
  appliesTo?(abilities: Abilities): boolean;
  checkFile?(file: TestFile, context: FileContext): Iterable<Problem>;
  /** Runs after every file. It is given all findings so far in path order, and returns this rule's final ones. */
  checkSuite?(findings: readonly Finding[], context: SuiteContext): Finding[];
}

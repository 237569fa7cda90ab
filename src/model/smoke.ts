import type { LanguageId, Layer } from './project.js';
import type { Unanalysed } from './reports.js';
import type { TestStatus } from './tests.js';

/** Each tier also runs those before it, except that T3 runs on demand only. */
export const TIERS = ['T0', 'T1', 'T2', 'T3'] as const;
export type Tier = (typeof TIERS)[number];

/** `ios` is Swift. `android` is a Gradle build with an Android module, its plain JVM modules included. */
export const PLATFORMS = ['ios', 'android', 'jvm', 'node', 'python', 'go'] as const;
export type Platform = (typeof PLATFORMS)[number];

/** `both` is iOS and Android. */
export const PLATFORM_CHOICES = [...PLATFORMS, 'both'] as const;
export const GRADLE_STYLES = ['filter', 'tags', 'suite'] as const;

export const CRITERIA = ['criticality', 'speed', 'stability', 'independence', 'coverageValue'] as const;
export type Criterion = (typeof CRITERIA)[number];

export interface InventoryTest {
  name: string;
  /** Its classes or groups, from the outside in. */
  suite: string[];
  line: number;
  framework: string;
  status: TestStatus;
}

/** A file of tests, as the inventory has it. */
export interface InventoryFile {
  file: string;
  platform: Platform;
  language: LanguageId;
  framework: string;
  /** The folder of its project, relative to the root. */
  project: string;
  /** Its package, where its language has them. */
  namespace: string | null;
  type: 'unit' | 'ui';
  layer: Layer;
  tests: InventoryTest[];
}

/** Something that makes a test unfit to gate a pull request. */
export interface Risk {
  kind: 'sleep' | 'timing' | 'network' | 'flaky' | 'random' | 'shared-state';
  test: string;
  line: number;
  what: string;
  fix: string;
}

export interface ScoredFile extends InventoryFile {
  /** From 1 to 5. */
  scores: Record<Criterion, number>;
  evidence: Record<Criterion, string>;
  /** The weighted sum, in whole hundredths: 4.25. */
  score: number;
  seconds: number;
  timing: 'estimated' | 'measured';
  risks: Risk[];
  /** The core flows that it covers, such as `login`. */
  flows: string[];
  /** Its tests are mostly of a kind that is T2 at best. */
  speciality: 'screenshot' | 'accessibility' | 'performance' | null;
  /** Why it protects nothing: its tests cannot fail, or are all skipped. */
  worthless: string | null;
}

/** The `currentPlan` of a file that only a CI step which was not understood may run. */
export const TAKEN_TO_RUN = 'unknown';

export interface PlannedFile extends ScoredFile {
  /** How many tests it declares. */
  methods: number;
  /** The CI plans, tasks or workflows that run it today, joined by commas; null when none is seen to. Or `TAKEN_TO_RUN`. */
  currentPlan: string | null;
  tier: Tier;
  pinned: boolean;
  rationale: string;
}

export interface PlanCheck {
  id: string;
  title: string;
  status: 'passed' | 'failed' | 'unknown' | 'not-applicable';
  /** What breaks it, what could not be told, and what it moved. */
  concerns: { file: string | null; detail: string }[];
}

export interface TierSummary {
  platform: Platform;
  tier: Tier;
  files: number;
  methods: number;
  seconds: number;
  /** With the tiers that run with it, which is what the budget limits. */
  runSeconds: number;
  budgetSeconds: number | null;
  /** Of what the platform's tests reach in the record, the share that the same run reaches. Missing where that is unknown. */
  reachShare?: number;
}

export interface SmokeReport {
  schemaVersion: 1;
  platforms: Platform[];
  timing: 'estimated' | 'measured' | 'mixed';
  /** Set where the measured times are the record's. */
  timedBy?: 'record';
  files: PlannedFile[];
  tiers: TierSummary[];
  checks: PlanCheck[];
  /** Each core flow, with its best tier on each platform that tests it. */
  flows: { flow: string; tiers: Partial<Record<Platform, Tier>> }[];
  /** Files that were written. */
  written: string[];
  unanalysed: Unanalysed[];
  warnings: string[];
  notes: string[];
  /** False when `--check` finds tests that are in no tier, or generated files that do not run the plan. */
  passed: boolean;
}

export interface SmokeSettings {
  /** They sum to one. */
  scoringWeights: Record<Criterion, number>;
  /** In seconds. */
  timeBudgets: Record<Exclude<Tier, 'T3'>, number>;
  /** Words that mark the critical path, besides the built-in ones. */
  criticalFlows: string[];
  testDirs: Partial<Record<Platform, string[]>>;
  driveFolderId: string | null;
  /** By file or glob. */
  overrides: Record<string, { tier?: Tier; scores?: Partial<Record<Criterion, number>> }>;
}

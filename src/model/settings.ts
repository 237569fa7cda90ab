import type { Confidence, Severity } from './findings.js';
import type { Layer } from './project.js';
import type { SmokeSettings } from './smoke.js';

/** A command that replaces the suite of the same name, or adds one. Its paths and globs are relative to its folder. */
export interface ConfiguredSuite {
  name: string;
  /** Relative to the root. By default that of the suite it replaces, else the root. */
  directory?: string;
  command: string[];
  env?: Record<string, string>;
  results?: string[];
  coverage?: string[];
}

/** The configuration with defaults filled in and flags applied. Globs are relative to the root. */
export interface Settings {
  /** Files to read for tests besides the usual places. */
  tests: string[];
  /** Files that are production code wherever they lie. */
  sources: string[];
  /** Coverage reports, as paths or globs, to read in place of those in the usual places. */
  coverage: string[];
  ignore: string[];
  layers: Partial<Record<Layer, string[]>>;
  /** By rule id; aliases are already replaced. */
  rules: Record<string, Severity | 'off'>;
  /** Names of further functions that check an outcome; `*` stands for any characters. */
  assertions: string[];
  thresholds: {
    /** A fixed wait of at least this long is `medium`. */
    sleepMs: number;
    /** Skips are `high` when more than this percentage of the tests is skipped. */
    skippedPercent: number;
    /** Coverage under these percentages is `high` and `medium`. */
    weakCoveragePercent: number;
    strongCoveragePercent: number;
    /** Coverage of the changed lines under this percentage is a finding. */
    changedCoveragePercent: number;
  };
  failOn: Severity | 'never';
  minConfidence: Confidence;
  run: { suites: ConfiguredSuite[]; exclude: string[] };
  smoke: SmokeSettings;
  prune: { runDir: string };
}

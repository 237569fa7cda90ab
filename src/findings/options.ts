import type { Confidence, Severity } from '../model/findings.js';
import type { ScopeOptions } from '../analysis/workspace/options.js';

/** For every command that runs rules. Files are relative to `cwd`. */
export interface FindingOptions extends ScopeOptions {
  /** The gate fails on a shown finding of this severity or worse. By default, `critical`. */
  failOn?: Severity | 'never';
  /** Findings below it stay in `findings`, and out of the counts and the gate. By default, `medium`. */
  minConfidence?: Confidence;
  /** Severities by rule id or alias. */
  rules?: Record<string, Severity | 'off'>;
  /** Report only on the files that changed since `base`. */
  changed?: boolean;
  /** The git ref that "changed" is against. By default, `HEAD~1`. */
  base?: string;
  /** The baseline file. By default, testworth-baseline.json in the root, where there is one. `false` reads none. */
  baseline?: string | false;
  /** Record the findings in scope in the baseline file. */
  updateBaseline?: boolean;
  /** Overwrite a file that testworth did not write. */
  force?: boolean;
}

export interface AuditOptions extends FindingOptions {
  /** Coverage reports to read in place of those that would be found. */
  coverageFiles?: string[];
  /** Result files or folders of them, to join to the tests. Each is one run. */
  results?: string[];
  /** Write the safe corrections to this file, as a diff. */
  patch?: string;
}

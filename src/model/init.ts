export interface InitReport {
  schemaVersion: 1;
  /** `written` is false for a file that was there already, and was kept. */
  config: { file: string; written: boolean };
  /** `findings` are those that it accepts today, and `critical` the critical ones among them. */
  baseline: { file: string; written: boolean; findings: number; critical: number };
  /** For .github/workflows and for .pre-commit-config.yaml. */
  snippets: { workflow: string; preCommit: string };
}

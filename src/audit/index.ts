import { type Confidence, isAsSevereAs, isAsSureAs, type Severity } from '../model/findings.js';
import type { AuditReport, RuleOutcome } from '../model/reports.js';
import { plural } from '../model/words.js';
import { RULES } from '../rules/index.js';
import { openWorkspace } from '../workspace/index.js';
import type { ScopeOptions } from '../workspace/options.js';
import { examine } from './examine.js';
import { worstFirst } from './findings.js';

export interface AuditOptions extends ScopeOptions {
  /** The gate fails on a shown finding of this severity or worse. By default, `critical`. */
  failOn?: Severity | 'never';
  /** Findings below it stay in `findings`, and out of the counts and the gate. By default, `medium`. */
  minConfidence?: Confidence;
  /** Severities by rule id or alias. */
  rules?: Record<string, Severity | 'off'>;
}

/** Audits the tests of a repository. It runs nothing of the project's. */
export async function audit(options: AuditOptions = {}): Promise<AuditReport> {
  const overrides = { failOn: options.failOn, minConfidence: options.minConfidence, rules: options.rules };
  const workspace = await openWorkspace(options, overrides);
  const { failOn, minConfidence, rules } = workspace.settings;
  const { census, findings, applicable, unanalysed } = await examine(workspace);

  const shown = findings.filter((finding) => isAsSureAs(finding.confidence, minConfidence));
  const bySeverity = { critical: 0, high: 0, medium: 0, low: 0, info: 0 };
  for (const { severity } of shown) bySeverity[severity] += 1;
  const checks = RULES.map(({ id }): RuleOutcome => {
    const count = shown.filter((finding) => finding.rule === id).length;
    const quiet = applicable.has(id) ? 'passed' : 'not-applicable';
    return { rule: id, status: rules[id] === 'off' ? 'off' : count > 0 ? 'failed' : quiet, count };
  });
  const summary = { ...census.summary(), findings: bySeverity, hidden: findings.length - shown.length };
  const passed = failOn === 'never' || !shown.some((finding) => isAsSevereAs(finding.severity, failOn));
  return {
    schemaVersion: 1,
    scope: workspace.scope,
    summary,
    checks,
    findings: findings.toSorted(worstFirst).map(({ edit: _edit, ...finding }) => finding),
    unanalysed,
    warnings: [
      ...workspace.layout.warnings,
      ...(summary.textOnlyFiles > 0 ? [textOnlyWarning(summary.textOnlyFiles)] : []),
    ],
    gate: { failOn, minConfidence, passed },
  };
}

function textOnlyWarning(files: number): string {
  return `${plural(files, 'test file')} in other languages got text checks only, whose findings have low confidence`;
}

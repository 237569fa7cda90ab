import { isAsSevereAs, isAsSureAs, isShown, type MendableFinding } from '../model/findings.js';
import type { AuditReport, RuleOutcome } from '../model/reports.js';
import type { Settings } from '../model/settings.js';
import { plural } from '../model/words.js';
import { RULES } from '../rules/index.js';
import { openWorkspace, type Workspace } from '../workspace/index.js';
import { assess } from './assessment/index.js';
import { examine } from './examine.js';
import { worstFirst } from './findings.js';
import type { AuditOptions } from './options.js';
import { judgePyramid } from './pyramid.js';

export type { AuditOptions } from './options.js';

/** Audits the tests of a repository. It runs nothing of the project's. */
export async function audit(options: AuditOptions = {}): Promise<AuditReport> {
  const overrides = { failOn: options.failOn, minConfidence: options.minConfidence, rules: options.rules };
  const workspace = await openWorkspace(options, overrides);
  const { settings } = workspace;
  const { failOn, minConfidence } = settings;
  const { census, applicable, unanalysed, suppressed, ...examined } = await examine(workspace);
  const counts = census.summary();
  const { pyramid, judged, ...shape } = judgePyramid(counts, coversAProject(workspace));
  if (judged) applicable.add('pyramid-shape');
  const findings = configured([...examined.findings, ...shape.findings], settings).toSorted(worstFirst);

  const shown = findings.filter((finding) => isShown(finding, minConfidence));
  const bySeverity = { critical: 0, high: 0, medium: 0, low: 0, info: 0 };
  for (const { severity } of shown) bySeverity[severity] += 1;
  const hidden = findings.filter(
    ({ confidence, baselined }) => !baselined && !isAsSureAs(confidence, minConfidence),
  ).length;
  const summary = { ...counts, findings: bySeverity, hidden, suppressed };
  const checks = RULES.map(({ id }): RuleOutcome => {
    const count = shown.filter((finding) => finding.rule === id).length;
    const quiet = applicable.has(id) ? 'passed' : 'not-applicable';
    return { rule: id, status: settings.rules[id] === 'off' ? 'off' : count > 0 ? 'failed' : quiet, count };
  });
  const facts = { summary, checks, pyramid, coverage: null };
  const passed = failOn === 'never' || !shown.some((finding) => isAsSevereAs(finding.severity, failOn));
  return {
    schemaVersion: 1,
    scope: workspace.scope,
    changedSince: null,
    ...facts,
    assessment: assess(facts, findings, settings),
    baseline: null,
    findings: findings.map(({ edit: _edit, ...finding }) => finding),
    unanalysed,
    warnings: [...workspace.layout.warnings, ...textOnlyWarnings(summary.textOnlyFiles)],
    notes: [],
    gate: { failOn, minConfidence, passed },
  };
}

function coversAProject({ scope, layout }: Workspace): boolean {
  return scope.every((target) => layout.projects.some(({ directory }) => directory === target));
}

function configured(findings: readonly MendableFinding[], { rules }: Settings): MendableFinding[] {
  return findings.flatMap((finding) => {
    const severity = rules[finding.rule] ?? finding.severity;
    return severity === 'off' ? [] : [{ ...finding, severity }];
  });
}

function textOnlyWarnings(files: number): string[] {
  const warning = `${plural(files, 'test file')} in other languages got text checks only, whose findings have low confidence`;
  return files > 0 ? [warning] : [];
}

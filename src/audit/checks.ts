/** Counts what is shown, by severity and by rule. */
import { type Finding, isAsSureAs, isShown } from '../model/findings.js';
import type { AuditSummary, RuleOutcome } from '../model/reports.js';
import type { Settings } from '../model/settings.js';
import { RULES } from '../rules/index.js';

export function countFindings(
  findings: readonly Finding[],
  { minConfidence }: Settings,
): Pick<AuditSummary, 'findings' | 'hidden'> {
  const counts = { findings: { critical: 0, high: 0, medium: 0, low: 0, info: 0 }, hidden: 0 };
  for (const { severity, confidence, baselined } of findings) {
    if (baselined) continue;
    if (isAsSureAs(confidence, minConfidence)) counts.findings[severity] += 1;
    else counts.hidden += 1;
  }
  return counts;
}

/** `measured` are the rules that had something to judge. */
export function outcomesOf(
  findings: readonly Finding[],
  measured: ReadonlySet<string>,
  settings: Settings,
): RuleOutcome[] {
  const shown = findings.filter((finding) => isShown(finding, settings.minConfidence));
  return RULES.map(({ id }) => {
    const count = shown.filter((finding) => finding.rule === id).length;
    const quiet = measured.has(id) ? 'passed' : 'not-applicable';
    return { rule: id, status: settings.rules[id] === 'off' ? 'off' : count > 0 ? 'failed' : quiet, count };
  });
}

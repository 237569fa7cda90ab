/** Counts what is shown, by severity and by rule. */
import { type Finding, isAsSureAs } from '../model/findings.js';
import type { AuditSummary, RuleOutcome } from '../model/reports.js';
import type { Settings } from '../model/settings.js';
import { RULES } from '../rules/index.js';

export function countFindings(
  findings: readonly Finding[],
  { minConfidence }: Settings,
): Pick<AuditSummary, 'findings' | 'hidden'> {
  const counts = { findings: { critical: 0, high: 0, medium: 0, low: 0, info: 0 }, hidden: 0 };
  for (const { severity, confidence, baselined } of findings) {
    if (!isAsSureAs(confidence, minConfidence)) counts.hidden += 1;
    else if (!baselined) counts.findings[severity] += 1;
  }
  return counts;
}

/** `measured` are the rules that had something to judge. A rule whose findings are all known has still not passed. */
export function outcomesOf(
  findings: readonly Finding[],
  measured: ReadonlySet<string>,
  settings: Settings,
): RuleOutcome[] {
  const sure = findings.filter(({ confidence }) => isAsSureAs(confidence, settings.minConfidence));
  return RULES.map(({ id }) => {
    const own = sure.filter((finding) => finding.rule === id);
    const count = own.filter(({ baselined }) => !baselined).length;
    const quiet = measured.has(id) ? 'passed' : 'not-applicable';
    return { rule: id, status: settings.rules[id] === 'off' ? 'off' : own.length > 0 ? 'failed' : quiet, count };
  });
}

import { isAsSevereAs, SEVERITIES } from '../../model/findings.js';
import type { AuditReport } from '../../model/reports.js';
import type { View } from '../view.js';
import { palette, type Palette } from './palette.js';
import { digits, plural } from './text.js';

function totals({ summary, unanalysed }: AuditReport, paint: Palette): string {
  const present = SEVERITIES.filter((severity) => summary.findings[severity] > 0);
  const total = present.reduce((sum, severity) => sum + summary.findings[severity], 0);
  const parts = present.map((severity) => paint[severity](`${digits(summary.findings[severity])} ${severity}`));
  const gaps = unanalysed.length > 0 ? ` ${plural(unanalysed.length, 'file')} not analysed.` : '';
  const tests = plural(summary.tests, 'test');
  return (
    (total === 0 ? `No findings in ${tests}.` : `${plural(total, 'finding')} in ${tests}: ${parts.join(', ')}.`) + gaps
  );
}

function gateLine({ summary, gate: { failOn, passed } }: AuditReport, paint: Palette): string {
  const label = passed ? paint.good('Passed:') : paint.bad('Failed:');
  if (failOn === 'never') return `${label} the gate is off (--fail-on never).`;
  const failing = SEVERITIES.filter((severity) => isAsSevereAs(severity, failOn));
  const count = failing.reduce((sum, severity) => sum + summary.findings[severity], 0);
  const subject = count === 0 ? 'no finding is' : `${plural(count, 'finding')} ${count === 1 ? 'is' : 'are'}`;
  return `${label} ${subject} ${failOn}${failing.length > 1 ? ' or worse' : ''} (--fail-on ${failOn}).`;
}

/** The last lines, which are what stays on the screen. */
export function verdict(report: AuditReport, view: View): string[] {
  const paint = palette(view.color);
  const { hidden } = report.summary;
  const unsure = `${plural(hidden, 'less certain finding')} left out (add --min-confidence low to include them).`;
  return [totals(report, paint), ...(hidden > 0 ? [paint.dim(unsure)] : []), gateLine(report, paint)];
}

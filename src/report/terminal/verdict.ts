import type { FindingsReport } from '../../model/mock-report.js';
import type { AuditReport } from '../../model/reports.js';
import { gateLine, leftOutLines, totalsLine } from '../audit-text.js';
import type { View } from '../view.js';
import { palette } from './palette.js';

export function totals(report: FindingsReport, view: View): string[] {
  const paint = palette(view.color);
  return [totalsLine(report, (text, severity) => paint[severity](text)), ...leftOutLines(report).map(paint.dim)];
}

/** The last lines, which are what stays on the screen. */
export function verdict(report: AuditReport, view: View): string[] {
  const paint = palette(view.color);
  const { status, reason } = report.assessment.readiness;
  const tone = { ready: paint.good, conditional: paint.medium, blocked: paint.bad }[status];
  return [
    ...totals(report, view),
    `Release: ${tone(status)} (${reason}).`,
    gateLine(report, report.gate.passed ? paint.good : paint.bad),
  ];
}

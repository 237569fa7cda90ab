import type { AuditReport } from '../../model/reports.js';
import type { View } from '../view.js';
import { checkTable } from './checks.js';
import { findingBlocks } from './findings.js';
import { noTests, unanalysedFiles, warningLines } from './gaps.js';
import { overview } from './overview.js';
import { page } from './text.js';
import { verdict } from './verdict.js';

export function renderAudit(report: AuditReport, view: View): string {
  const nothingToJudge = report.summary.tests === 0 && report.findings.length === 0;
  return page([
    overview(report, view),
    ...findingBlocks(report, view),
    unanalysedFiles(report.unanalysed, view),
    warningLines(report.warnings, view),
    ...(nothingToJudge ? [noTests(view)] : [checkTable(report.checks, view), verdict(report, view)]),
  ]);
}

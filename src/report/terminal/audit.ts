import type { AuditReport } from '../../model/reports.js';
import { isWorthDetail, shownFindings } from '../selection.js';
import type { View } from '../view.js';
import { quickWinList, ratingTable, worstThings } from './assessment.js';
import { checkTable } from './checks.js';
import { findingBlocks } from './findings.js';
import { resultBlocks } from './flaky.js';
import { gapBlocks, noTestsIn } from './gaps.js';
import { coverageSummary, pyramidTable } from './measures.js';
import { overview } from './overview.js';
import { page } from './text.js';
import { verdict } from './verdict.js';

/** A lone finding that stands above in full needs no ranking. */
function priorities(report: AuditReport, view: View): string[][] {
  const ranked = shownFindings(report).filter(({ severity }) => severity !== 'info');
  if (ranked.length === 1 && isWorthDetail(ranked[0]!, report)) return [];
  const { quickWins, headlines } = report.assessment;
  return [quickWinList(quickWins, view), worstThings(headlines, view)];
}

/** A terminal is read from its end, so the detail comes first and the judgement last. */
export function renderAudit(report: AuditReport, view: View): string {
  const { summary, pyramid, coverage } = report;
  const remarks = [...resultBlocks(report.results, view), ...gapBlocks(report, view)];
  const covered = coverage ? coverageSummary(coverage, view) : [];
  const absent = noTestsIn(report, view);
  if (summary.tests === 0 && report.findings.length === 0)
    return page([overview(report, view), covered, ...remarks, absent]);
  return page([
    overview(report, view),
    summary.tests === 0 ? absent : [],
    ...findingBlocks(report, view),
    checkTable(report.checks, view),
    pyramid && summary.files > 1 ? pyramidTable(pyramid, view) : [],
    covered,
    ...remarks,
    ...priorities(report, view),
    ratingTable(report.assessment.ratings, view),
    verdict(report, view),
  ]);
}

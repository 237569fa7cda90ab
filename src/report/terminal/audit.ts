import type { AuditReport } from '../../model/reports.js';
import { isWorthDetail, shownFindings } from '../selection.js';
import type { View } from '../view.js';
import { quickWinList, ratingTable, worstThings } from './assessment.js';
import { checkLine, checkTable } from './checks.js';
import { findingBlocks } from './findings.js';
import { resultBlocks } from './flaky.js';
import { gapBlocks, noTestsIn } from './gaps.js';
import { coverageSummary, pyramidTable } from './measures.js';
import { overview } from './overview.js';
import { page } from './text.js';
import { verdict } from './verdict.js';

/** Past this many lines of findings, the top of the report has left the screen. */
const SCREEN = 60;

/** The worst things open the report. A terminal is read from its end, so a long one repeats them there, by the verdict. */
export function renderAudit(report: AuditReport, view: View): string {
  const { summary, pyramid, coverage } = report;
  const remarks = [...resultBlocks(report.results, view), ...gapBlocks(report, view)];
  const covered = coverage ? coverageSummary(coverage, view) : [];
  const absent = noTestsIn(report, view);
  if (summary.tests === 0 && report.findings.length === 0)
    return page([overview(report, view), covered, ...remarks, absent]);
  const { headlines, quickWins, ratings } = report.assessment;
  const ranked = shownFindings(report).filter(({ severity }) => severity !== 'info');
  // The checks count the findings that are only for information.
  const isQuiet = !view.verbose && ranked.length === 0 && report.gate.passed;
  const details = isQuiet ? [] : findingBlocks(report, view);
  const isLong = details.flat().length > SCREEN;
  // Findings that are only counted need no ranking, and nor does one kind that is all on the screen.
  const detailed = ranked.filter((finding) => isWorthDetail(finding, report));
  const isRanked = view.verbose || isLong || (detailed.length > 0 && headlines.length > 1);
  const showsPyramid = view.verbose || ranked.some(({ rule }) => rule === 'pyramid-shape');
  return page([
    overview(report, view),
    summary.tests === 0 ? absent : [],
    isRanked ? worstThings(headlines, view, !isLong && !view.verbose) : [],
    ...details,
    view.verbose ? checkTable(report.checks, view) : checkLine(report.checks, view),
    pyramid && showsPyramid ? pyramidTable(pyramid, view) : [],
    covered,
    ...remarks,
    isLong || view.verbose ? quickWinList(quickWins, view) : [],
    isLong ? worstThings(headlines, view, true) : [],
    ratingTable(ratings, view),
    verdict(report, view),
  ]);
}

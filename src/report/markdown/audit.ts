import type { AuditReport } from '../../model/reports.js';
import { gateLine, leftOutLines, totalsLine } from '../audit-text.js';
import type { View } from '../view.js';
import { suppliedResults } from './audit-results.js';
import { asComment } from './comment.js';
import { checks, coverage, found, pyramid, quickWins, ratings, remarks, worstThings } from './sections.js';

export function renderMarkdown(report: AuditReport, { verbose }: View): string {
  const { status, reason } = report.assessment.readiness;
  return asComment(report, verbose, {
    opening: [
      ['## Test audit'],
      [`**Release: ${status}** (${reason}). ${gateLine(report, (label) => `**${label}**`)}`],
      [[totalsLine(report), ...leftOutLines(report)].join(' ')],
    ],
    body: (findings, fitted) => [
      fitted('the scope', found(report)),
      fitted('the worst things', worstThings(report)),
      ratings(report),
      pyramid(report),
      checks(report),
      fitted('the coverage', coverage(report, verbose)),
      fitted('the results', suppliedResults(report)),
      findings,
      fitted('the quick wins', quickWins(report)),
      fitted('the notes', remarks(report, verbose)),
    ],
  });
}

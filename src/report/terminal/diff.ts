import type { DiffReport } from '../../model/diff.js';
import { gateLine } from '../audit-text.js';
import { acceptedFindings, acceptedText, comparedLine, summaryLines } from '../diff-text.js';
import type { View } from '../view.js';
import { escapeControls } from './escape.js';
import { findingBlocks } from './findings.js';
import { gapBlocks } from './gaps.js';
import { palette } from './palette.js';
import { page } from './text.js';

export function renderDiff(report: DiffReport, view: View): string {
  const paint = palette(view.color);
  return page([
    ...findingBlocks(report, view),
    acceptedFindings(report).map((finding) => `${paint.good('accepted:')} ${escapeControls(acceptedText(finding))}`),
    ...gapBlocks(report, view),
    [
      escapeControls(comparedLine(report)),
      ...summaryLines(report, (text, severity) => paint[severity](text)),
      gateLine(report, report.gate.passed ? paint.good : paint.bad),
    ],
  ]);
}

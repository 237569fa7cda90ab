import type { MockFile, MockReport } from '../../model/mock-report.js';
import { firstOf, gateLine } from '../audit-text.js';
import {
  effectivenessLine,
  FILE_HEADS,
  fileFigures,
  fileLists,
  FILES_LISTED,
  priorityLine,
  rewriteLine,
} from '../mock-text.js';
import type { View } from '../view.js';
import { checkTable } from './checks.js';
import { escapeControls } from './escape.js';
import { findingBlocks } from './findings.js';
import { gapBlocks, noTestsIn } from './gaps.js';
import { overview } from './overview.js';
import { palette } from './palette.js';
import { columns, page } from './text.js';
import { totals } from './verdict.js';

function block(title: string, head: string[], rows: string[], view: View): string[] {
  if (rows.length === 0) return [];
  const paint = palette(view.color);
  const { first, rest } = firstOf(rows, view.verbose ? Infinity : FILES_LISTED);
  return [
    paint.bold(title),
    ...[...head.map(paint.dim), ...first.map(escapeControls), ...rest].map((row) => `  ${row}`),
  ];
}

function fileTable(title: string, files: MockFile[], view: View): string[] {
  const [head, ...figures] = columns([FILE_HEADS, ...files.map(fileFigures)], 1);
  const rows = files.map(({ file }, index) => `${figures[index]}  ${file}`);
  return block(title, [`${head}  File`], rows, view);
}

export function renderMocks(report: MockReport, view: View): string {
  const paint = palette(view.color);
  if (report.summary.tests === 0 && report.findings.length === 0)
    return page([overview(report, view), ...gapBlocks(report, view), noTestsIn(report, view)]);
  const advice = report.advice.map(({ file, message }) => `${file}: ${message}`);
  return page([
    overview(report, view),
    ...findingBlocks(report, view),
    checkTable(report.checks, view),
    ...gapBlocks(report, view),
    block('Files to split', [], advice, view),
    ...fileLists(report).map(({ title, files }) => fileTable(title, files, view)),
    [
      ...totals(report, view),
      priorityLine(report),
      effectivenessLine(report),
      (report.rewriteRequired ? paint.bad : paint.good)(rewriteLine(report)),
      gateLine(report, report.gate.passed ? paint.good : paint.bad),
    ],
  ]);
}

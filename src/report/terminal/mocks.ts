import type { MockFile, MockReport } from '../../model/mock-report.js';
import { gateLine } from '../audit-text.js';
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
import { findingBlocks } from './findings.js';
import { gapBlocks, noTestsIn } from './gaps.js';
import { fileTable, listBlock } from './lists.js';
import { overview } from './overview.js';
import { palette } from './palette.js';
import { page } from './text.js';
import { totals } from './verdict.js';

function mockFiles(title: string, files: MockFile[], view: View): string[] {
  const rows = files.map((each) => ({ file: each.file, figures: fileFigures(each) }));
  return fileTable({ title, heads: FILE_HEADS, most: FILES_LISTED, numbersFrom: 1 }, rows, view);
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
    listBlock([paint.bold('Files to split')], advice, FILES_LISTED, view),
    ...fileLists(report).map(({ title, files }) => mockFiles(title, files, view)),
    [
      ...totals(report, view),
      priorityLine(report),
      effectivenessLine(report),
      (report.rewriteRequired ? paint.bad : paint.good)(rewriteLine(report)),
      gateLine(report, report.gate.passed ? paint.good : paint.bad),
    ],
  ]);
}

import type { ProofReport } from '../../model/proof.js';
import { gateLine } from '../audit-text.js';
import { COUNT_HEADS, countCells, gapLists, gated, summaryLines, triedLine, worstFiles } from '../proof-text.js';
import type { View } from '../view.js';
import { escapeControls } from './escape.js';
import { findingBlocks } from './findings.js';
import { gapBlocks } from './gaps.js';
import { fileTable, listBlock } from './lists.js';
import { palette } from './palette.js';
import { page } from './text.js';

const MOST_IN_FULL = 5;
const MOST_GAPS = 5;
const BY_FILE = { title: 'Run and checked, by file', heads: COUNT_HEADS, most: 10 };

export function renderProof(report: ProofReport, view: View): string {
  const paint = palette(view.color);
  const shared = gated(report);
  const files = worstFiles(report).filter(({ functions, checked }) => view.verbose || checked < functions);
  const rows = files.map((counts) => ({ file: counts.file, figures: countCells(counts) }));
  const whenPassed = report.stoppedBy === null ? paint.good : paint.medium;
  return page([
    ...findingBlocks(shared, view, MOST_IN_FULL),
    // The summary says all that there is to say of a single file.
    report.files.length > 1 ? fileTable(BY_FILE, rows, view) : [],
    ...gapLists(report, view.verbose).map(({ title, items }) =>
      listBlock(
        [paint.medium(title)],
        items.map(({ file, detail }) => `${file}: ${detail}`),
        MOST_GAPS,
        view,
      ),
    ),
    ...gapBlocks(shared, view),
    [
      escapeControls(triedLine(report)),
      ...summaryLines(report, (text, severity) => paint[severity](text)),
      gateLine(shared, report.gate.passed ? whenPassed : paint.bad),
    ],
  ]);
}

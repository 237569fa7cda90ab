import type { ProofReport } from '../../model/proof.js';
import { firstOf, gateLine } from '../audit-text.js';
import { COUNT_HEADS, countCells, gapLists, gated, summaryLines, triedLine, worstFiles } from '../proof-text.js';
import type { View } from '../view.js';
import { asComment } from './comment.js';
import { remarks } from './sections.js';
import { bullets, code, details, prose, stack, table, text } from './syntax.js';

const MOST_FILES = 25;
const MOST_GAPS = 10;

function byFile(report: ProofReport, verbose: boolean): string[] {
  const { first, rest } = firstOf(worstFiles(report), verbose ? Infinity : MOST_FILES);
  if (first.length === 0) return [];
  const rows = first.map((counts) => [code(counts.file), ...countCells(counts)]);
  return details('Run and checked, by file', stack(table(['File', ...COUNT_HEADS], rows, 1), rest));
}

function gaps(report: ProofReport, verbose: boolean): string[] {
  const lists = gapLists(report, verbose).map(({ title, items }) => {
    const { first, rest } = firstOf(items, verbose ? Infinity : MOST_GAPS);
    return details(title, bullets([...first.map(({ file, detail }) => `${code(file)}: ${prose(detail)}`), ...rest]));
  });
  return lists.length > 0 ? stack(['### Not judged'], ...lists) : [];
}

export function renderProofMarkdown(report: ProofReport, { verbose }: View): string {
  const shared = gated(report);
  return asComment(shared, verbose, {
    opening: [
      ['## What the tests notice'],
      [gateLine(shared, (label) => `**${label}**`)],
      bullets(summaryLines(report)),
    ],
    body: (findings, fitted) => [
      fitted('the scope', [text(triedLine(report))]),
      findings,
      fitted('the files', byFile(report, verbose)),
      fitted('what was not judged', gaps(report, verbose)),
      fitted('the notes', remarks(shared, verbose)),
    ],
  });
}

import type { MockReport } from '../../model/mock-report.js';
import { firstOf, gateLine, leftOutLines, totalsLine } from '../audit-text.js';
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
import { asComment } from './comment.js';
import { checks, found, remarks } from './sections.js';
import { bullets, code, stack, table, text } from './syntax.js';

function fileTables(report: MockReport, most: number): string[] {
  const tables = fileLists(report).map(({ title, files }) => {
    const { first, rest } = firstOf(files, most);
    const rows = first.map((file) => [code(file.file), ...fileFigures(file)]);
    return stack([`### ${title}`], table(['File', ...FILE_HEADS], rows, 2), rest);
  });
  return stack(...tables);
}

function filesToSplit({ advice }: MockReport, most: number): string[] {
  const { first, rest } = firstOf(advice, most);
  const items = first.map(({ file, message }) => `${code(file)}: ${text(message)}`);
  return items.length > 0 ? stack(['### Files to split'], bullets([...items, ...rest])) : [];
}

export function renderMocksMarkdown(report: MockReport, { verbose }: View): string {
  const most = verbose ? Infinity : FILES_LISTED;
  return asComment(report, verbose, {
    opening: [
      ['## Mock analysis'],
      [`**${rewriteLine(report)}** ${effectivenessLine(report)} ${gateLine(report, (label) => `**${label}**`)}`],
      [[totalsLine(report), priorityLine(report), ...leftOutLines(report)].join(' ')],
    ],
    body: (findings, fitted) => [
      fitted('the scope', found(report)),
      fitted('the files', fileTables(report, most)),
      checks(report),
      findings,
      fitted('the files to split', filesToSplit(report, most)),
      fitted('the notes', remarks(report, verbose)),
    ],
  });
}

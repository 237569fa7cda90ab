import { isDeletion, isSureDeletion, placeOf, type PruneReport, type TestExcerpt } from '../../model/prune.js';
import { firstOf } from '../audit-text.js';
import { escapeControls } from '../terminal/escape.js';
import { unanalysedFiles, warningLines } from '../terminal/gaps.js';
import { palette } from '../terminal/palette.js';
import { columns, hang, page, plural } from '../terminal/text.js';
import type { View } from '../view.js';
import { COUNT_HEADINGS, countCells } from './counts.js';

const MAX_LISTED = 10;
const MAX_EXCERPT = 40;

function cut(lines: string[], most: number, view: View): string[] {
  const { first, rest } = firstOf(lines, view.verbose ? Infinity : most);
  return [...first, ...rest.map((text) => `  ${text}`)];
}

function excerpt(label: string, shown: TestExcerpt, view: View): string[] {
  const { frame } = palette(view.color);
  const indent = shown.lines[0]?.search(/\S/) ?? 0;
  const width = String(shown.line + shown.lines.length).length;
  const lines = shown.lines.map((text, offset) => {
    const own = text.slice(Math.min(indent, text.search(/\S|$/))).replaceAll('\t', '  ');
    return `  ${frame(`${String(shown.line + offset).padStart(width)} |`)} ${escapeControls(own)}`.trimEnd();
  });
  return [`  ${label} ${escapeControls(placeOf(shown))}`, ...cut(lines, MAX_EXCERPT, view)];
}

function sampleBlocks({ samples }: PruneReport, view: View): string[][] {
  if (samples?.length === 0) return [['No test is DELETE_COVERED, so there is none to sample.']];
  return (samples ?? []).map(({ confidence, test, citation }, at, all) => [
    palette(view.color).bold(`Sample ${at + 1} of ${all.length} (${confidence})`),
    ...excerpt('browser test', test, view),
    ...excerpt('covered by', citation, view),
  ]);
}

function downgrades({ downgraded }: PruneReport, view: View): string[] {
  if (!downgraded) return [];
  if (downgraded.length === 0) return ['No row had to be lowered.'];
  const lines = downgraded.map((row) => `  ${escapeControls(`${placeOf(row)}: ${row.why}`)}`);
  return [palette(view.color).medium(`Lowered ${plural(lines.length, 'row')} to LOW`), ...cut(lines, MAX_LISTED, view)];
}

function written({ csv, summary, patch }: PruneReport): string[] {
  const removes = patch?.tests ? `removes ${plural(patch.tests, 'test')} from ${plural(patch.files, 'file')}` : 'empty';
  const lines = [
    ['CSV', csv],
    ...(summary ? [['Summary', summary]] : []),
    ...(patch ? [['Patch', `${patch.file} (${removes})`]] : []),
  ];
  return columns(lines).map(escapeControls);
}

function nextStep({ rows, patch, samples }: PruneReport): string {
  if (patch?.tests) return 'review the patch, then apply it with `git apply`.';
  const sure = rows.filter(isSureDeletion);
  if (sure.length > 0 && !patch) {
    const wantsCheck = !samples && sure.some(({ verdict }) => verdict === 'DELETE_COVERED');
    const check = wantsCheck ? 'spot-check the citations with --sample 5, then ' : '';
    return `${check}write the ${plural(sure.length, 'HIGH deletion')} as a diff with --patch prune.patch.`;
  }
  if (rows.some(isDeletion)) return 'review the deletions in the CSV, and make by hand those that hold.';
  if (rows.every(({ verdict }) => verdict === 'KEEP')) return 'nothing; no test here can go.';
  return 'no test can go yet. The PARTIAL and WRITE_NEW rows of the CSV name the lower tests to extend or write.';
}

export function renderPrune(report: PruneReport, view: View): string {
  const { rows, folder, lacked, warnings, unanalysed } = report;
  const paint = palette(view.color);
  const title = folder
    ? `${plural(rows.length, 'browser test')} in ${folder}`
    : `Verified ${plural(rows.length, 'row')}`;
  const [headings = '', ...counts] = columns([COUNT_HEADINGS, ...countCells(rows)], 1);
  return page([
    ...sampleBlocks(report, view),
    [paint.bold(escapeControls(title)), `  ${paint.dim(headings)}`, ...counts.map((line) => `  ${line}`)],
    downgrades(report, view),
    unanalysedFiles(unanalysed, view),
    lacked.flatMap((text) => hang(`${paint.medium('lacked:')} `, 8, escapeControls(text), view.width)),
    cut(warningLines(warnings, view), MAX_LISTED, view),
    written(report),
    hang(`${paint.help('Next:')} `, 6, nextStep(report), view.width),
  ]);
}

import type { RunReport, SuiteReport } from '../../model/run-report.js';
import { escapeControls } from '../terminal/escape.js';
import { warningLines } from '../terminal/gaps.js';
import { palette } from '../terminal/palette.js';
import { columns, page } from '../terminal/text.js';
import type { View } from '../view.js';
import * as words from './words.js';

function failureBlocks(suite: SuiteReport, { color, verbose }: View): string[][] {
  const { bad, bold, frame } = palette(color);
  const { shown, rest } = words.shownFailures(suite, verbose);
  const blocks = shown.map((failure) => [
    `${bad(failure.kind === 'test' ? 'failed' : 'error')}[${escapeControls(suite.suiteName)}]: ${bold(escapeControls(failure.name))}`,
    ...(failure.file === null ? [] : [`  ${frame('-->')} ${escapeControls(words.placeText(failure))}`]),
    ...words.messageLines(failure.message, verbose).map((line) => `  ${escapeControls(line)}`.trimEnd()),
  ]);
  return [...blocks, rest];
}

function flakyLines({ suiteName, flaky }: SuiteReport, { color }: View): string[] {
  const { medium, frame } = palette(color);
  return flaky.flatMap((test) => [
    `${medium('flaky')}[${escapeControls(suiteName)}]: ${escapeControls(words.flakyText(test))}`,
    ...(test.file === null ? [] : [`  ${frame('-->')} ${escapeControls(words.placeText(test))}`]),
  ]);
}

function suiteTable(suites: SuiteReport[], { color }: View): string[] {
  const { good, bad } = palette(color);
  const rows = suites.map((suite) => [
    words.statusWord(suite),
    escapeControls(suite.suiteName),
    suite.total > 0 ? words.countsText(suite) : '',
    suite.runs > 0 ? words.secondsText(suite.duration) + (suite.runs > 1 ? ` for ${suite.runs} runs` : '') : '',
    suite.coverage ? `${suite.coverage.percentage}% of lines` : '',
  ]);
  return columns(rows).map((line, index) => {
    const word = rows[index]![0]!;
    return (suites[index]!.status === 'passed' ? good : bad)(word) + line.slice(word.length);
  });
}

function commandBlock({ suiteName, directory, command }: SuiteReport, { color }: View): string[] {
  if (command === null) return [];
  const heading = `${palette(color).bold(escapeControls(suiteName))}, in ${escapeControls(directory || '.')}`;
  return [heading, `  ${escapeControls(words.commandText(command))}`];
}

export function renderRun(report: RunReport, view: View): string {
  const { good, bad } = palette(view.color);
  const { suites, dryRun, status } = report;
  return page([
    ...(dryRun || view.verbose ? suites.map((suite) => commandBlock(suite, view)) : []),
    ...suites.flatMap((suite) => failureBlocks(suite, view)),
    suites.flatMap((suite) => flakyLines(suite, view)),
    words
      .selectionLines(report.selection, view.verbose)
      .map((line, index) => (index > 0 ? '  ' : '') + escapeControls(line)),
    warningLines(words.warningsOf(report), view),
    dryRun ? [] : suiteTable(suites, view),
    [...words.closingLines(report).map(escapeControls), (status === 'passed' ? good : bad)(words.verdictText(report))],
  ]);
}

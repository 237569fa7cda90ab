import type { RunReport, SuiteReport } from '../../model/run-report.js';
import { bullets, code, codeBlock, prose, stack, table, text } from '../markdown/syntax.js';
import { digits, page } from '../terminal/text.js';
import type { View } from '../view.js';
import * as words from './words.js';

function suiteTable(suites: SuiteReport[]): string[] {
  if (suites.length === 0) return [];
  const hasCoverage = suites.some(({ coverage }) => coverage !== null);
  const rows = suites.map((suite) => [
    code(suite.suiteName),
    words.statusWord(suite),
    ...[suite.passed, suite.failed, suite.skipped].map(digits),
    words.secondsText(suite.duration),
    ...(hasCoverage ? [suite.coverage ? `${suite.coverage.percentage}%` : ''] : []),
  ]);
  return table(['Suite', 'Status', 'Passed', 'Failed', 'Skipped', 'Time', ...(hasCoverage ? ['Lines'] : [])], rows, 2);
}

function withPlace(line: string, place: Parameters<typeof words.placeText>[0]): string {
  return place.file === null ? line : `${line} (${code(words.placeText(place))})`;
}

function suiteSection(suite: SuiteReport, dryRun: boolean, verbose: boolean): string[] {
  const { shown, rest } = words.shownFailures(suite, verbose);
  const body = stack(
    dryRun && suite.command ? codeBlock([words.commandText(suite.command)], 'sh') : [],
    ...shown.map((failure) =>
      stack([withPlace(`### ${text(failure.name)}`, failure)], codeBlock(words.messageLines(failure.message, verbose))),
    ),
    rest,
    bullets(suite.flaky.map((test) => withPlace(`Flaky: ${prose(words.flakyText(test))}`, test))),
  );
  return body.length > 0 ? stack([`## ${text(suite.suiteName)}`], body) : [];
}

export function renderRunMarkdown(report: RunReport, { verbose }: View): string {
  const warnings = words.warningsOf(report);
  const [selected, ...reasons] = words.selectionLines(report.selection, verbose).map(prose);
  return page([
    ['# Test run'],
    [`**${words.verdictText(report)}**`],
    suiteTable(report.suites),
    words.closingLines(report).map(text),
    selected ? stack(['## Selection'], [selected], bullets(reasons)) : [],
    ...report.suites.map((suite) => suiteSection(suite, report.dryRun, verbose)),
    warnings.length > 0 ? stack(['## Warnings'], bullets(warnings.map(prose))) : [],
  ]);
}

import type { ResultsReport } from '../../model/results-report.js';
import type { RunFault, TestResult } from '../../model/results.js';
import type { View } from '../view.js';
import { escapeControls } from './escape.js';
import { palette } from './palette.js';
import { digits, page, plural } from './text.js';

const MAX_LISTED = 20;
const MAX_MESSAGE_LINES = 4;

function entryLines(entry: TestResult | RunFault, view: View): string[] {
  const title = 'suite' in entry ? [...entry.suite, entry.name].join(' > ') : entry.name;
  const place = entry.file === null ? '' : `  ${[entry.file, entry.line].filter((part) => part !== null).join(':')}`;
  const said = (entry.message ?? '').split('\n').filter((line) => line.trim() !== '');
  return [
    `  ${escapeControls(title)}${palette(view.color).dim(escapeControls(place))}`,
    ...(view.verbose ? said : said.slice(0, MAX_MESSAGE_LINES)).map(
      (line) => `    ${escapeControls(line.replaceAll('\t', '  '))}`,
    ),
  ];
}

function section(title: string, entries: (TestResult | RunFault)[], view: View): string[] {
  if (entries.length === 0) return [];
  const shown = view.verbose ? entries : entries.slice(0, MAX_LISTED);
  const cut = entries.length - shown.length;
  return [
    palette(view.color).bold(title),
    ...shown.flatMap((entry) => entryLines(entry, view)),
    ...(cut > 0 ? [`  and ${digits(cut)} more (add --verbose to see them)`] : []),
  ];
}

export function renderResults({ reports, totals, tests, faults }: ResultsReport, view: View): string {
  const { good, bad } = palette(view.color);
  const failed = tests.filter(({ status }) => status === 'failed');
  const flaky = tests.filter((test) => test.flaky);
  const counts = (['passed', 'failed', 'skipped'] as const).map((status) => `${digits(totals[status])} ${status}`);
  if (faults.length > 0) counts.push(`${plural(faults.length, 'fault')} outside the tests`);
  const summary = `${plural(totals.total, 'test')} in ${plural(reports.length, 'result file')}: ${counts.join(', ')}`;
  return page([
    section('Failed', failed, view),
    section('Failed outside the tests', faults, view),
    section('Flaky: passed on a rerun', flaky, view),
    [(failed.length + faults.length > 0 ? bad : good)(summary)],
  ]);
}

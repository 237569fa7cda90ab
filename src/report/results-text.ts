/** The wording of an audit's results and of flaky tests, for every format. */
import type { AuditResults } from '../model/reports.js';
import type { FlakyTest } from '../model/results.js';
import { digits, plural } from './terminal/text.js';

export function resultsLine({ source, runs, totals, joined }: AuditResults): string {
  const outcomes = (['passed', 'failed', 'skipped'] as const).map((status) => `${digits(totals[status])} ${status}`);
  if (source) return `${plural(totals.total, 'test')} in the record, as each last ran: ${outcomes.join(', ')}.`;
  return `${plural(totals.total, 'result')} from ${plural(runs, 'run')}: ${outcomes.join(', ')}; ${digits(joined)} joined to a test in the source.`;
}

export function placeOf({ file, line }: Pick<FlakyTest, 'file' | 'line'>): string {
  if (file === null) return 'not found in the source';
  return line === null ? file : `${file}:${line}`;
}

export function causeText({ kind, what, line }: FlakyTest['causes'][number]): string {
  return `${kind}: ${what}, line ${line}`;
}

/** Those that have rows, as plain text. */
export function resultTables({ slowest, flaky }: AuditResults): { title: string; heads: string[]; rows: string[][] }[] {
  return [
    {
      title: 'Slowest tests',
      heads: ['Test', 'Place', 'Seconds'],
      rows: slowest.map((test) => [test.name, placeOf(test), test.duration.toFixed(3)]),
    },
    {
      title: 'Flaky tests',
      heads: ['Test', 'Place', 'Possible causes', 'Failed'],
      rows: flaky.map((test) => [
        test.name,
        placeOf(test),
        test.causes.map(causeText).join('; '),
        `${test.failures} of ${test.runs}`,
      ]),
    },
  ].filter(({ rows }) => rows.length > 0);
}

import type { AuditResults, FlakyReport } from '../../model/reports.js';
import type { FlakyTest } from '../../model/results.js';
import { causeText, placeOf, resultsLine } from '../results-text.js';
import type { View } from '../view.js';
import { escapeControls } from './escape.js';
import { palette } from './palette.js';
import { columns, page, plural, wrap } from './text.js';

function testBlock(
  title: string,
  tests: readonly (FlakyReport['broken'][number] & Partial<FlakyTest>)[],
  view: View,
): string[] {
  if (tests.length === 0) return [];
  const paint = palette(view.color);
  const rows = tests.flatMap((test) => [
    `  ${escapeControls(test.name)}  ${paint.bad(`failed ${test.failures} of ${test.runs}`)}`,
    `    ${paint.dim(escapeControls(placeOf(test)))}`,
    ...(test.causes ?? []).map((cause) => `    ${escapeControls(causeText(cause))}`),
  ]);
  return [paint.bold(title), ...rows];
}

export function renderFlaky({ source, runs, tests, broken, warnings }: FlakyReport, view: View): string {
  const andBroken = broken.length > 0 ? ` and ${plural(broken.length, 'broken test')}` : '';
  return page([
    testBlock('Flaky: both passed and failed', tests, view),
    testBlock('Broken: never passed', broken, view),
    warnings.map((warning) => `${palette(view.color).medium('warning:')} ${escapeControls(warning)}`),
    source ? ['From the record: the runs of each test since its code last changed.'] : [],
    [`${plural(tests.length, 'flaky test')}${andBroken} in ${plural(runs, 'run')}.`],
  ]);
}

/** The part of an audit that comes from supplied results, or the record. */
export function resultBlocks(results: AuditResults | undefined, view: View): string[][] {
  if (!results) return [];
  const { bold } = palette(view.color);
  const slowest = results.slowest.map((test) => [
    `${test.duration.toFixed(3)} s`,
    escapeControls(`${test.name} (${placeOf(test)})`),
  ]);
  const indented = (lines: string[]): string[] => lines.map((line) => `  ${line}`);
  return [
    [bold('Results'), ...indented(wrap(resultsLine(results), view.width - 2))],
    slowest.length > 0 ? [bold('Slowest tests'), ...indented(columns(slowest))] : [],
    testBlock('Flaky tests', results.flaky, view),
  ];
}

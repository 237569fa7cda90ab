/** The pyramid and the coverage, as parts of an audit. */
import type { Pyramid } from '../../model/assessment.js';
import type { AuditCoverage } from '../../model/coverage.js';
import { firstOf } from '../audit-text.js';
import { coverageLists, coverageRemarks, coverageRows, PYRAMID_COLUMNS, pyramidRows } from '../measure-text.js';
import type { View } from '../view.js';
import { escapeControls } from './escape.js';
import { palette } from './palette.js';
import { columns, hang } from './text.js';

const MOST_REPORTS = 3;

export function pyramidTable(pyramid: Pyramid, view: View): string[] {
  const paint = palette(view.color);
  const [header, ...rows] = columns([PYRAMID_COLUMNS, ...pyramidRows(pyramid)], 1).map((row) => `  ${row}`);
  const title = hang(`${paint.bold('Pyramid')} `, 8, `(${pyramid.verdict}) ${pyramid.meaning}`, view.width);
  return [...title, paint.dim(header!), ...rows];
}

export function coverageSummary(coverage: AuditCoverage, view: View): string[] {
  const paint = palette(view.color);
  const { first, rest } = firstOf(coverage.reports, view.verbose ? Infinity : MOST_REPORTS);
  const sources = escapeControls([...first.map(({ file }) => file), ...rest].join(', '));
  const lists = coverageLists(coverage, view.verbose).flatMap((list) => [
    `  ${paint.bold(list.title)}`,
    ...list.files.map(({ file, detail }) => `    ${escapeControls(file)}${detail && `  ${paint.dim(detail)}`}`),
    ...list.rest.map((text) => `    ${text}`),
  ]);
  return [
    ...hang(`${paint.bold('Coverage')} `, 9, `(from ${sources})`, view.width),
    ...columns(coverageRows(coverage), 1).map((row) => `  ${row}`),
    ...hang('  ', 2, escapeControls(coverageRemarks(coverage).join(' ')), view.width),
    ...lists,
  ];
}

/** The parts of an audit in Markdown, other than its findings. A part with nothing to say has no lines. */
import type { FindingsReport } from '../../model/mock-report.js';
import type { AuditReport } from '../../model/reports.js';
import {
  checkOutcome,
  firstOf,
  leftOutFilesText,
  foundFacts,
  othersLike,
  quietChecks,
  ratingWord,
} from '../audit-text.js';
import type { Gaps } from '../selection.js';
import { coverageLists, coverageRemarks, coverageRows, PYRAMID_COLUMNS, pyramidRows } from '../measure-text.js';
import { plural } from '../terminal/text.js';
import { place } from './findings.js';
import { bullets, code, details, prose, stack, table, text } from './syntax.js';

const MOST_REMARKS = 10;

function titled(title: string, lines: string[]): string[] {
  return lines.length > 0 ? stack([`### ${title}`], lines) : [];
}

function textRows(rows: string[][]): string[][] {
  return rows.map((cells) => cells.map(text));
}

export function found(report: FindingsReport): string[] {
  return bullets(foundFacts(report).map(([label, fact]) => `**${label}:** ${text(fact)}`));
}

export function worstThings({ assessment }: AuditReport): string[] {
  const lines = assessment.headlines.flatMap((one, index) => [
    `${index + 1}. ${one.loss ? `**${text(one.loss)}**: ${one.severity}` : `**${one.severity}**`} ${code(one.rule)}, ${place(one)}${othersLike(one)}: ${prose(one.message)}<br>`,
    `   ${prose(one.consequence)}`,
  ]);
  return titled('Worst things', lines);
}

export function ratings({ assessment }: AuditReport): string[] {
  const rows = assessment.ratings.map((one) => [
    one.area,
    one.rating === 'weak' ? '**weak**' : ratingWord(one),
    text(one.reason),
  ]);
  return titled('Ratings', table(['area', 'rating', 'based on'], rows));
}

export function pyramid(report: AuditReport): string[] {
  if (!report.pyramid) return [];
  const rows = table(PYRAMID_COLUMNS, textRows(pyramidRows(report.pyramid)), 1);
  return details(`Pyramid: ${report.pyramid.verdict}`, stack([prose(report.pyramid.meaning)], rows));
}

export function coverage(report: AuditReport, verbose: boolean): string[] {
  if (!report.coverage) return [];
  const rows = coverageRows(report.coverage);
  const sources = firstOf(report.coverage.reports, verbose ? Infinity : MOST_REMARKS);
  const lists = coverageLists(report.coverage, verbose).map(({ title, files, rest }) =>
    details(
      title,
      bullets([...files.map(({ file, detail }) => code(file) + (detail && `: ${text(detail)}`)), ...rest]),
    ),
  );
  const from = `From ${[...sources.first.map(({ file }) => code(file)), ...sources.rest].join(', ')}.`;
  return stack(
    ['### Coverage'],
    rows.length > 0 ? table(['measure', 'covered', 'count'], textRows(rows), 1) : [],
    [[from, ...coverageRemarks(report.coverage).map(text)].join(' ')],
    ...lists,
  );
}

export function checks(report: FindingsReport): string[] {
  const failed = report.checks.filter(({ status }) => status === 'failed');
  const rows = [
    ...failed.map((check) => [code(check.rule), checkOutcome(check)]),
    ...quietChecks(report.checks).map(({ label, rules }) => [rules.map(code).join(', '), label]),
  ];
  const passed = report.checks.filter(({ status }) => status === 'passed');
  return details(`Checks: ${failed.length} with findings, ${passed.length} passed`, table(['check', 'result'], rows));
}

export function quickWins({ assessment }: AuditReport): string[] {
  const items = assessment.quickWins.map(
    (win) => `${place(win)}, ${plural(win.count, `${code(win.rule)} finding`)}: ${prose(win.fix)}`,
  );
  return titled('Quick wins', bullets(items));
}

export function remarks({ unanalysed, leftOut = [], warnings, notes = [] }: Gaps, verbose: boolean): string[] {
  const kinds = [
    unanalysed.map(({ file, reason }) => `**Not analysed:** ${code(file)}: ${prose(reason)}`),
    warnings.map((warning) => `**Warning:** ${prose(warning)}`),
    leftOut.length > 0 ? [`${leftOutFilesText(leftOut)}${verbose ? `: ${leftOut.map(code).join(', ')}` : ''}.`] : [],
    notes.map(prose),
  ];
  const items = kinds.flatMap((own) => {
    const { first, rest } = firstOf(own, verbose ? Infinity : MOST_REMARKS);
    return [...first, ...rest];
  });
  return titled('Notes', bullets(items));
}

/** The tools that give an audit's findings. */
import { z } from 'zod';
import { audit, type FindingOptions } from '../../commands/audit/index.js';
import { rules } from '../../commands/rules/index.js';
import { mocks } from '../../commands/mocks/index.js';
import { CONFIDENCES, type Finding, isAsSevereAs, isAsSureAs, SEVERITIES } from '../../model/findings.js';
import type { FindingsReport } from '../../model/mock-report.js';
import { pathsIn, type Place, refOf, RESULTS, SCOPE, scopeIn, word, words } from '../inputs.js';
import { countBy, COUNTS, pagedTool } from '../tool.js';

export const INPUTS = z.object({
  ...SCOPE,
  changed: z.boolean().optional().describe('Only files changed since base, uncommitted ones included.'),
  base: word.optional().describe('The git ref for changed. Default: HEAD~1. HEAD gives uncommitted work only.'),
  minConfidence: z.enum(CONFIDENCES).optional().describe('Default: medium. low means "could not tell".'),
});

export const FILTERS = z.object({
  rule: word.optional().describe('Filter: a rule id or alias.'),
  minSeverity: z.enum(SEVERITIES).optional().describe('Filter: this severity or worse.'),
  baselined: z.boolean().optional().describe('Filter: false for new findings only, true for known ones only.'),
});

export const SUMMARY = z.object({
  gate: z.object({ passed: z.boolean(), failOn: z.string(), minConfidence: z.string() }),
  files: z.number(),
  tests: z.number(),
  textOnlyFiles: z.number().describe('Files in a language that is only searched as text.'),
  changedSince: z.string().nullable(),
  bySeverity: COUNTS,
  byRule: COUNTS,
  leftOut: z.object({ lowConfidence: z.number(), baselined: z.number(), suppressed: z.number() }),
  proofs: z.object({ proved: z.number(), refuted: z.number() }).optional(),
});

export const FINDING = z.object({
  rule: z.string(),
  severity: z.enum(SEVERITIES),
  confidence: z.enum(CONFIDENCES),
  file: z.string(),
  line: z.number(),
  test: z.string().nullable(),
  message: z.string(),
  fix: z.string(),
  baselined: z.boolean().describe('It is old debt: it counts for ratings and readiness, and not for the gate.'),
  proved: z
    .object({ functions: z.array(z.string()) })
    .optional()
    .describe('Its test passed with these emptied.'),
});
type Row = Omit<z.infer<typeof FINDING>, 'baselined'> & { baselined?: boolean };

function optionsOf(inputs: z.infer<typeof INPUTS>, place: Place): FindingOptions {
  const { changed, base, minConfidence } = inputs;
  return { ...scopeIn(place, inputs), changed, base: refOf('base', base), minConfidence };
}

function shownOf<Found extends Finding>(
  report: FindingsReport & { findings: Found[] },
): { summary: z.infer<typeof SUMMARY>; items: Found[] } {
  const { gate, summary, changedSince, baseline } = report;
  const findings: Found[] = report.findings;
  const sure = findings.filter(({ confidence }) => isAsSureAs(confidence, gate.minConfidence));
  const fresh = sure.filter(({ baselined }) => !baselined);
  const items = [...fresh, ...sure.filter(({ baselined }) => baselined)];
  const counts = { bySeverity: summary.findings, byRule: countBy(fresh, ({ rule }) => rule) };
  const leftOut = { lowConfidence: summary.hidden, baselined: baseline?.known ?? 0, suppressed: summary.suppressed };
  return { summary: { ...summary, gate, changedSince, ...counts, leftOut }, items };
}

export function filter({ rule, minSeverity = 'info', baselined }: z.infer<typeof FILTERS>): (row: Row) => boolean {
  const id = rule && rules(rule).rules[0]!.id;
  return (row) =>
    (!id || row.rule === id) &&
    isAsSevereAs(row.severity, minSeverity) &&
    (baselined ?? row.baselined) === row.baselined;
}

export function line(row: Row): string {
  const test = row.test === null ? '' : ` in "${row.test}"`;
  return `${row.file}:${row.line} ${row.rule} (${row.severity}, ${row.confidence} confidence${row.proved ? ', proved' : ''}${row.baselined ? ', in the baseline' : ''})${test}: ${row.message} Fix: ${row.fix}`;
}

export const auditTool = pagedTool({
  name: 'audit',
  description:
    'Find what is wrong with the tests, worst first: tests that cannot fail, focused or skipped tests, sleeps, misused mocks, coverage gaps. Runs no test.',
  inputs: {
    ...INPUTS.shape,
    coverageFiles: words('Coverage reports to read in place of those that are found.'),
    results: RESULTS,
  },
  filters: FILTERS.shape,
  summary: SUMMARY.extend({
    readiness: z.object({ status: z.string(), reason: z.string() }),
    ratings: z.record(z.string(), z.string()),
    coverage: z.object({ covered: z.number(), total: z.number() }).nullable(),
  }),
  item: FINDING,
  async work(inputs, place) {
    const reports = { coverageFiles: pathsIn(place, inputs.coverageFiles), results: pathsIn(place, inputs.results) };
    const options = { ...optionsOf(inputs, place), ...reports };
    const report = await audit(options);
    const { summary, items } = shownOf(report);
    const { readiness } = report.assessment;
    const ratings = Object.fromEntries(report.assessment.ratings.map(({ area, rating }) => [area, rating]));
    const coverage = report.coverage?.overall ?? null;
    return { ...report, summary: { ...summary, readiness, ratings, coverage }, items };
  },
  filter,
  line,
});

export const mocksTool = pagedTool({
  name: 'mocks',
  description: 'Find the tests that test only their own mocks, each with what its check really sees. Runs no test.',
  inputs: INPUTS.shape,
  filters: FILTERS.shape,
  summary: SUMMARY.extend({
    effectiveness: z.number().nullable().describe('The percentage of verification lines that no finding affects.'),
    byPriority: COUNTS,
    filesToRewrite: z.number(),
  }),
  item: FINDING.extend({ priority: z.string(), sees: z.string() }),
  async work(inputs, place) {
    const report = await mocks(optionsOf(inputs, place));
    const { summary, items } = shownOf(report);
    const { effectiveness, priorities: byPriority, rewrite } = report;
    return {
      ...report,
      summary: { ...summary, effectiveness, byPriority, filesToRewrite: rewrite.length },
      items: items.map((found) => ({ ...found, priority: found.mock.priority, sees: found.mock.chain.sees })),
    };
  },
  filter,
  line: (row) => `${row.priority} ${line(row)} Sees: ${row.sees}`,
});

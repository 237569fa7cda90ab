import { groupBy } from '../../model/group.js';
import { TIERS, type PlanCheck, type SmokeReport, type Tier } from '../../model/smoke.js';
import { firstOf } from '../audit-text.js';
import { reachColumn, TIER_RUNS } from '../smoke/tables.js';
import type { View } from '../view.js';
import { escapeControls } from './escape.js';
import { gapBlocks, noTests } from './gaps.js';
import { palette } from './palette.js';
import { columns, digits, hang, page, plural } from './text.js';

const MOST_FILES = 15;
const MOST_CONCERNS = 5;
const TIMING: Record<SmokeReport['timing'], string> = {
  estimated: 'Times are estimated from the code. Pass --results to use measured ones.',
  measured: 'Times are measured, from the results given.',
  mixed: 'Times are measured where the results cover a file, and estimated (~) elsewhere.',
};

const RECORDED_TIMING: typeof TIMING = {
  estimated: 'Times are estimated (~), since the record covers no file whole.',
  measured: 'Times are measured, from the record.',
  mixed: 'Times are measured where the record covers a file, and estimated (~) elsewhere.',
};

function duration(seconds: number): string {
  if (seconds >= 120) return `${Number((seconds / 60).toFixed(1))} min`;
  return `${Number(seconds.toFixed(seconds < 1 ? 3 : 1))} s`;
}

function indented(lines: string[], by = 2): string[] {
  return lines.map((line) => ' '.repeat(by) + line);
}

function tierTable(tier: Tier, { files }: SmokeReport, view: View): string[] {
  const paint = palette(view.color);
  const members = files.filter((file) => file.tier === tier).toSorted((a, b) => b.score - a.score);
  const title = `${paint.bold(`${tier}: ${TIER_RUNS[tier]}`)} (${plural(members.length, 'file')})`;
  if (members.length === 0) return [title];
  const { first, rest } = firstOf(members, view.verbose ? Infinity : MOST_FILES);
  const [head, ...rows] = columns([
    ['score', 'tests', 'time', 'platform', 'file'],
    ...first.map((file) => [
      file.score.toFixed(2),
      digits(file.methods),
      `${file.timing === 'estimated' ? '~' : ''}${duration(file.seconds)}`,
      file.platform,
      escapeControls(file.file),
    ]),
  ]);
  const lines = first.flatMap(({ rationale }, index) => [
    rows[index]!,
    ...hang(' '.repeat(7), 7, escapeControls(rationale), view.width - 2).map(paint.dim),
  ]);
  return [title, ...indented([paint.dim(head!), ...lines, ...rest])];
}

function summaryBlocks(report: SmokeReport, view: View): string[][] {
  const { tiers, flows, platforms, timing, timedBy } = report;
  const reach = reachColumn(report, 'reach');
  const { bold } = palette(view.color);
  const rows = tiers.map((row, index) => [
    row.platform,
    row.tier,
    digits(row.files),
    digits(row.methods),
    duration(row.seconds),
    duration(row.runSeconds),
    row.budgetSeconds === null ? 'none' : duration(row.budgetSeconds),
    ...reach.cells[index]!,
  ]);
  const table = columns(
    [['platform', 'tier', 'files', 'tests', 'time', 'whole run', 'budget', ...reach.head], ...rows],
    2,
  );
  const flowRows = flows.map((row) => [
    escapeControls(row.flow),
    ...platforms.map((platform) => row.tiers[platform] ?? '-'),
  ]);
  return [
    [bold('Summary'), ...indented([...table, (timedBy ? RECORDED_TIMING : TIMING)[timing]])],
    flows.length > 0 ? [bold('Core flows'), ...indented(columns([['flow', ...platforms], ...flowRows]))] : [],
  ];
}

function checkLines({ title, status, concerns }: PlanCheck, view: View): string[] {
  const paint = palette(view.color);
  const label = {
    passed: paint.good('passed '),
    failed: paint.bad('failed '),
    unknown: paint.medium('unknown'),
    'not-applicable': paint.dim('n/a    '),
  }[status];
  const { first, rest } = firstOf(concerns, view.verbose ? Infinity : status === 'failed' ? MOST_FILES : MOST_CONCERNS);
  const lines = first.map(({ file, detail }) => escapeControls(file === null ? detail : `${file}: ${detail}`));
  return [`  ${label}  ${title}`, ...indented([...lines, ...rest], 11)];
}

function riskBlock({ files }: SmokeReport, view: View): string[] {
  const paint = palette(view.color);
  // One line of a set-up or a helper is one thing to fix, however many tests run it.
  const risks = files.flatMap(({ file, tier, risks: own }) =>
    [...groupBy(own, ({ line, what }) => `${line} ${what}`).values()].map((same) => ({
      ...same[0]!,
      test: same.length > 1 ? plural(same.length, 'test') : same[0]!.test,
      file,
      tier,
    })),
  );
  const ranked = TIERS.flatMap((tier) => risks.filter((risk) => risk.tier === tier));
  const seenFirst = [
    ...ranked.filter(({ kind }) => kind === 'flaky'),
    ...ranked.filter(({ kind }) => kind !== 'flaky'),
  ];
  const { first, rest } = firstOf(seenFirst, view.verbose ? Infinity : MOST_FILES);
  const lines = first.flatMap(({ tier, file, line, test, what, fix }) => [
    escapeControls(`${tier}  ${file}:${line}  ${test}`),
    `    ${escapeControls(what)}`,
    ...hang(`    ${paint.help('fix:')} `, 9, escapeControls(fix), view.width - 2),
  ]);
  return [
    `${paint.bold('Flaky risks')} (${risks.length > 0 ? digits(risks.length) : 'none seen'})`,
    ...indented([...lines, ...rest]),
  ];
}

function closing({ written, passed, checks }: SmokeReport, view: View): string[] {
  const paint = palette(view.color);
  const paths = written.map(escapeControls);
  if (paths.length > 1) return [paint.bold('Written'), ...indented(paths)];
  if (paths.length === 1) return [`Saved ${paths[0]}. Review it, then run \`testworth smoke --generate\`.`];
  const statusOf = (id: string): string | undefined => checks.find((check) => check.id === id)?.status;
  if (statusOf('all-planned') === 'failed')
    return [
      `${paint.bad('Failed:')} some test files are in no tier. Do what the check says of each, and commit the folder.`,
    ];
  if (!passed)
    return [`${paint.bad('Failed:')} the generated files do not run the plan. Do what the check says of each.`];
  if (statusOf('generated') === 'unknown')
    return [`${paint.medium('Unknown:')} every test file is in a tier, but the generated files may not run the plan.`];
  return [`${paint.good('Passed:')} every test file is in a tier.`];
}

export function renderSmoke(report: SmokeReport, view: View): string {
  if (report.files.length === 0) return page([noTests(view), ...gapBlocks(report, view)]);
  return page([
    ...TIERS.map((tier) => tierTable(tier, report, view)),
    riskBlock(report, view),
    ...summaryBlocks(report, view),
    [palette(view.color).bold('Checks'), ...report.checks.flatMap((check) => checkLines(check, view))],
    ...gapBlocks(report, view),
    closing(report, view),
  ]);
}

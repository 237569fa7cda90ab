import { CRITERIA, TIERS } from '../../model/smoke.js';
import type { PlanCheck, PlannedFile, Platform, SmokeReport } from '../../model/smoke.js';
import { bullets, code, details, prose, stack, table, text } from '../markdown/syntax.js';
import { page, plural } from '../terminal/text.js';
import {
  CHECK_OUTCOMES,
  CRITERION_NAMES,
  filesOn,
  flowTable,
  NONE_SEEN,
  PLATFORM_NAMES,
  riskTable,
  roundedSeconds,
  TIER_RUNS,
  tierTable,
  timingNote,
} from './tables.js';
import type { Table } from './tables.js';

/** How a column's cells are written, where they are not plain text. */
const MARKUP: Record<string, (raw: string) => string> = { File: code, Test: code, Cause: prose, Fix: prose };

function section(heading: string, ...blocks: string[][]): string[] {
  return blocks.some((lines) => lines.length > 0) ? stack([heading], ...blocks) : [];
}

function tableOf({ header, rows }: Table, firstNumber?: string): string[] {
  if (rows.length === 0) return [];
  const cells = rows.map((row) => row.map((value, index) => (MARKUP[header[index]!] ?? text)(String(value))));
  return table(header, cells, firstNumber ? header.indexOf(firstNumber) : header.length);
}

function summary(report: SmokeReport): string[] {
  if (report.files.length === 0) return ['No test files were found.'];
  const tests = report.files.reduce((sum, file) => sum + file.methods, 0);
  return stack(
    [`${plural(tests, 'test')} in ${plural(report.files.length, 'file')}. ${prose(timingNote(report))}`],
    tableOf(tierTable(report), 'Files'),
    ['A run of T1 or T2 includes the tiers before it. The budget, in seconds, limits that run.'],
  );
}

function checkLines({ title, status, concerns }: PlanCheck): string[] {
  const items = concerns.map(({ file, detail }) => (file === null ? '' : `${code(file)}: `) + prose(detail));
  return [`- **${CHECK_OUTCOMES[status]}:** ${prose(title)}`, ...bullets(items).map((item) => `  ${item}`)];
}

function fileTable(files: PlannedFile[]): string[] {
  const rows = files.map((file) => [
    code(file.file) + (file.pinned ? ' (pinned)' : ''),
    prose(file.rationale),
    file.currentPlan === null ? NONE_SEEN : code(file.currentPlan),
    file.type,
    String(file.methods),
    `${file.timing === 'estimated' ? '≈' : ''}${roundedSeconds(file.seconds)}`,
    file.score.toFixed(2),
  ]);
  return table(['File', 'Rationale', 'Runs today in', 'Type', 'Tests', 'Seconds', 'Score'], rows, 4);
}

function evidence(files: PlannedFile[]): string[] {
  const rows = files.map((file) => [
    code(file.file),
    ...CRITERIA.map((criterion) => `**${file.scores[criterion]}** ${prose(file.evidence[criterion])}`),
  ]);
  return details('Scores and evidence', table(['File', ...CRITERIA.map((key) => CRITERION_NAMES[key])], rows));
}

function tierSections(report: SmokeReport, platform: Platform, withEvidence: boolean): string[] {
  const all = filesOn(report, platform);
  const sections = TIERS.map((tier) => {
    const files = all.filter((file) => file.tier === tier);
    const body = files.length > 0 ? [fileTable(files), withEvidence ? evidence(files) : []] : [['No files.']];
    return section(`## ${PLATFORM_NAMES[platform]} ${tier}: ${TIER_RUNS[tier]}`, ...body);
  });
  return stack(...sections);
}

function risks(report: SmokeReport): string[] {
  const lines = tableOf(riskTable(report));
  return section('## Flaky risks', lines.length > 0 ? lines : ['None were seen.']);
}

function remarks({ unanalysed, warnings, notes }: SmokeReport): string[] {
  return bullets([
    ...unanalysed.map(({ file, reason }) => `**Not analysed:** ${code(file)}: ${prose(reason)}`),
    ...warnings.map((warning) => `**Warning:** ${prose(warning)}`),
    ...notes.map(prose),
  ]);
}

export function overallMarkdown(report: SmokeReport, withEvidence: boolean): string {
  return page([
    ['# Smoke plan'],
    summary(report),
    section('## Checks', report.checks.flatMap(checkLines)),
    section('## Core flows', tableOf(flowTable(report))),
    ...report.platforms.map((platform) => tierSections(report, platform, withEvidence)),
    risks(report),
    section('## Notes', remarks(report)),
  ]);
}

/** The checks are left to the overall report, since they pass or fail for the plan as a whole. */
export function platformMarkdown(report: SmokeReport, platform: Platform): string {
  const files = filesOn(report, platform);
  const timings = new Set(files.map((file) => file.timing));
  const own: SmokeReport = {
    ...report,
    platforms: [platform],
    timing: timings.size > 1 ? 'mixed' : (files[0]?.timing ?? report.timing),
    files,
    tiers: report.tiers.filter((tier) => tier.platform === platform),
  };
  return page([
    [`# Smoke plan: ${PLATFORM_NAMES[platform]}`],
    summary(own),
    section('## Core flows', tableOf(flowTable(own))),
    tierSections(own, platform, true),
    risks(own),
  ]);
}

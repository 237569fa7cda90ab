/** The plan as tables of plain values, which the Markdown reports and the workbook both show. */
import { CRITERIA, TIERS } from '../../model/smoke.js';
import type { Criterion, PlanCheck, PlannedFile, Platform, SmokeReport, Tier } from '../../model/smoke.js';
import { compareText, percentText } from '../../model/words.js';

export type Value = string | number;

export interface Table {
  header: string[];
  rows: Value[][];
}

export const PLATFORM_NAMES: Record<Platform, string> = {
  ios: 'iOS',
  android: 'Android',
  jvm: 'JVM',
  node: 'Node',
  python: 'Python',
  go: 'Go',
};

export const CRITERION_NAMES: Record<Criterion, string> = {
  criticality: 'Criticality',
  speed: 'Speed',
  stability: 'Stability',
  independence: 'Independence',
  coverageValue: 'Coverage value',
};

export const TIER_RUNS: Record<Tier, string> = {
  T0: 'every pull request',
  T1: 'daily',
  T2: 'before a release',
  T3: 'on demand',
};

const TIMING_NOTES: Record<SmokeReport['timing'], string> = {
  estimated: 'Durations are estimated from the source. Pass `--results` to use measured ones.',
  measured: 'Durations are measured.',
  mixed: 'Durations are measured where results were given, and estimated elsewhere.',
};

export function timingNote({ timing, timedBy }: SmokeReport): string {
  if (!timedBy || timing === 'estimated') return TIMING_NOTES[timing];
  return `Durations are measured, from the record${timing === 'mixed' ? ' where it has them, and estimated elsewhere' : ''}.`;
}

/** A last column for the tiers: its head, and a cell for each. It has no cells where no reach is known. */
export function reachColumn({ tiers }: SmokeReport, head: string): { head: string[]; cells: string[][] } {
  const isShown = tiers.some(({ reachShare }) => reachShare !== undefined);
  const cells = tiers.map(({ reachShare }) => (reachShare === undefined ? 'unknown' : percentText(reachShare)));
  return { head: isShown ? [head] : [], cells: cells.map((cell) => (isShown ? [cell] : [])) };
}

export const CHECK_OUTCOMES: Record<PlanCheck['status'], string> = {
  passed: 'Passed',
  failed: 'Failed',
  unknown: 'Unknown',
  'not-applicable': 'Not applicable',
};

export const NONE_SEEN = 'none seen';

export function roundedSeconds(seconds: number): number {
  return Number(seconds.toFixed(3));
}

/** The earliest tier first, and in it the best score. */
export function filesOn({ files }: SmokeReport, platform: Platform): PlannedFile[] {
  const rank = (file: PlannedFile): number => TIERS.indexOf(file.tier);
  return files
    .filter((file) => file.platform === platform)
    .toSorted((a, b) => rank(a) - rank(b) || b.score - a.score || compareText(a.file, b.file));
}

export function tierTable(report: SmokeReport): Table {
  const reach = reachColumn(report, 'Reach');
  return {
    header: [
      'Platform',
      'Tier',
      'Runs',
      'Fits budget',
      'Files',
      'Tests',
      'Own seconds',
      'Run seconds',
      'Budget',
      ...reach.head,
    ],
    rows: report.tiers.map(({ platform, tier, files, methods, seconds, runSeconds, budgetSeconds }, index) => [
      PLATFORM_NAMES[platform],
      tier,
      TIER_RUNS[tier],
      budgetSeconds === null ? '' : runSeconds <= budgetSeconds ? 'yes' : 'no',
      files,
      methods,
      roundedSeconds(seconds),
      roundedSeconds(runSeconds),
      budgetSeconds ?? '',
      ...reach.cells[index]!,
    ]),
  };
}

export function flowTable({ flows, platforms }: SmokeReport): Table {
  return {
    header: ['Core flow', ...platforms.map((platform) => PLATFORM_NAMES[platform])],
    rows: flows.map(({ flow, tiers }) => [flow, ...platforms.map((platform) => tiers[platform] ?? NONE_SEEN)]),
  };
}

export function detailTable(files: PlannedFile[]): Table {
  const criteria = CRITERIA.map((criterion) => CRITERION_NAMES[criterion]);
  return {
    header: [
      'File',
      'Tier',
      'Pinned',
      'Score',
      'Type',
      'Tests',
      'Seconds',
      'Timing',
      'Runs today in',
      ...criteria,
      'Rationale',
      ...criteria.map((criterion) => `${criterion} evidence`),
    ],
    rows: files.map((file) => [
      file.file,
      file.tier,
      file.pinned ? 'yes' : 'no',
      file.score,
      file.type,
      file.methods,
      roundedSeconds(file.seconds),
      file.timing,
      file.currentPlan ?? NONE_SEEN,
      ...CRITERIA.map((criterion) => file.scores[criterion]),
      file.rationale,
      ...CRITERIA.map((criterion) => file.evidence[criterion]),
    ]),
  };
}

export function riskTable(report: SmokeReport): Table {
  const files = report.platforms.flatMap((platform) => filesOn(report, platform));
  return {
    header: ['Platform', 'Tier', 'File', 'Line', 'Test', 'Risk', 'Cause', 'Fix'],
    rows: files.flatMap(({ platform, tier, file, risks }) =>
      risks.map(({ line, test, kind, what, fix }) => [
        PLATFORM_NAMES[platform],
        tier,
        file,
        line,
        test,
        kind,
        what,
        fix,
      ]),
    ),
  };
}

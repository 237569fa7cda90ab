/** Judges the coverage of the project's own code. */
import { loadCoverage } from '../../evidence/coverage/index.js';
import type { Changes } from '../../host/changes.js';
import type { AuditCoverage, Count, FileDetail } from '../../model/coverage.js';
import type { FixableFinding } from '../../model/findings.js';
import type { Settings } from '../../model/settings.js';
import { plural } from '../../model/words.js';
import { isWithin } from '../../model/paths.js';
import { lowCoverage, lowCoverageOf } from '../../rules/coverage/low-coverage.js';
import { uncoveredFile, uncoveredFileOf } from '../../rules/coverage/uncovered-file.js';
import type { Workspace } from '../../analysis/workspace/index.js';
import { findingAbout, fingerprintOf } from '../findings.js';
import { changedFindings, measureChanges } from './changed.js';
import { howToMeasure } from './commands.js';
import { countOf, measure, unitOf } from '../../evidence/coverage/totals.js';
import { judgedPaths, ownCode } from '../../evidence/coverage/own-code.js';
import { notesOn, staleWarnings } from './notes.js';
import { newerThan } from './staleness.js';

interface CoverageJudgement {
  coverage: AuditCoverage | null;
  findings: FixableFinding[];
  warnings: string[];
  notes: string[];
  /** With no report: how to make one. */
  hints: string[];
}

/** `named` are absolute paths of reports. Git is asked for `changes` only when there is a report. */
export async function judgeCoverage(
  workspace: Workspace,
  named: string[],
  changes: () => Changes | undefined,
  frameworks: string[],
): Promise<CoverageJudgement> {
  const { layout, settings, scope } = workspace;
  const { reports, warnings, notes, ...merged } = await loadCoverage(layout, settings, named);
  if (reports.length === 0) {
    return { coverage: null, findings: [], warnings, notes, hints: howToMeasure(layout, frameworks) };
  }
  const paths = judgedPaths(layout, scope);
  const isJudged = (path: string): boolean => paths.some((target) => isWithin(target, path));
  const { own, leftOut } = ownCode(layout, merged.files, isJudged);
  const diff = changes();
  const { changed = null, summed = [] } = diff ? measureChanges(layout, own, diff, isJudged) : {};
  const unmapped = own.filter(({ mapped }) => !mapped).map(({ file }) => file);
  const coverage: AuditCoverage = { reports, ...measure(own), leftOut, unmapped, changed };
  // Some reports hold totals and no files.
  if (merged.files.length === 0 && isJudged('')) {
    coverage.totals = merged.totals;
    coverage.overall = countOf(merged.totals);
  }
  const reported: FileDetail[] = [];
  for (const detail of own) {
    const isUncovered = workspace.inScope(detail.file) && countOf(detail)?.covered === 0;
    if (isUncovered && !(await holdsOnlyTypes(workspace, detail))) reported.push(detail);
  }
  const widenedTo = scope.length === 0 ? [] : paths.filter((path) => !scope.includes(path));
  const stale = newerThan(
    layout.root,
    reports,
    own.filter(({ mapped }) => mapped).map(({ file }) => file),
  );
  const changedFiles = changed?.files.filter(({ file }) => workspace.inScope(file)) ?? [];
  // A test that was written since may run a changed file by now.
  const tests =
    reported.some(({ file }) => diff?.files.has(file)) || changedFiles.some(({ covered, total }) => covered < total)
      ? layout.files.filter((path) => layout.roleOf(path) === 'test')
      : [];
  const newerTests = newerThan(layout.root, reports, tests);
  const staleFiles = new Set(stale);
  const isChangeStale = newerTests.length > 0 || changedFiles.some(({ file }) => staleFiles.has(file));
  const limit = settings.thresholds.changedCoveragePercent;
  const ofRoot = scope.length === 0 ? coverage.overall : measure(ownCode(layout, merged.files, () => true).own).overall;
  return {
    coverage,
    findings: [
      ...lowCoverageFindings(coverage, own, settings, ofRoot),
      ...reported.flatMap((it) => uncovered(it, newerTests.length === 0 ? diff : undefined, staleFiles.has(it.file))),
      ...(changed ? changedFindings({ ...changed, files: changedFiles }, limit, isChangeStale) : []),
    ],
    hints: [],
    warnings: [...warnings, ...staleWarnings(reports, [...stale, ...newerTests])],
    notes: [...notes, ...notesOn(coverage, { widenedTo, summed })],
  };
}

function lowCoverageFindings(
  { overall, totals, reports: [report] }: AuditCoverage,
  own: readonly FileDetail[],
  { thresholds }: Settings,
  ofRoot: Count | null,
): FixableFinding[] {
  if (!overall || !report) return [];
  const units = new Set([totals, ...own].flatMap((it) => unitOf(it) ?? []));
  const said = lowCoverageOf(overall, [...units].map((unit) => `${unit}s`).join(' and '), thresholds);
  // A baseline has to know the finding again, whatever the scope and the report's path.
  const extent = ofRoot ? Math.round(1000 - (ofRoot.covered * 1000) / ofRoot.total) / 10 : undefined;
  return said
    ? [
        {
          ...findingAbout(lowCoverage, report.file, '', said),
          fingerprint: fingerprintOf(lowCoverage.id),
          extent,
          bareLines: overall.total - overall.covered,
        },
      ]
    : [];
}

/** Some tools count every line of a file that was never loaded, even one that compiles to nothing. */
async function holdsOnlyTypes({ layout, linker }: Workspace, { file, mapped }: FileDetail): Promise<boolean> {
  if (!mapped || layout.languageOf(file) !== 'typescript') return false;
  await linker.sources.loadFor(file);
  const code = linker.sources.file(file);
  const declared = code?.facts.steps.filter(({ kind }) => kind !== 'import') ?? [];
  return (
    declared.length > 0 &&
    declared.every(({ start, end }) => /^(interface|type|declare)\s/.test(code?.text.slice(start, end) ?? ''))
  );
}

function uncovered(detail: FileDetail, changes: Changes | undefined, isStale: boolean): FixableFinding[] {
  const [count, unit] = [countOf(detail), unitOf(detail)];
  if (!count || !unit || count.covered > 0) return [];
  const { file, mapped } = detail;
  const changedSince = changes?.files.get(file)?.size ? changes.base : undefined;
  const said = uncoveredFileOf({ size: plural(count.total, unit), mapped, isStale, changedSince });
  return [{ ...findingAbout(uncoveredFile, file, '', said), bareLines: count.total }];
}

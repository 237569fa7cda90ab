import type { Changes } from '../../host/changes.js';
import { type ChangedCoverage, type FileDetail, sumOf } from '../../model/coverage.js';
import type { FixableFinding } from '../../model/findings.js';
import type { Layout } from '../../model/layout.js';
import { unitOf } from '../../evidence/coverage/totals.js';
import { isSourceCode } from '../../evidence/coverage/own-code.js';
import { changedCoverage, changedCoverageOf } from '../../rules/coverage/changed-coverage.js';
import { findingAbout } from '../findings.js';

/** `summed` are the changed files of which the reports give only sums, so that nothing is known about their lines. */
export function measureChanges(
  layout: Layout,
  details: readonly FileDetail[],
  changes: Changes,
  isJudged: (path: string) => boolean,
): { changed: ChangedCoverage; summed: string[] } {
  const byPath = new Map(details.filter(({ mapped }) => mapped).map((detail) => [detail.file, detail]));
  const files: ChangedCoverage['files'] = [];
  const missing: string[] = [];
  const summed: string[] = [];
  for (const file of [...changes.files.keys()].filter(isJudged).toSorted()) {
    const lines = [...(changes.files.get(file) ?? [])];
    const detail = byPath.get(file);
    if (!detail) {
      if (isSourceCode(layout, file)) missing.push(file);
    } else if (detail.linesRun) {
      const { linesRun } = detail;
      const executable = lines.filter((line) => linesRun.has(line));
      const uncoveredLines = executable.filter((line) => !linesRun.get(line)).toSorted((a, b) => a - b);
      const total = executable.length;
      if (total > 0) files.push({ file, covered: total - uncoveredLines.length, total, uncoveredLines });
    } else if (lines.length > 0 && unitOf(detail)) {
      summed.push(file);
    }
  }
  return { changed: { base: changes.base, lines: sumOf(files), files, missing }, summed };
}

/** `files` are the changed files in scope. */
export function changedFindings(
  { base, files }: Pick<ChangedCoverage, 'base' | 'files'>,
  limit: number,
  isStale: boolean,
): FixableFinding[] {
  const said = changedCoverageOf({ base, files, lines: sumOf(files) }, limit, isStale);
  const gaps = files.filter(({ uncoveredLines }) => uncoveredLines.length > 0);
  const [worst] = gaps.toSorted((a, b) => b.uncoveredLines.length - a.uncoveredLines.length);
  if (!said || !worst) return [];
  // A baseline accepts these very lines, and not the next change.
  const identity = JSON.stringify(gaps.map(({ file, uncoveredLines }) => [file, uncoveredLines]));
  const [line = 1] = worst.uncoveredLines;
  const bareLines = gaps.reduce((sum, { uncoveredLines }) => sum + uncoveredLines.length, 0);
  return [{ ...findingAbout(changedCoverage, worst.file, identity, said), line, endLine: line, bareLines }];
}

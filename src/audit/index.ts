import { resolve } from 'node:path';
import { isAsSevereAs, isShown, type MendableFinding } from '../model/findings.js';
import type { AuditReport } from '../model/reports.js';
import type { Settings } from '../model/settings.js';
import { plural } from '../model/words.js';
import { COVERAGE_RULES } from '../rules/coverage/index.js';
import { pyramidShape } from '../rules/suite/pyramid-shape.js';
import { openWorkspace, type Workspace } from '../workspace/index.js';
import { assess } from './assessment/index.js';
import { applyBaseline } from './baseline/index.js';
import { narrowToChanges } from './changed.js';
import { countFindings, outcomesOf } from './checks.js';
import { judgeCoverage } from './coverage/index.js';
import { examine } from './examine.js';
import { worstFirst } from './findings.js';
import type { AuditOptions } from './options.js';
import { judgePyramid } from './pyramid.js';

export { type Backlog, openBacklog, parseSelection } from './backlog/index.js';
export type { AuditOptions } from './options.js';

/** Audits the tests of a repository. It runs nothing of the project's. */
export async function audit(options: AuditOptions = {}): Promise<AuditReport> {
  const overrides = { failOn: options.failOn, minConfidence: options.minConfidence, rules: options.rules };
  const { workspace, changes, changedSince } = narrowToChanges(await openWorkspace(options, overrides), options);
  const { settings } = workspace;
  const { failOn, minConfidence } = settings;
  const absolute = (path: string): string => resolve(options.cwd ?? '.', path);

  const { census, applicable: measured, unanalysed, suppressed, ...tests } = await examine(workspace);
  const counts = census.summary();
  const shape = judgePyramid(counts, changedSince === null && coversAProject(workspace));
  const covered = await judgeCoverage(
    workspace,
    options.coverageFiles?.map(absolute) ?? [],
    changes,
    counts.frameworks,
  );
  if (shape.judged) measured.add(pyramidShape.id);
  if (covered.coverage?.overall) for (const { id } of COVERAGE_RULES) measured.add(id);

  // The total is the whole project's, and no part of a change.
  if (changedSince !== null) measured.delete('low-coverage');
  const ofCoverage = covered.findings.filter(({ rule }) => changedSince === null || rule !== 'low-coverage');

  const all = configured([...tests.findings, ...shape.findings, ...ofCoverage], settings).toSorted(worstFirst);
  const { force, updateBaseline: update } = options;
  const file = options.baseline === undefined ? undefined : absolute(options.baseline);
  const { findings, baseline, notes } = applyBaseline(workspace, all, { file, update, force, unanalysed, measured });
  const shown = findings.filter((finding) => isShown(finding, minConfidence));
  if (options.patch !== undefined) {
    const { writePatch } = await import('./patch.js');
    notes.push(...writePatch(workspace, shown, { file: absolute(options.patch), force }));
  }

  const facts = {
    summary: { ...counts, ...countFindings(findings, settings), suppressed },
    checks: outcomesOf(findings, measured, settings),
    pyramid: shape.pyramid,
    coverage: covered.coverage,
  };
  return {
    schemaVersion: 1,
    scope: workspace.scope,
    changedSince,
    ...facts,
    assessment: assess(facts, findings, settings),
    baseline,
    findings: findings.map(({ edit: _edit, ...finding }) => finding),
    unanalysed,
    warnings: [...workspace.layout.warnings, ...textOnlyWarnings(counts.textOnlyFiles), ...covered.warnings],
    notes: [...covered.notes, ...notes],
    gate: {
      failOn,
      minConfidence,
      passed: failOn === 'never' || !shown.some(({ severity }) => isAsSevereAs(severity, failOn)),
    },
  };
}

function coversAProject({ scope, layout }: Workspace): boolean {
  return scope.every((target) => layout.projects.some(({ directory }) => directory === target));
}

function configured(findings: readonly MendableFinding[], { rules }: Settings): MendableFinding[] {
  return findings.flatMap((finding) => {
    const severity = rules[finding.rule] ?? finding.severity;
    return severity === 'off' ? [] : [{ ...finding, severity }];
  });
}

function textOnlyWarnings(files: number): string[] {
  const warning = `${plural(files, 'test file')} in other languages got text checks only, whose findings have low confidence`;
  return files > 0 ? [warning] : [];
}

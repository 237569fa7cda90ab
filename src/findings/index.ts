/** The findings of a repository, for every command that applies rules. */
import { isNamedLikeTest } from '../model/file-names.js';
import type { FixableFinding, RuleInfo } from '../model/findings.js';
import type { FindingsReport } from '../model/mock-report.js';
import type { Layer } from '../model/project.js';
import type { AuditReport } from '../model/reports.js';
import { COVERAGE_RULES } from '../rules/coverage/index.js';
import { findRule } from '../rules/index.js';
import { pyramidShape } from '../rules/suite/pyramid-shape.js';
import type { Workspace } from '../analysis/workspace/index.js';
import { judgeCoverage } from './coverage/index.js';
import { examine } from './examine.js';
import type { AuditOptions, FindingOptions } from './options.js';
import type { Observer } from './outcome.js';
import { absolute, conclude, onlyGroup, openScope } from './pipeline.js';
import { testsToProve } from './proofs.js';
import { judgePyramid } from './pyramid.js';

export type { AuditOptions, FindingOptions } from './options.js';

export interface Findings {
  report: Omit<AuditReport, 'assessment'>;
  /** The new findings that are sure enough, with their edits. */
  shown: FixableFinding[];
  /** There are coverage reports, and none could be read. */
  lacksCoverage: boolean;
  /** The skipped tests of each layer. */
  skipped: Record<Layer, number>;
  workspace: Workspace;
}

/** Applies every rule: to the tests, the pyramid, the coverage and any results. */
export async function findAll(options: AuditOptions): Promise<Findings> {
  const scope = await openScope(options);
  const { workspace, changes, changedSince } = scope;

  const supplied = options.results?.length
    ? await (await import('./results/index.js')).judgeResults(workspace, options.results, options.cwd)
    : undefined;
  const tests = await examine(workspace, supplied?.observer);
  const counts = tests.testCounts.summary();
  const shape = judgePyramid(counts, changedSince === null && coversAProject(workspace), workspace);
  const reports = options.coverageFiles?.map((path) => absolute(path, options)) ?? [];
  const covered = await judgeCoverage(workspace, reports, changes, counts.frameworks);
  if (shape.judged) tests.applicable.add(pyramidShape.id);
  if (covered.coverage?.overall) for (const { id } of COVERAGE_RULES) tests.applicable.add(id);
  if (!covered.coverage?.changed?.lines) tests.applicable.delete('changed-coverage');

  // The total is a project's or a folder's, and no part of a change, or of the files that a hook names.
  const isTotal = changedSince === null && !namesOnlyFiles(workspace);
  if (!isTotal) tests.applicable.delete('low-coverage');
  const ofCoverage = covered.findings.filter(({ rule }) => isTotal || rule !== 'low-coverage');

  const findings = [...tests.findings, ...shape.findings, ...ofCoverage];
  const { report, shown } = await conclude(scope, { ...tests, findings }, options);
  const notes = [...covered.notes, ...covered.hints, ...(supplied?.notes ?? []), ...report.notes];
  const measures = {
    pyramid: shape.pyramid,
    coverage: covered.coverage,
    coverageHints: covered.hints,
    ...(supplied && { results: supplied.results }),
  };
  return {
    report: { ...report, ...measures, warnings: [...report.warnings, ...covered.warnings], notes },
    shown,
    lacksCoverage: !covered.coverage && covered.warnings.length > 0,
    skipped: tests.testCounts.skipped,
    workspace,
  };
}

/** Applies one group of rules. `observed` is what the observer made of each test file. */
export async function findGroup<Observed>(
  group: RuleInfo['group'],
  options: FindingOptions,
  observer: Observer<Observed>,
): Promise<{ report: FindingsReport; observed: Map<string, Observed> }> {
  const scope = await openScope(options);
  const workspace = onlyGroup(scope.workspace, group);
  const tests = await examine(workspace, observer);
  const { report } = await conclude({ ...scope, workspace }, tests, options);
  const checks = report.checks.filter(({ rule }) => findRule(rule)?.group === group);
  return { report: { ...report, checks }, observed: tests.observed };
}

/** The ids of the tests whose findings `prove` could prove or refute. */
export async function testsInDoubt(options: FindingOptions): Promise<Set<string>> {
  return testsToProve((await examine((await openScope(options)).workspace)).findings);
}

function coversAProject({ scope, layout }: Workspace): boolean {
  const lacksTests = layout.omitted.sparse.some(isNamedLikeTest);
  return !lacksTests && scope.every((target) => layout.projects.some(({ directory }) => directory === target));
}

function namesOnlyFiles({ spec: { targets }, layout }: Workspace): boolean {
  return targets.length > 0 && targets.every(layout.has);
}

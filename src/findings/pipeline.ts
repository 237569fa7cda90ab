/** The steps of every command that runs rules: scope, severities, baseline, counts and gate. */
import { resolve } from 'node:path';
import { InputError } from '../model/errors.js';
import { isAsSureAs, isShown, type FixableFinding, type RuleInfo } from '../model/findings.js';
import type { FindingsReport } from '../model/mock-report.js';
import { plural } from '../model/words.js';
import { RULES } from '../rules/index.js';
import { openCachedWorkspace, type Workspace } from '../analysis/workspace/index.js';
import { refuseUnread, testsLeftOut } from '../analysis/workspace/scope.js';
import { applyBaseline } from './baseline/index.js';
import { type Narrowing, narrowToChanges } from './changed.js';
import { countFindings, outcomesOf } from './checks.js';
import type { Examination } from './examine.js';
import { worstFirst } from './findings.js';
import { configured, gateOf } from './gate.js';
import type { FindingOptions } from './options.js';
import { openTestProofs, weighProofs } from './proofs.js';

export async function openScope(options: FindingOptions): Promise<Narrowing> {
  if (options.baseline === false && options.updateBaseline) {
    throw new InputError('--no-baseline reads no baseline, and --update-baseline writes one. Drop one.');
  }
  const overrides = { failOn: options.failOn, minConfidence: options.minConfidence, rules: options.rules };
  return narrowToChanges(await openCachedWorkspace(options, overrides), options);
}

/** Turns every other rule off, so that its suppressions and its entries in the baseline are left alone. */
export function onlyGroup(workspace: Workspace, group: RuleInfo['group']): Workspace {
  const rules = { ...workspace.settings.rules };
  for (const rule of RULES) if (rule.group !== group) rules[rule.id] = 'off';
  return { ...workspace, settings: { ...workspace.settings, rules } };
}

export function absolute(path: string, { cwd }: FindingOptions): string {
  return resolve(cwd ?? '.', path);
}

/** `shown` keeps the edits, which the report leaves out. */
export async function conclude(
  { workspace, changedSince }: Pick<Narrowing, 'workspace' | 'changedSince'>,
  { testCounts, findings: found, applicable: measured, unanalysed, partlyParsed, suppressed }: Examination,
  options: FindingOptions,
): Promise<{ report: FindingsReport; shown: FixableFinding[] }> {
  const { settings } = workspace;
  const { minConfidence } = settings;
  const all = configured(found, settings).toSorted(worstFirst);
  const counts = testCounts.summary();
  // A focus marker in such a file is the more useful answer.
  if (counts.files === 0 && !all.some(({ file }) => unanalysed.some((it) => it.file === file)))
    refuseUnread(unanalysed);
  const { force, updateBaseline: update } = options;
  const file = options.baseline ? absolute(options.baseline, options) : undefined;
  const {
    findings: marked,
    baseline,
    notes,
  } = options.baseline === false
    ? { findings: all, baseline: null, notes: [] }
    : applyBaseline(workspace, all, { file, update, force, unanalysed, measured });
  // After the baseline, which has to hold a refuted finding for the checkouts that have no verdicts.
  const proofs = await openTestProofs(workspace.layout.root);
  const { standing: findings, refuted } = weighProofs(marked, proofs);
  if (baseline)
    baseline.known -= refuted.filter((it) => it.baselined && isAsSureAs(it.confidence, minConfidence)).length;
  const shown = findings.filter((finding) => isShown(finding, minConfidence));
  const weighed = proofs.size > 0 && {
    proofs: { proved: shown.filter(({ proved }) => proved).length, refuted: refuted.length },
  };
  const report: FindingsReport = {
    schemaVersion: 1,
    scope: workspace.scope,
    changedSince,
    summary: { ...counts, ...countFindings(findings, settings), suppressed, ...weighed },
    checks: outcomesOf(findings, measured, settings),
    baseline,
    findings: findings.map(
      ({ edit: _edit, place: _place, extent: _extent, bareLines: _bare, layer: _layer, ...finding }) => finding,
    ),
    unanalysed,
    leftOut: testsLeftOut(workspace.layout, workspace.inScope),
    warnings: [
      ...workspace.layout.warnings,
      ...textOnlyWarnings(counts.textOnlyFiles),
      ...partlyParsed.map((path) => `${path} has a test that could not be parsed, and was not judged`),
    ],
    notes,
    gate: gateOf(findings, settings),
  };
  return { report, shown };
}

function textOnlyWarnings(files: number): string[] {
  const warning = `${plural(files, 'test file')} in other languages got text checks only, whose findings have low confidence`;
  return files > 0 ? [warning] : [];
}

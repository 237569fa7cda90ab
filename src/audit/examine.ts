/** Runs the rules over a workspace. */
import type { MendableFinding } from '../model/findings.js';
import { Lines } from '../model/lines.js';
import type { Unanalysed } from '../model/reports.js';
import { RULES } from '../rules/index.js';
import { unusedSuppression } from '../rules/suite/unused-suppression.js';
import type { ReadFile, Workspace } from '../workspace/index.js';
import { Census } from './census.js';
import { byPlace, fingerprintOf, isDerived } from './findings.js';
import { gatherOutcomes } from './gather.js';
import { Suppressions } from './suppression/index.js';

export interface Examination {
  census: Census;
  findings: MendableFinding[];
  /** The rules that mean something for at least one file. */
  applicable: Set<string>;
  unanalysed: Unanalysed[];
  suppressed: number;
}

/** `onFile` sees each file before the rules do. */
export async function examine(workspace: Workspace, onFile?: (read: ReadFile) => void): Promise<Examination> {
  const { settings } = workspace;
  const census = new Census();
  const applicable = new Set<string>();
  const suppressions = new Suppressions(settings);
  const unanalysed: Unanalysed[] = [];
  let findings: MendableFinding[] = [];
  for (const [path, outcome] of await gatherOutcomes(workspace, onFile)) {
    const { tally, source } = outcome;
    if (outcome.unanalysed !== undefined) unanalysed.push({ file: path, reason: outcome.unanalysed });
    if (tally) census.add(tally);
    if (source && suppressions.read(source.file, new Lines(source.text))) applicable.add(unusedSuppression.id);
    for (const id of outcome.applicable ?? []) applicable.add(id);
    for (const found of outcome.findings ?? []) {
      for (const finding of source ? suppressions.filter(found) : found) {
        findings.push(tally?.isTextOnly ? { ...finding, confidence: 'low' } : finding);
      }
    }
  }

  findings.sort(byPlace);
  for (const rule of RULES) {
    const final = rule.checkSuite?.(findings, { statuses: census.statuses, settings });
    if (!final) continue;
    // A rule that has no findings of its own builds on another's, whose fingerprint and edit are not its.
    const own = isDerived(rule)
      ? suppressions.filter(
          final.map((finding, index) => ({ ...finding, fingerprint: fingerprintOf(rule.id, index), edit: undefined })),
        )
      : final;
    findings = [...findings.filter((finding) => finding.rule !== rule.id), ...own];
  }
  findings = [...findings, ...suppressions.unused()];
  return { census, findings, applicable, unanalysed, suppressed: suppressions.count };
}

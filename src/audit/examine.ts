/** Runs the rules over a workspace. */
import type { MendableFinding } from '../model/findings.js';
import type { Unanalysed } from '../model/reports.js';
import type { Settings } from '../model/settings.js';
import { RULES } from '../rules/index.js';
import { unusedSuppression } from '../rules/suite/unused-suppression.js';
import { readTestFiles, type ReadFile, type Workspace } from '../workspace/index.js';
import { Census } from './census.js';
import { byPlace, findingsOf, fingerprintOf, isDerived } from './findings.js';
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
  const census = new Census(workspace.layout);
  const applicable = new Set<string>();
  const suppressions = new Suppressions(settings);
  let findings: MendableFinding[] = [];
  const unanalysed = await readTestFiles(workspace, depthFor(settings), ({ file, lines }) => {
    census.add(file);
    onFile?.({ file, lines });
    if (suppressions.read(file, lines)) applicable.add(unusedSuppression.id);
    for (const rule of RULES) {
      const found = findingsOf(rule, rule.checkFile?.(file, { lines, settings }) ?? [], file, lines);
      const isTextOnly = file.language === 'other';
      if (!isTextOnly && (found.length > 0 || (rule.appliesTo?.(file.abilities) ?? true))) applicable.add(rule.id);
      for (const finding of suppressions.filter(found)) {
        findings.push(isTextOnly ? { ...finding, confidence: 'low' } : finding);
      }
    }
  });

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

/** Doubles are worked out only for a rule that needs them. */
function depthFor({ rules }: Settings): 'behaviour' | 'mocks' {
  return RULES.some(({ id, group }) => group === 'mocks' && rules[id] !== 'off') ? 'mocks' : 'behaviour';
}

/** Runs the rules over a workspace. */
import type { MendableFinding } from '../model/findings.js';
import type { Unanalysed } from '../model/reports.js';
import { RULES } from '../rules/index.js';
import { readTestFiles, type Workspace } from '../workspace/index.js';
import { Census } from './census.js';
import { byPlace, findingsOf, fingerprintOf } from './findings.js';

export interface Examination {
  census: Census;
  findings: MendableFinding[];
  /** The rules that mean something for at least one file. */
  applicable: Set<string>;
  unanalysed: Unanalysed[];
  suppressed: number;
}

export async function examine(workspace: Workspace): Promise<Examination> {
  const { settings } = workspace;
  const census = new Census(workspace.layout);
  const applicable = new Set<string>();
  let findings: MendableFinding[] = [];
  const unanalysed = await readTestFiles(workspace, 'behaviour', ({ file, lines }) => {
    census.add(file);
    for (const rule of RULES) {
      const found = findingsOf(rule, rule.checkFile?.(file, { lines, settings }) ?? [], file.path, lines);
      const isTextOnly = file.language === 'other';
      if (!isTextOnly && (found.length > 0 || (rule.appliesTo?.(file.abilities) ?? true))) applicable.add(rule.id);
      for (const finding of found) findings.push(isTextOnly ? { ...finding, confidence: 'low' } : finding);
    }
  });

  findings.sort(byPlace);
  for (const rule of RULES) {
    const final = rule.checkSuite?.(findings, { statuses: census.statuses, settings });
    if (!final) continue;
    // A rule that has no findings of its own builds on another's, whose fingerprint and edit are not its.
    const own = rule.checkFile
      ? final
      : final.map((finding) => ({
          ...finding,
          fingerprint: fingerprintOf(rule.id, finding.fingerprint),
          edit: undefined,
        }));
    findings = [...findings.filter((finding) => finding.rule !== rule.id), ...own];
  }
  return { census, findings, applicable, unanalysed, suppressed: 0 };
}

/** Runs the rules over a workspace. */
import { Ledger } from '../analysis/link/ledger.js';
import type { MendableFinding } from '../model/findings.js';
import { Lines } from '../model/lines.js';
import type { Unanalysed } from '../model/reports.js';
import { skippedTest } from '../rules/hygiene/skipped-test.js';
import { RULES } from '../rules/index.js';
import { unusedSuppression } from '../rules/suite/unused-suppression.js';
import { type ReadFile, wholeRoot, type Workspace } from '../analysis/workspace/index.js';
import { Census } from './census.js';
import { byPlace, fingerprintOf, isDerived } from './findings.js';
import { gatherOutcomes } from './gather.js';
import type { FileOutcome } from './outcome.js';
import { Suppressions } from './suppression/index.js';

export interface Examination {
  census: Census;
  findings: MendableFinding[];
  /** The rules that mean something for at least one file. */
  applicable: Set<string>;
  unanalysed: Unanalysed[];
  /** The files with a test that holds a syntax error. */
  partlyParsed: string[];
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
  const outcomes = await gatherOutcomes(workspace, onFile);
  for (const [path, outcome] of outcomes) {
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
  const needsShare =
    settings.rules[skippedTest.id] === undefined && findings.some(({ rule }) => rule === skippedTest.id);
  const statuses = needsShare ? await statusesOfRoot(workspace, outcomes) : census.statuses;
  for (const rule of RULES) {
    const final = rule.checkSuite?.(findings, { statuses, settings });
    if (!final) continue;
    // A rule that has no findings of its own builds on another's, whose fingerprint and edit are not its.
    const own = isDerived(rule)
      ? suppressions.filter(
          final.map((finding, index) => ({
            ...finding,
            fingerprint: fingerprintOf(rule.id, index),
            edit: undefined,
            place: undefined,
          })),
        )
      : final;
    findings = [...findings.filter((finding) => finding.rule !== rule.id), ...own];
  }
  findings = [...findings, ...suppressions.unused()];
  const partlyParsed = [...outcomes].filter(([, { tally }]) => tally?.unparsed).map(([path]) => path);
  return { census, findings, applicable, unanalysed, partlyParsed, suppressed: suppressions.count };
}

/** A finding has one severity whatever the scope, so a share is always that of the whole root. */
async function statusesOfRoot(workspace: Workspace, inScope: Map<string, FileOutcome>): Promise<Census['statuses']> {
  const { layout, linker } = workspace;
  const isWhole = layout.files.every((path) => inScope.has(path) || !linker.sources.mayHoldTests(path));
  const others = isWhole ? [] : await gatherOutcomes(await wholeRoot(workspace, linker.sources.ledger && new Ledger()));
  const census = new Census();
  for (const { tally } of new Map([...others, ...inScope]).values()) if (tally) census.add(tally);
  return census.statuses;
}

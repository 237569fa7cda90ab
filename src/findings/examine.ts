/** Runs the rules over a workspace. */
import { DependencyLog } from '../analysis/link/cache/dependency-log.js';
import type { FixableFinding } from '../model/findings.js';
import { Lines } from '../model/lines.js';
import type { Unanalysed } from '../model/reports.js';
import { skippedTest } from '../rules/hygiene/skipped-test.js';
import { RULES } from '../rules/index.js';
import { unusedSuppression } from '../rules/suite/unused-suppression.js';
import { wholeRoot, type Workspace } from '../analysis/workspace/index.js';
import { TestCounts } from './counts.js';
import { byPlace, fingerprintOf, isDerived } from './findings.js';
import { gatherOutcomes } from './gather.js';
import type { FileOutcome, Observer } from './outcome.js';
import { Suppressions } from './suppression/index.js';

export interface Examination<Observed = unknown> {
  testCounts: TestCounts;
  findings: FixableFinding[];
  /** The rules that mean something for at least one file. */
  applicable: Set<string>;
  unanalysed: Unanalysed[];
  /** The files with a test that holds a syntax error. */
  partlyParsed: string[];
  suppressed: number;
  /** What the observer made of each file, in path order. */
  observed: Map<string, Observed>;
}

export async function examine<Observed>(
  workspace: Workspace,
  observer?: Observer<Observed>,
): Promise<Examination<Observed>> {
  const { settings } = workspace;
  const testCounts = new TestCounts();
  const applicable = new Set<string>();
  const suppressions = new Suppressions(settings);
  const unanalysed: Unanalysed[] = [];
  let findings: FixableFinding[] = [];
  const observed = new Map<string, Observed>();
  const outcomes = await gatherOutcomes(workspace, observer);
  for (const [path, outcome] of outcomes) {
    const { fileCounts, source } = outcome;
    if (outcome.unanalysed !== undefined) unanalysed.push({ file: path, reason: outcome.unanalysed });
    if (outcome.observed !== undefined) observed.set(path, outcome.observed as Observed);
    if (fileCounts) testCounts.add(fileCounts);
    if (source && suppressions.read(source.file, new Lines(source.text))) applicable.add(unusedSuppression.id);
    for (const id of outcome.applicable ?? []) applicable.add(id);
    for (const found of outcome.findings ?? []) {
      for (const finding of source ? suppressions.filter(found) : found) {
        const confidence = fileCounts?.isTextOnly ? 'low' : finding.confidence;
        findings.push({ ...finding, confidence, layer: fileCounts?.layer });
      }
    }
  }

  findings.sort(byPlace);
  const needsShare =
    settings.rules[skippedTest.id] === undefined && findings.some(({ rule }) => rule === skippedTest.id);
  const statuses = needsShare ? await statusesOfRoot(workspace, outcomes) : testCounts.statuses;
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
  const partlyParsed = [...outcomes].filter(([, { fileCounts }]) => fileCounts?.unparsed).map(([path]) => path);
  return { testCounts, findings, applicable, unanalysed, partlyParsed, suppressed: suppressions.count, observed };
}

/** A finding has one severity whatever the scope, so a share is always that of the whole root. */
async function statusesOfRoot(
  workspace: Workspace,
  inScope: Map<string, FileOutcome>,
): Promise<TestCounts['statuses']> {
  const { layout, linker } = workspace;
  const isWhole = layout.files.every((path) => inScope.has(path) || !linker.sources.mayHoldTests(path));
  const others = isWhole
    ? []
    : await gatherOutcomes(await wholeRoot(workspace, linker.sources.dependencyLog && new DependencyLog()));
  const testCounts = new TestCounts();
  for (const { fileCounts } of new Map([...others, ...inScope]).values()) if (fileCounts) testCounts.add(fileCounts);
  return testCounts.statuses;
}

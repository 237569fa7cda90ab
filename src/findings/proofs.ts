/** What the verdicts of `prove` say of an audit's findings. They are applied after the cache, which never holds one. */
import { join } from 'node:path';
import { exists } from '../host/exists.js';
import { STATE_FOLDER } from '../host/state.js';
import type { FixableFinding } from '../model/findings.js';
import type { TestProof } from '../model/proof.js';
import { isAboutSubtest } from '../rules/hygiene/no-assertion.js';
import { CALLS_THE_DOUBLE } from '../rules/mocks/mocked-subject.js';

export type TestProofs = ReadonlyMap<string, TestProof>;

/** These say that a check is dead or blind. A live check beside it does not make that untrue. */
const ABOUT_A_CHECK = new Set([
  'incomplete-assertion',
  'unawaited-assertion',
  'swallowed-assertion',
  'tautology',
  'unreachable-assertion',
  'call-only-assertion',
]);

/** Without a store, none of its code is loaded. */
export async function openTestProofs(root: string): Promise<TestProofs> {
  if (!exists(join(root, STATE_FOLDER, 'proof'))) return new Map();
  return (await import('../evidence/proof/index.js')).readTestProofs(root);
}

/** The verdicts that settle a finding. `notices` refutes only one that says that the whole test can notice nothing. */
function settledBy(finding: FixableFinding): TestProof['verdict'][] {
  const { rule, mock, extent } = finding;
  if (rule === 'no-assertion') return isAboutSubtest(finding) ? ['misses'] : ['misses', 'notices'];
  // With an extent, it speaks of a whole file.
  if (rule === 'no-subject') return extent === undefined ? ['notices'] : [];
  // A double in set-up has two scopes for each test that it spoils, and the verdict is of one test.
  if (mock?.pattern === CALLS_THE_DOUBLE) return mock.scopes.length > 2 ? ['misses'] : ['misses', 'notices'];
  return ABOUT_A_CHECK.has(rule) ? ['misses'] : [];
}

function testIdOf({ file, place }: FixableFinding): string {
  return file + (place?.names ?? '');
}

/** The ids of the tests for which a verdict would settle a finding. */
export function testsToProve(findings: readonly FixableFinding[]): Set<string> {
  return new Set(findings.filter((finding) => settledBy(finding).length > 0).map(testIdOf));
}

/** Marks the findings that are proved, and sets those apart that are refuted. */
export function weighProofs(
  findings: FixableFinding[],
  proofs: TestProofs,
): { standing: FixableFinding[]; refuted: FixableFinding[] } {
  if (proofs.size === 0) return { standing: findings, refuted: [] };
  const standing: FixableFinding[] = [];
  const refuted: FixableFinding[] = [];
  for (const finding of findings) {
    const proof = proofs.get(testIdOf(finding));
    if (!proof || !settledBy(finding).includes(proof.verdict)) standing.push(finding);
    else if (proof.verdict === 'notices') refuted.push(finding);
    else standing.push({ ...finding, proved: { functions: proof.functions } });
  }
  return { standing, refuted };
}

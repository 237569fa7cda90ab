/** From verification lines and findings to scores, and to the files that need rewriting. */
import type { Effectiveness, MockFile, MockFinding } from '../../model/mock-report.js';
import { compareText } from '../../model/words.js';
import type { LineMask } from './verification.js';

const REWRITE_UNDER_PERCENT = 95;

/** The verification lines in the union of the scopes. */
export function linesIn(mask: LineMask, scopes: readonly (readonly [number, number])[]): number {
  let count = 0;
  let next = 1;
  for (const [first, last] of scopes.toSorted(([a], [b]) => a - b)) {
    for (next = Math.max(next, first); next <= last && next < mask.length; next += 1) count += mask[next]!;
  }
  return count;
}

export function score(verificationLines: number, affectedLines: number): Effectiveness {
  const effectiveness = verificationLines > 0 ? ((verificationLines - affectedLines) * 100) / verificationLines : null;
  return { verificationLines, affectedLines, effectiveness };
}

/** `findings` are those of the file that are sure enough. */
export function judgeFile(mask: LineMask, findings: readonly MockFinding[]): Omit<MockFile, 'file' | 'layers'> {
  const scopes = findings.flatMap(({ mock }) => mock.scopes);
  const scored = score(linesIn(mask, [[1, mask.length]]), linesIn(mask, scopes));
  const [priority = null] = findings.map(({ mock }) => mock.priority).toSorted(compareText);
  const isWeak = (scored.effectiveness ?? 100) < REWRITE_UNDER_PERCENT;
  const rewriteRequired = findings.some(
    ({ mock, confidence }) => (mock.priority === 'P0' && confidence === 'high') || (mock.priority !== 'P2' && isWeak),
  );
  return { ...scored, priority, rewriteRequired };
}

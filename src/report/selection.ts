/** Which findings a report spells out, and which it only counts. */
import type { DiffFinding } from '../model/diff.js';
import { type Finding, isAsSevereAs, isShown } from '../model/findings.js';
import type { FindingsReport } from '../model/mock-report.js';
import type { ProofReport } from '../model/proof.js';
import type { AuditSummary } from '../model/reports.js';

/** An audit's finding, or a change's. */
export type AnyFinding = Finding | DiffFinding;

/** What the formats need of any report that has a gate. */
export interface GatedReport
  extends
    Pick<FindingsReport, 'gate' | 'unanalysed' | 'warnings'>,
    Partial<Pick<FindingsReport, 'baseline' | 'leftOut' | 'notes'>>,
    Partial<Pick<ProofReport, 'stoppedBy'>> {
  findings: AnyFinding[];
  summary: Pick<AuditSummary, 'findings' | 'hidden'> & Partial<Pick<AuditSummary, 'tests' | 'suppressed' | 'proofs'>>;
}

export type Gaps = Pick<GatedReport, 'unanalysed' | 'leftOut' | 'warnings' | 'notes'>;

export function isOfChange(finding: AnyFinding): finding is DiffFinding {
  return 'accepted' in finding;
}

/** Its place is at the base, and says nothing of the head. */
export function isGone(place: object): boolean {
  return 'isGone' in place && place.isGone === true;
}

export function isAccepted(finding: AnyFinding): boolean {
  return isOfChange(finding) && finding.accepted;
}

export function shownFindings({ findings, gate }: GatedReport): AnyFinding[] {
  return findings.filter((finding) => isShown(finding, gate.minConfidence) && !isAccepted(finding));
}

/** From medium up. One that fails the gate is worth its lines however mild it is: a CI log has no second run. */
export function isWorthDetail({ severity }: Finding, { gate: { failOn } }: GatedReport): boolean {
  return isAsSevereAs(severity, 'medium') || (failOn !== 'never' && isAsSevereAs(severity, failOn));
}

/** A finding about the whole suite has the file `.`. */
export function isAboutSuite({ file }: { file: string }): boolean {
  return file === '.';
}

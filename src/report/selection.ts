/** Which findings a report spells out, and which it only counts. */
import { type Finding, isAsSevereAs, isShown } from '../model/findings.js';
import type { FindingsReport } from '../model/mock-report.js';

export function shownFindings({ findings, gate }: FindingsReport): Finding[] {
  return findings.filter((finding) => isShown(finding, gate.minConfidence));
}

/** From medium up. One that fails the gate is worth its lines however mild it is: a CI log has no second run. */
export function isWorthDetail({ severity }: Finding, { gate: { failOn } }: FindingsReport): boolean {
  return isAsSevereAs(severity, 'medium') || (failOn !== 'never' && isAsSevereAs(severity, failOn));
}

/** A finding about the whole suite has the file `.`. */
export function isAboutSuite({ file }: { file: string }): boolean {
  return file === '.';
}

/** The words of a change's report that several formats share. Nothing here is escaped. */
import type { DiffFinding, DiffReport } from '../model/diff.js';
import { isAsSureAs, type Severity } from '../model/findings.js';
import { leftOutLines, placeOf, totalsLine } from './audit-text.js';
import { type AnyFinding, isGone, isOfChange } from './selection.js';
import { digits, plural } from './terminal/text.js';

export const AT_BASE = ' at the base';
const COUNTED = ['added', 'removed', 'changed', 'moved'] as const;

function revisionName(revision: string): string {
  return /^[\da-f]+$/.test(revision) ? revision.slice(0, 7) : `the ${revision}`;
}

export function comparedText({ base, head, scope }: Pick<DiffReport, 'base' | 'head' | 'scope'>): string {
  const within = scope.length > 0 ? `, in ${scope.join(', ')}` : '';
  return `${revisionName(head)} with ${base === null ? 'nothing (a first commit)' : revisionName(base)}${within}`;
}

export function comparedLine(report: Pick<DiffReport, 'base' | 'head' | 'scope' | 'summary'>): string {
  const { files } = report.summary;
  const differ = files === 0 ? 'no file differs' : `${plural(files, 'file')} ${files === 1 ? 'differs' : 'differ'}`;
  return `Compared ${comparedText(report)}: ${differ}.`;
}

export function testsText({ summary }: DiffReport): string {
  return COUNTED.map((kind) => `${digits(summary[kind])} ${kind}`).join(', ');
}

/** The counts, a line of each kind that there is. It holds no text of the project's. */
export function summaryLines(report: DiffReport, mark?: (text: string, severity: Severity) => string): string[] {
  const { files, mended, accepted, findings } = report.summary;
  const isClean = report.unanalysed.length === 0 && Object.values(findings).every((count) => count === 0);
  const mends = mended > 0 ? ` ${plural(mended, 'finding')} mended.` : '';
  return [
    ...(files > 0 ? [`Tests: ${testsText(report)}.${mends}`] : []),
    ...(isClean ? [] : [totalsLine(report, mark)]),
    ...(accepted > 0 ? [`${plural(accepted, 'finding')} accepted.`] : []),
    ...leftOutLines(report),
  ];
}

export function acceptedFindings({ findings, gate }: DiffReport): DiffFinding[] {
  return findings.filter(({ accepted, confidence }) => accepted && isAsSureAs(confidence, gate.minConfidence));
}

export function sidedPlace(place: { file: string; line: number }): string {
  return placeOf(place) + (isGone(place) ? AT_BASE : '');
}

export function acceptedText(finding: DiffFinding): string {
  return `${finding.severity}[${finding.rule}] ${sidedPlace(finding)}: ${finding.message}`;
}

/** The code at the base, where the finding's own is at the head. */
export function earlierOf(finding: AnyFinding): DiffFinding['before'] {
  return isOfChange(finding) && !finding.isGone && finding.before?.excerpt.lines.length ? finding.before : null;
}

/** For the formats that place a finding in the head, and show no code. */
export function changeNotes(finding: AnyFinding): string[] {
  if (!isOfChange(finding)) return [];
  return [
    ...(finding.before ? [`It was at ${placeOf(finding.before)}${AT_BASE}.`] : []),
    ...(finding.accepted ? [] : [`To accept it: --accept ${finding.fingerprint}`]),
  ];
}

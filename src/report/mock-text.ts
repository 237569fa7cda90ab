/** The words of the mock analysis that several formats share. Nothing here is escaped. */
import type { Finding } from '../model/findings.js';
import { type Effectiveness, type MockFile, type MockReport, mostUrgentFirst } from '../model/mock-report.js';
import { percent } from './measure-text.js';
import { digits, plural } from './terminal/text.js';

export const FILES_LISTED = 20;

/** The chain of evidence, up to the fix. Empty for a finding of another rule. */
export function chainOf({ mock }: Finding): [label: string, text: string][] {
  if (!mock) return [];
  const { claim, action, intercept, sees } = mock.chain;
  const links: [string, string | null][] = [
    ['Claim', claim],
    ['Action', action],
    // Where the test never runs, what stands in its way is no double.
    [mock.priority === 'P2' ? 'Obstacle' : 'Double', intercept],
    ['Check', sees],
    ['Scope', `${scopeText(mock.scopes)} (${mock.priority})`],
  ];
  return links.filter((link): link is [string, string] => link[1] !== null);
}

function scopeText(scopes: readonly [number, number][]): string {
  const merged: [number, number][] = [];
  for (const [first, last] of scopes.toSorted(([a], [b]) => a - b)) {
    const before = merged.at(-1);
    if (before && first <= before[1] + 1) before[1] = Math.max(before[1], last);
    else merged.push([first, last]);
  }
  const text = merged.map(([first, last]) => (first === last ? first : `${first}-${last}`)).join(', ');
  return `${/^\d+$/.test(text) ? 'line' : 'lines'} ${text}`;
}

export function effectivenessText({ verificationLines, affectedLines }: Effectiveness): string {
  if (verificationLines === 0) return 'not measured';
  return percent({ covered: verificationLines - affectedLines, total: verificationLines });
}

export function affectedText({ verificationLines, affectedLines }: Effectiveness): string {
  return `${digits(affectedLines)} of ${plural(verificationLines, 'verification line')} affected`;
}

export function effectivenessLine(report: MockReport): string {
  return `Effectiveness: ${effectivenessText(report)} (${affectedText(report)}).`;
}

export function rewriteLine({ rewrite }: MockReport): string {
  return rewrite.length > 0 ? `Rewrite required: ${plural(rewrite.length, 'file')}.` : 'No rewrite required.';
}

export function priorityLine({ priorities }: MockReport): string {
  const counts = Object.entries(priorities).map(([priority, count]) => `${digits(count)} ${priority}`);
  return `Priorities: ${counts.join(', ')}.`;
}

/** The files that have a shown finding, most urgent first. An empty list is left out. */
export function fileLists({ files }: MockReport): { id: string; title: string; files: MockFile[] }[] {
  const faulty = files.filter(({ priority }) => priority !== null).toSorted(mostUrgentFirst);
  return [
    { id: 'rewrite', title: 'Files to rewrite', files: faulty.filter(({ rewriteRequired }) => rewriteRequired) },
    { id: 'mend', title: 'Files to mend', files: faulty.filter(({ rewriteRequired }) => !rewriteRequired) },
  ].filter((list) => list.files.length > 0);
}

export const FILE_HEADS = ['Priority', 'Effectiveness', 'Affected lines'];

export function fileFigures(file: MockFile): string[] {
  const affected = `${digits(file.affectedLines)} of ${digits(file.verificationLines)}`;
  return [file.priority ?? '', effectivenessText(file), affected];
}

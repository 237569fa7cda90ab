/** What a reader has to know before trusting the figures. */
import type { AuditCoverage, ReportRead } from '../../model/coverage.js';
import { plural } from '../../model/words.js';

const NAMED = 3;

function someOf(paths: readonly string[]): string {
  const more = paths.length > NAMED ? ` and ${paths.length - NAMED} more` : '';
  return `${paths.slice(0, NAMED).join(', ')}${more}`;
}

export function staleWarnings(reports: readonly ReportRead[], newer: readonly string[]): string[] {
  if (newer.length === 0) return [];
  const subject = `${someOf(reports.map(({ file }) => file))} ${reports.length === 1 ? 'is' : 'are'}`;
  return [
    `${subject} older than ${plural(newer.length, 'source file')} (${someOf(newer)}): run the tests with coverage again`,
  ];
}

export function notesOn({ leftOut }: AuditCoverage, facts: { widenedTo: string[]; summed: string[] }): string[] {
  const notes: string[] = [];
  const kinds = [
    leftOut.tests > 0 && plural(leftOut.tests, 'test file'),
    leftOut.thirdParty > 0 && plural(leftOut.thirdParty, 'third-party, generated or ignored file'),
  ].filter(Boolean);
  if (kinds.length > 0) notes.push(`Coverage leaves out ${kinds.join(' and ')}.`);
  if (facts.widenedTo.length > 0) {
    const places = someOf(facts.widenedTo.map((path) => path || 'the whole root'));
    notes.push(`The scope names only tests, so coverage is that of ${places}.`);
  }
  if (facts.summed.length > 0) {
    notes.push(`Changed-line coverage leaves out ${someOf(facts.summed)}: the reports give only sums there.`);
  }
  return notes;
}

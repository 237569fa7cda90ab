/** The words of an audit that several formats share. Nothing here is escaped. */
import type { Headline, Rating } from '../model/assessment.js';
import { isAsSevereAs, SEVERITIES, type Severity } from '../model/findings.js';
import type { FindingsReport } from '../model/mock-report.js';
import type { AuditSummary, RuleOutcome } from '../model/reports.js';
import { type GatedReport, isAboutSuite } from './selection.js';
import { digits, plural } from './terminal/text.js';

export const LOW_CONFIDENCE = 'Low confidence: testworth could not tell for sure.';

const CHECK_LABELS = { passed: 'passed', 'not-applicable': 'not applicable', off: 'off' };

export function placeOf(place: { file: string; line: number }): string {
  return isAboutSuite(place) ? 'the whole suite' : `${place.file}:${place.line}`;
}

/** What follows a headline's place. */
export function othersLike({ count, files }: Headline): string {
  if (count === 1) return '';
  return files === 1 ? ` and ${digits(count - 1)} more there` : `, one of ${digits(count)} in ${digits(files)} files`;
}

/** What is lost, or else what was found. */
export function titleOf({ loss, message }: Headline): string {
  return loss ?? message;
}

export function ratingWord({ rating }: Rating): string {
  return rating.replace('-', ' ');
}

/** The first `most` items, and a phrase for the rest where there are any. */
export function firstOf<Item>(items: readonly Item[], most: number): { first: Item[]; rest: string[] } {
  const cut = items.length - most;
  return { first: items.slice(0, most), rest: cut > 0 ? [`and ${digits(cut)} more (add --verbose to see them)`] : [] };
}

function testCount({ tests, files, statuses }: AuditSummary): string {
  const inactive = Object.entries(statuses)
    .filter(([status, count]) => status !== 'active' && count > 0)
    .map(([status, count]) => `${digits(count)} ${status}`);
  return `${digits(tests)} in ${plural(files, 'file')}${inactive.length > 0 ? ` (${inactive.join(', ')})` : ''}`;
}

/** What was found, before what is wrong with it. */
export function foundFacts({ scope, changedSince, summary }: FindingsReport): [label: string, text: string][] {
  const paths = scope.join(', ');
  const changes = `what changed since ${changedSince}${paths && ` in ${paths}`}`;
  const where = changedSince === null ? paths || 'the whole project' : changes;
  if (summary.tests === 0) return [['Scope', where]];
  const layers = Object.entries(summary.layers).filter(([, { files }]) => files > 0);
  return [
    ['Scope', where],
    ['Stacks', summary.stacks.join(', ') || 'generic'],
    ['Frameworks', summary.frameworks.join(', ') || 'unknown'],
    ['Tests', testCount(summary)],
    [
      'Layers',
      layers.map(([layer, { tests }]) => (layers.length > 1 ? `${digits(tests)} ${layer}` : layer)).join(', '),
    ],
  ];
}

export function checkOutcome({ count }: RuleOutcome): string {
  return count === 0 ? 'no new finding' : plural(count, 'finding');
}

/** The checks that found nothing, by why. */
export function quietChecks(checks: readonly RuleOutcome[]): { label: string; rules: string[] }[] {
  return Object.entries(CHECK_LABELS)
    .map(([own, label]) => ({ label, rules: checks.filter(({ status }) => status === own).map(({ rule }) => rule) }))
    .filter(({ rules }) => rules.length > 0);
}

export function totalsLine(
  { summary, unanalysed, baseline, stoppedBy }: GatedReport,
  mark: (text: string, severity: Severity) => string = (text) => text,
): string {
  const present = SEVERITIES.filter((severity) => summary.findings[severity] > 0);
  const total = present.reduce((sum, severity) => sum + summary.findings[severity], 0);
  const parts = present.map((severity) => mark(`${digits(summary.findings[severity])} ${severity}`, severity));
  const noun = baseline ? 'new finding' : 'finding';
  const soFar = stoppedBy ? ' so far' : '';
  const among = summary.tests === undefined ? soFar : ` in ${plural(summary.tests, 'test')}`;
  const found = total === 0 ? `No ${noun}s${among}.` : `${plural(total, noun)}${among}: ${parts.join(', ')}.`;
  return unanalysed.length > 0 ? `${found} ${plural(unanalysed.length, 'file')} not analysed.` : found;
}

/** What the verdicts of `prove` have done to an audit's findings. */
export function provedLines({ summary: { proofs } }: GatedReport): string[] {
  if (!proofs || proofs.proved + proofs.refuted === 0) return [];
  return [`By the verdicts of prove: ${provedText(proofs)}.`];
}

export function provedText({ proved, refuted }: NonNullable<AuditSummary['proofs']>): string {
  return `${plural(proved, 'finding')} proved, ${digits(refuted)} refuted and dropped`;
}

/** One line for each kind of finding that the totals leave out. It holds no text of the project's. */
export function leftOutLines(report: GatedReport): string[] {
  const { summary, baseline } = report;
  const { hidden, suppressed = 0 } = summary;
  const lines = provedLines(report);
  if (baseline) {
    const gone = baseline.gone > 0 ? `; ${digits(baseline.gone)} no longer found (--update-baseline drops them)` : '';
    const how = baseline.known > 0 ? ' (add --no-baseline to see them)' : '';
    lines.push(`${plural(baseline.known, 'known finding')} in the baseline${how}${gone}.`);
  }
  if (suppressed > 0) lines.push(`${plural(suppressed, 'finding')} suppressed by testworth-ignore comments.`);
  if (hidden > 0)
    lines.push(`${plural(hidden, 'less certain finding')} left out (add --min-confidence low to include them).`);
  return lines;
}

export function leftOutFilesText(files: readonly string[]): string {
  return `Left out ${plural(files.length, 'test file')} as vendored, built, a fixture, a link or ignored`;
}

export function gateLine(
  { summary, baseline, stoppedBy, gate: { failOn, passed } }: GatedReport,
  mark: (label: string) => string = (label) => label,
): string {
  const whenPassed = stoppedBy ? 'Incomplete:' : 'Passed:';
  const label = mark(passed ? whenPassed : 'Failed:');
  if (failOn === 'never') return `${label} the gate is off (--fail-on never).`;
  const failing = SEVERITIES.filter((severity) => isAsSevereAs(severity, failOn));
  const count = failing.reduce((sum, severity) => sum + summary.findings[severity], 0);
  const noun = baseline ? 'new finding' : 'finding';
  const subject =
    count === 0 ? `no ${noun}${stoppedBy ? ' so far' : ''} is` : `${plural(count, noun)} ${count === 1 ? 'is' : 'are'}`;
  return `${label} ${subject} ${failOn}${failing.length > 1 ? ' or worse' : ''} (--fail-on ${failOn}).`;
}

/** The wording that the formats of `run` share. */
import { percentText } from '../../model/words.js';
import type { FlakyTest, ResultTotals } from '../../model/results.js';
import type { RunReport, RunSelection, SuiteReport } from '../../model/run-report.js';
import { digits, plural } from '../terminal/text.js';

const FAILURES_SHOWN = 20;
const REASONS_SHOWN = 5;
const MESSAGE_LINES_SHOWN = 24;

export function countsText({ passed, failed, skipped }: ResultTotals): string {
  const parts = Object.entries({ passed, failed, skipped }).filter(([, count]) => count > 0);
  return parts.map(([word, count]) => `${digits(count)} ${word}`).join(', ') || 'no tests';
}

export function statusWord({ status, timedOut, runs }: SuiteReport): string {
  if (timedOut) return 'timed out';
  return status === 'passed' && runs === 0 ? 'not run' : status;
}

export function secondsText(seconds: number): string {
  return `${seconds.toFixed(1)} s`;
}

export function placeText({ file, line }: { file: string | null; line: number | null }): string {
  return file !== null && line !== null ? `${file}:${line}` : (file ?? '');
}

export function flakyText({ name, failures, runs, causes }: FlakyTest): string {
  const why = causes.map(({ what, line }) => `; ${what} at line ${line}`).join('');
  return `${name} failed ${failures} of ${plural(runs, 'run')}${why}`;
}

/** As a POSIX shell would take it. */
export function commandText(command: readonly string[]): string {
  return command.map((word) => (/^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`)).join(' ');
}

export function messageLines(message: string, verbose: boolean): string[] {
  const lines = message.trimEnd().replaceAll('\t', '    ').split(/\r?\n/);
  if (verbose || lines.length <= MESSAGE_LINES_SHOWN) return lines;
  return [...lines.slice(0, MESSAGE_LINES_SHOWN), `(${plural(lines.length - MESSAGE_LINES_SHOWN, 'more line')})`];
}

export function shownFailures(
  { failures }: SuiteReport,
  verbose: boolean,
): { shown: SuiteReport['failures']; rest: string[] } {
  const shown = verbose ? failures : failures.slice(0, FAILURES_SHOWN);
  const left = failures.length - shown.length;
  return { shown, rest: left > 0 ? [`${plural(left, 'more failure')}; --verbose shows them.`] : [] };
}

export function warningsOf({ suites, warnings }: RunReport): string[] {
  return [...suites.flatMap((suite) => suite.warnings.map((warning) => `${suite.suiteName}: ${warning}`)), ...warnings];
}

/** What was selected, and then why. */
export function selectionLines(selection: RunSelection | null, verbose: boolean): string[] {
  if (!selection) return [];
  const { modes, selected, total, budget, widened, notes } = selection;
  const shown = verbose ? widened : widened.slice(0, REASONS_SHOWN);
  const left = widened.length - shown.length;
  const shares =
    budget &&
    `The budget holds ${percentText(budget.reachShare)} of the reach in ${percentText(budget.timeShare)} of the time (${secondsText(budget.seconds)}, without the runner's start).`;
  return [
    `Selected ${digits(selected)} of ${plural(total, 'declared test')}, by ${modes.map((mode) => `--${mode}`).join(' and ')}.`,
    ...(shares ? [shares] : []),
    ...shown.map(({ suiteName, file, reason }) => `${suiteName}: ${file === null ? '' : `${file} `}${reason}.`),
    ...(left > 0 ? [`${plural(left, 'more reason')}; --verbose shows them.`] : []),
    ...notes,
  ];
}

export function closingLines({ excluded, recorded }: RunReport): string[] {
  return [
    ...(excluded.length > 0 ? [`Excluded by the config: ${excluded.join(', ')}.`] : []),
    ...(recorded.length > 0 ? [`Kept in the record: ${recorded.join(', ')}.`] : []),
  ];
}

export function verdictText({ status, interrupted, dryRun, suites, totals, duration }: RunReport): string {
  if (dryRun) return `Dry run: ${plural(suites.length, 'suite')}, none started.`;
  const word = interrupted ? 'Interrupted' : { passed: 'Passed', failed: 'Failed', error: 'Error' }[status];
  const errors = suites.filter((suite) => suite.status === 'error').length;
  const broken = errors > 0 ? ` (${errors} with an error)` : '';
  return `${word}: ${countsText(totals)} in ${plural(suites.length, 'suite')}${broken}, ${secondsText(duration)}.`;
}

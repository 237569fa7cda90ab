/** The words of a proof's report that several formats share. Nothing here is escaped. */
import type { Severity } from '../model/findings.js';
import { groupBy } from '../model/group.js';
import type { JudgedFunction, ProofCounts, ProofReport } from '../model/proof.js';
import { compareText } from '../model/words.js';
import { leftOutLines, totalsLine } from './audit-text.js';
import { percent } from './measure-text.js';
import { testPlace } from './proof-evidence.js';
import type { GatedReport } from './selection.js';
import { digits, plural } from './terminal/text.js';

export const COUNT_HEADS = ['Functions', 'Run', 'Checked', 'Unchecked', 'Unknown'];

const STOPS = { 'time-limit': 'The time limit ended this run early', interrupt: 'This run was interrupted' };
const LEFT_OUT = {
  fails: 'fails with nothing broken',
  flaky: 'is flaky',
  'order-dependent': 'depends on the order of the tests',
};

export interface GapList {
  label: string;
  title: string;
  items: { file: string; detail: string }[];
}

/** For the parts that every gated report shares. Its left-out tests are among the `gapLists`. */
export function gated(report: ProofReport): GatedReport {
  return { ...report, leftOut: [] };
}

export function scopeText({ base, scope, shard }: Pick<ProofReport, 'base' | 'scope' | 'shard'>): string {
  const paths = scope.join(', ');
  const changes = `what changed since ${base?.slice(0, 7)}${paths && ` in ${paths}`}`;
  return (base === null ? paths || 'the whole project' : changes) + (shard ? `, part ${shard}` : '');
}

export function depthText({ depth }: ProofReport): string {
  return depth === 'lines' ? 'functions and single lines' : 'whole functions';
}

export function triedLine(report: ProofReport): string {
  return `Tried breaks of ${depthText(report)} in ${scopeText(report)} (${report.duration.toFixed(1)} s).`;
}

export function uncheckedOf({ run, checked }: ProofCounts): number {
  return run - checked;
}

export function unreachedOf({ functions, run, unknown }: ProofCounts): number {
  return functions - run - unknown;
}

export function countCells(counts: ProofCounts): string[] {
  return [counts.functions, counts.run, counts.checked, uncheckedOf(counts), counts.unknown].map(digits);
}

/** Those where "run" and "checked" are furthest apart come first. */
export function worstFiles({ files }: ProofReport): ProofReport['files'] {
  const open = ({ functions, checked }: ProofCounts): number => functions - checked;
  return files
    .filter(({ functions }) => functions > 0)
    .toSorted((a, b) => uncheckedOf(b) - uncheckedOf(a) || open(b) - open(a) || compareText(a.file, b.file));
}

function functionsLine({ summary }: ProofReport): string {
  const { functions, run, checked, unknown } = summary;
  if (functions === 0) return 'No function to break.';
  if (unknown === functions) return `No function could be judged: ${digits(unknown)} unknown.`;
  const share = (covered: number): string => percent({ covered, total: functions });
  const rest = Object.entries({ unchecked: uncheckedOf(summary), 'not reached': unreachedOf(summary), unknown })
    .filter(([, count]) => count > 0)
    .map(([label, count]) => `${digits(count)} ${label}`);
  const both = `${digits(run)} run (${share(run)}), ${digits(checked)} checked (${share(checked)})`;
  return `${plural(functions, 'function')}: ${both}${rest.length > 0 ? `; ${rest.join(', ')}` : ''}.`;
}

export function breaksText({ summary: { breaks, statuses, reused } }: ProofReport): string {
  const parts = Object.entries(statuses)
    .filter(([, count]) => count > 0)
    .map(([status, count]) => `${digits(count)} ${status === 'timeout' ? 'timed out' : status.replace('-', ' ')}`);
  const earlier = reused > 0 ? ` (${digits(reused)} from an earlier run)` : '';
  return `${plural(breaks, 'break')}${earlier}${parts.length > 0 ? `: ${parts.join(', ')}` : ''}`;
}

export function stopLines({ stoppedBy }: ProofReport): string[] {
  return stoppedBy === null ? [] : [`${STOPS[stoppedBy]}: what was left is unknown.`];
}

function uncoveredSuites({ suites }: ProofReport): GapList['items'] {
  return suites.flatMap(({ suiteName, problem }) => (problem === null ? [] : [{ file: suiteName, detail: problem }]));
}

/** Whether the report says nothing of some part of its scope. */
export function hasGaps(report: ProofReport): boolean {
  const { stoppedBy, summary, unanalysed } = report;
  const open = summary.unknown + summary.statuses.unknown + unanalysed.length + uncoveredSuites(report).length;
  return stoppedBy !== null || open > 0;
}

export function gapCounts(report: ProofReport): string[] {
  const [suites, tests] = [uncoveredSuites(report).length, report.leftOut.length];
  return [
    ...(suites > 0 ? [`${plural(suites, 'suite')} not covered.`] : []),
    ...(tests > 0 ? [`${plural(tests, 'test')} left out.`] : []),
  ];
}

/** The counts, a line of each kind that there is. It holds no text of the project's. */
export function summaryLines(report: ProofReport, mark?: (text: string, severity: Severity) => string): string[] {
  return [
    functionsLine(report),
    ...(report.summary.breaks > 0 ? [`${breaksText(report)}.`] : []),
    [totalsLine(gated(report), mark), ...gapCounts(report)].join(' '),
    ...leftOutLines(gated(report)),
    ...stopLines(report),
  ];
}

/** Unless `inFull`, those with one reason share a row. */
function unknownItems(unknown: JudgedFunction[], inFull: boolean): GapList['items'] {
  const groups = [...groupBy(unknown, ({ reason }) => reason).values()].toSorted((a, b) => b.length - a.length);
  return (inFull ? groups.flat().map((each) => [each]) : groups).map((alike) => {
    const { file, line, name, reason = 'no verdict' } = alike[0]!;
    const more = alike.length > 1 ? ` and ${digits(alike.length - 1)} more` : '';
    return { file: `${file}:${line}`, detail: `${name}${more}: ${reason}` };
  });
}

/** What the run could not speak for. */
export function gapLists(report: ProofReport, inFull: boolean): GapList[] {
  const suites = uncoveredSuites(report);
  const unknown = report.functions.filter(({ verdict }) => verdict === 'unknown');
  const tests = report.leftOut.map((test) => ({
    file: testPlace(test) || '(no file)',
    detail: `"${test.name}" ${LEFT_OUT[test.reason]}`,
  }));
  return [
    { label: 'Suites', title: `${plural(suites.length, 'suite')} not covered, and not scored`, items: suites },
    { label: 'Left out', title: `${plural(tests.length, 'test')} left out`, items: tests },
    {
      label: 'Unknown',
      title: `${plural(unknown.length, 'function')} unknown, neither checked nor unchecked`,
      items: unknownItems(unknown, inFull),
    },
  ].filter(({ items }) => items.length > 0);
}

/** For the formats in which a gap can only be a warning. */
export function withGapWarnings(report: ProofReport): GatedReport {
  const gaps = gapLists(report, false).map(({ title, items }) => {
    const first = items.slice(0, 5).map(({ file, detail }) => `${file}: ${detail}`);
    return `${title}. ${[...first, ...(items.length > first.length ? ['and others'] : [])].join('; ')}`;
  });
  return { ...gated(report), warnings: [...stopLines(report), ...gaps, ...report.warnings] };
}

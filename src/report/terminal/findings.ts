import type { Finding } from '../../model/findings.js';
import { findRule } from '../../rules/index.js';
import { placeOf } from '../audit-text.js';
import { type GatedReport, isAboutSuite, isWorthDetail, shownFindings } from '../selection.js';
import type { View } from '../view.js';
import { diagnostic } from './diagnostic.js';
import { escapeControls } from './escape.js';
import { palette } from './palette.js';
import { groupBy } from '../../model/group.js';
import { digits, longest, plural } from './text.js';

const MAX_SKIPS = 10;
const NAME_FILES_PAST = 20;
const FILES_NAMED = 3;
const MOST_BRIEF = 15;

function divide(report: GatedReport, verbose: boolean): { shown: Finding[]; counted: Finding[] } {
  const shown: Finding[] = [];
  const counted: Finding[] = [];
  let skips = 0;
  for (const finding of shownFindings(report)) {
    const pastCut = finding.rule === 'skipped-test' && ++skips > MAX_SKIPS;
    (verbose || (isWorthDetail(finding, report) && !pastCut) ? shown : counted).push(finding);
  }
  return { shown, counted };
}

function worstFiles(findings: Finding[]): string[] {
  const worst = [...groupBy(findings, ({ file }) => file)].toSorted(([, a], [, b]) => b.length - a.length);
  return worst.slice(0, FILES_NAMED).map(([file, own]) => `${digits(own.length)} in ${escapeControls(file)}`);
}

function counts(counted: Finding[], view: View): string[] {
  if (counted.length === 0) return [];
  const paint = palette(view.color);
  const groups = groupBy(counted, ({ severity, rule }) => `${severity}[${rule}]`);
  const labelWidth = longest([...groups.keys()]);
  const lines = [`${paint.bold(`${plural(counted.length, 'finding')} not shown`)} (add --verbose to see the code)`];
  for (const [label, findings] of groups) {
    const { severity, rule } = findings[0]!;
    const files = plural(new Set(findings.map(({ file }) => file)).size, 'file');
    const amount = `${digits(findings.length)}${rule === 'skipped-test' && severity === 'medium' ? ' more' : ''}`;
    lines.push(
      `  ${paint[severity](label.padEnd(labelWidth))}  ${amount} in ${isAboutSuite(findings[0]!) ? 'the whole suite' : files}`,
    );
    if (rule === 'debug-output' && findings.length > NAME_FILES_PAST) {
      lines.push(...worstFiles(findings).map((text) => `${' '.repeat(labelWidth + 6)}${paint.dim(text)}`));
    }
  }
  return lines;
}

function briefly(findings: Finding[], view: View): string[] {
  if (findings.length === 0) return [];
  const paint = palette(view.color);
  const line = (finding: Finding): string => {
    const { severity, rule, message } = finding;
    return `  ${paint[severity](`${severity}[${rule}]`)} ${escapeControls(`${placeOf(finding)}: ${message}`)}`;
  };
  return [`${paint.bold(`${digits(findings.length)} more`)} (add --verbose to see the code)`, ...findings.map(line)];
}

/** One block a finding, worst first, then one that counts the rest. Those past `mostInFull` get a line, or are counted. */
export function findingBlocks(report: GatedReport, view: View, mostInFull = Infinity): string[][] {
  const { shown, counted } = divide(report, view.verbose);
  const past = view.verbose ? [] : shown.splice(mostInFull);
  const explained = new Set<string>();
  const blocks = shown.map((finding) => {
    const why = explained.has(finding.rule) ? undefined : findRule(finding.rule)?.why;
    explained.add(finding.rule);
    return diagnostic(finding, view, why);
  });
  return [...blocks, briefly(past.slice(0, MOST_BRIEF), view), counts([...past.slice(MOST_BRIEF), ...counted], view)];
}

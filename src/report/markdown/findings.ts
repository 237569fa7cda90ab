import type { Finding } from '../../model/findings.js';
import type { FindingsReport } from '../../model/mock-report.js';
import { findRule } from '../../rules/index.js';
import { LOW_CONFIDENCE, placeOf } from '../audit-text.js';
import { chainOf } from '../mock-text.js';
import { isAboutSuite, isWorthDetail, shownFindings } from '../selection.js';
import { groupBy } from '../../model/group.js';
import { digits, plural } from '../terminal/text.js';
import { bullets, code, codeBlock, details, prose, stack } from './syntax.js';

export function place(where: { file: string; line: number }): string {
  return isAboutSuite(where) ? placeOf(where) : code(placeOf(where));
}

function entry(finding: Finding, withFix: boolean): string[] {
  const { message, confidence, excerpt, file, fix } = finding;
  return stack(
    [`${place(finding)}: ${prose(message)}${confidence === 'low' ? ` (${LOW_CONFIDENCE})` : ''}`],
    excerpt.lines.length > 0 ? codeBlock(excerpt.lines, /\.(\w+)$/.exec(file)?.[1]) : [],
    bullets(chainOf(finding).map(([name, link]) => `**${name}:** ${prose(link)}`)),
    withFix ? [`**Fix:** ${prose(fix)}`] : [],
  );
}

function label(findings: Finding[]): string {
  const first = findings[0]!;
  const files = isAboutSuite(first) ? '' : ` in ${plural(new Set(findings.map(({ file }) => file)).size, 'file')}`;
  return `${first.severity}: ${first.rule}, ${plural(findings.length, 'finding')}${files}`;
}

/** What the findings of one rule share is said once, above them. */
function group(findings: Finding[], most: number): string[] {
  const { rule, severity, effort, fix } = findings[0]!;
  const listed = findings.slice(0, most);
  const oneFix = listed.every((finding) => finding.fix === fix);
  const why = findRule(rule)?.why;
  const cut = findings.length - listed.length;
  const body = stack(
    why ? [`**Why it matters:** ${prose(why)}`] : [],
    [oneFix ? `**Fix** (effort ${effort}): ${prose(fix)}` : `**Effort:** ${effort}`],
    listed.flatMap((finding) => [...entry(finding, !oneFix), '']).slice(0, -1),
    cut > 0 ? [`_${digits(cut)} more cut for length._`] : [],
  );
  return details(label(findings), body, severity === 'critical' && listed.length <= 3);
}

/** The findings by severity and rule, with at most `most` of each spelled out, and how many that cuts. */
export function findingsSection(
  report: FindingsReport,
  verbose: boolean,
  most: number,
): { lines: string[]; cut: number } {
  const groups = [...groupBy(shownFindings(report), ({ severity, rule }) => `${severity} ${rule}`).values()];
  const inFull = groups.filter(([first]) => verbose || isWorthDetail(first!, report));
  const mild = groups.filter((own) => !inFull.includes(own));
  const lines = stack(
    groups.length > 0 ? ['### Findings'] : [],
    ...(most > 0 ? inFull.map((own) => group(own, most)) : [bullets(inFull.map(label))]),
    mild.length > 0 ? ['Counted only (`--verbose` lists them):', '', ...bullets(mild.map(label))] : [],
  );
  return { lines, cut: inFull.reduce((sum, own) => sum + Math.max(0, own.length - most), 0) };
}

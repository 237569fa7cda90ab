import { type Excerpt, type Finding, isAsSevereAs } from '../../model/findings.js';
import { findRule } from '../../rules/index.js';
import { LOW_CONFIDENCE, placeOf } from '../audit-text.js';
import { AT_BASE, earlierOf } from '../diff-text.js';
import { chainOf } from '../mock-text.js';
import { breakOf, diffLines, isOfProof, proofOf } from '../proof-evidence.js';
import { type GatedReport, isAboutSuite, isGone, isOfChange, isWorthDetail, shownFindings } from '../selection.js';
import { groupBy } from '../../model/group.js';
import { digits, plural } from '../terminal/text.js';
import { bullets, code, codeBlock, details, prose, stack } from './syntax.js';

const MOST_BROKEN_LINES = 12;

export function place(where: { file: string; line: number }): string {
  return isAboutSuite(where) ? placeOf(where) : code(placeOf(where)) + (isGone(where) ? AT_BASE : '');
}

function codeOf({ file, excerpt }: { file: string; excerpt: Excerpt }): string[] {
  return excerpt.lines.length > 0 ? codeBlock(excerpt.lines, /\.(\w+)$/.exec(file)?.[1]) : [];
}

function entry(finding: Finding, withFix: boolean): string[] {
  const { message, confidence, fix } = finding;
  const earlier = earlierOf(finding);
  const broken = breakOf(finding, MOST_BROKEN_LINES);
  return stack(
    [`${place(finding)}: ${prose(message)}${confidence === 'low' ? ` (${LOW_CONFIDENCE})` : ''}`],
    earlier ? stack([`Before, at ${place(earlier)}:`], codeOf(earlier), ['After:']) : [],
    broken?.elsewhere === null ? [] : codeOf(finding),
    broken?.elsewhere ? [`The break, at ${code(broken.elsewhere)}:`] : [],
    broken ? codeBlock(diffLines(broken), 'diff') : [],
    bullets([...chainOf(finding), ...proofOf(finding)].map(([name, link]) => `**${name}:** ${prose(link)}`)),
    withFix ? [`**Fix:** ${prose(fix)}`] : [],
    isOfChange(finding) ? [`To accept it: ${code(`--accept ${finding.fingerprint}`)}`] : [],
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
  const isUrgent = isAsSevereAs(severity, isOfChange(findings[0]!) || isOfProof(findings[0]!) ? 'high' : 'critical');
  return details(label(findings), body, isUrgent && listed.length <= 3);
}

/** The findings by severity and rule, with at most `most` of each spelled out, and how many that cuts. */
export function findingsSection(report: GatedReport, verbose: boolean, most: number): { lines: string[]; cut: number } {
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

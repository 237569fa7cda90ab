import type { Finding } from '../../model/findings.js';
import { LOW_CONFIDENCE, placeOf } from '../audit-text.js';
import { AT_BASE, earlierOf } from '../diff-text.js';
import { chainOf } from '../mock-text.js';
import { breakOf, type BreakRow, proofOf } from '../proof-evidence.js';
import { isAboutSuite, isGone, isOfChange } from '../selection.js';
import type { View } from '../view.js';
import { escapeControls } from './escape.js';
import { type ExcerptRow, excerptRows, plainRows } from './excerpt.js';
import { palette } from './palette.js';
import { hang } from './text.js';

const MIN_CODE_WIDTH = 40;
const MOST_BROKEN_LINES = 4;

function place(finding: Finding): string {
  if (finding.excerpt.lines.length > 0) return `${placeOf(finding)}:${finding.column}`;
  return isAboutSuite(finding) || finding.line > 1 ? placeOf(finding) : finding.file;
}

/** One finding with its place, its code and its fix, and `why` it matters where that is given. */
export function diagnostic(finding: Finding, view: View, why?: string): string[] {
  const { severity, rule, confidence, excerpt } = finding;
  const paint = palette(view.color);
  const earlier = earlierOf(finding);
  const lastLines = [excerpt, earlier?.excerpt ?? excerpt].map(({ firstLine, lines }) => firstLine + lines.length - 1);
  const broken = breakOf(finding, view.verbose ? Infinity : MOST_BROKEN_LINES);
  const brokenLines = broken?.rows.map(({ line }) => line ?? 0) ?? [];
  const margin = ' '.repeat(String(Math.max(...lastLines, ...brokenLines)).length);
  const bar = paint.frame(`${margin} |`);
  const note = (label: string, text: string): string[] => {
    const lead = `${margin} ${paint.frame('=')} ${paint.help(`${label}:`)} `;
    return hang(lead, `${margin} = ${label}: `.length, escapeControls(text), view.width);
  };
  const lines = [
    paint[severity](`${severity}[${rule}]`) + paint.bold(`: ${escapeControls(finding.message)}`),
    `${margin}${paint.frame('-->')} ${escapeControls(place(finding))}${isGone(finding) ? AT_BASE : ''}`,
  ];
  const codeWidth = Math.max(view.width - `${margin} | `.length, MIN_CODE_WIDTH);
  const row = ({ line, text, underline }: ExcerptRow): string[] => [
    `${paint.frame(`${String(line).padStart(margin.length)} |`)} ${text}`.trimEnd(),
    ...(underline ? [`${bar} ${' '.repeat(underline.offset)}${paint[severity]('^'.repeat(underline.length))}`] : []),
  ];
  const side = (label: string): string => `${bar} ${paint.dim(escapeControls(label))}`;
  const code = excerptRows(finding, codeWidth).flatMap(row);
  const brokenRow = ({ sign, line, text }: BreakRow): string => {
    const shown = plainRows({ firstLine: 0, lines: [text] }, codeWidth)[0]!.text;
    const lead = paint.frame(String(line ?? '').padStart(margin.length));
    if (sign === ' ') return `${lead} ${paint.frame('|')} ${shown}`.trimEnd();
    return `${lead} ${{ '-': paint.removed, '+': paint.good, '…': paint.dim }[sign](`${sign} ${shown}`.trimEnd())}`;
  };
  if (broken) {
    const above = broken.elsewhere === null ? [] : [...code, side(`the break, at ${broken.elsewhere}:`)];
    lines.push(bar, ...above, ...broken.rows.map(brokenRow), bar);
  } else if (earlier) {
    const label = earlier.file === finding.file ? 'before:' : `before, in ${earlier.file}:`;
    lines.push(side(label), ...plainRows(earlier.excerpt, codeWidth).flatMap(row), side('after:'), ...code, bar);
  } else if (isGone(finding)) lines.push(side('before:'), ...code, side('after: gone'), bar);
  else if (code.length > 0) lines.push(bar, ...code, bar);
  if (why) lines.push(...note('why', why));
  for (const [label, text] of [...chainOf(finding), ...proofOf(finding)])
    lines.push(...note(label.toLowerCase(), text));
  if (confidence === 'low') lines.push(...note('note', LOW_CONFIDENCE));
  lines.push(...note('fix', `${finding.fix} (effort ${finding.effort})`));
  if (isOfChange(finding)) lines.push(...note('accept', `a reviewer can pass it with --accept ${finding.fingerprint}`));
  return lines;
}

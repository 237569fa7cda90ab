import type { Finding } from '../../model/findings.js';
import { LOW_CONFIDENCE, placeOf } from '../audit-text.js';
import { chainOf } from '../mock-text.js';
import { isAboutSuite } from '../selection.js';
import type { View } from '../view.js';
import { escapeControls } from './escape.js';
import { excerptRows } from './excerpt.js';
import { palette } from './palette.js';
import { hang } from './text.js';

const MIN_CODE_WIDTH = 40;

function place(finding: Finding): string {
  if (finding.excerpt.lines.length > 0) return `${placeOf(finding)}:${finding.column}`;
  return isAboutSuite(finding) || finding.line > 1 ? placeOf(finding) : finding.file;
}

/** One finding with its place, its code and its fix, and `why` it matters where that is given. */
export function diagnostic(finding: Finding, view: View, why?: string): string[] {
  const { severity, rule, confidence, excerpt } = finding;
  const paint = palette(view.color);
  const margin = ' '.repeat(String(excerpt.firstLine + excerpt.lines.length - 1).length);
  const bar = paint.frame(`${margin} |`);
  const note = (label: string, text: string): string[] => {
    const lead = `${margin} ${paint.frame('=')} ${paint.help(`${label}:`)} `;
    return hang(lead, `${margin} = ${label}: `.length, escapeControls(text), view.width);
  };
  const hasCode = excerpt.lines.length > 0;
  const lines = [
    paint[severity](`${severity}[${rule}]`) + paint.bold(`: ${escapeControls(finding.message)}`),
    `${margin}${paint.frame('-->')} ${escapeControls(place(finding))}`,
    ...(hasCode ? [bar] : []),
  ];
  const codeWidth = Math.max(view.width - `${margin} | `.length, MIN_CODE_WIDTH);
  for (const { line, text, underline } of excerptRows(finding, codeWidth)) {
    lines.push(`${paint.frame(`${String(line).padStart(margin.length)} |`)} ${text}`.trimEnd());
    if (underline) lines.push(`${bar} ${' '.repeat(underline.offset)}${paint[severity]('^'.repeat(underline.length))}`);
  }
  if (hasCode) lines.push(bar);
  if (why) lines.push(...note('why', why));
  for (const [label, text] of chainOf(finding)) lines.push(...note(label.toLowerCase(), text));
  if (confidence === 'low') lines.push(...note('note', LOW_CONFIDENCE));
  return [...lines, ...note('fix', `${finding.fix} (effort ${finding.effort})`)];
}

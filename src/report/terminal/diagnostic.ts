import type { Finding } from '../../model/findings.js';
import type { View } from '../view.js';
import { escapeControls } from './escape.js';
import { excerptRows } from './excerpt.js';
import { palette } from './palette.js';
import { hang } from './text.js';

const MIN_CODE_WIDTH = 40;

/** One finding with its place, its code and its fix. */
export function diagnostic(finding: Finding, view: View): string[] {
  const { severity, rule, confidence, excerpt } = finding;
  const paint = palette(view.color);
  const margin = ' '.repeat(String(excerpt.firstLine + excerpt.lines.length - 1).length);
  const bar = paint.frame(`${margin} |`);
  const note = (label: string, text: string): string[] => {
    const lead = `${margin} ${paint.frame('=')} ${paint.help(`${label}:`)} `;
    return hang(lead, `${margin} = ${label}: `.length, escapeControls(text), view.width);
  };
  const lines = [
    paint[severity](`${severity}[${rule}]`) + paint.bold(`: ${escapeControls(finding.message)}`),
    `${margin}${paint.frame('-->')} ${escapeControls(finding.file)}:${finding.line}:${finding.column}`,
    bar,
  ];
  const codeWidth = Math.max(view.width - `${margin} | `.length, MIN_CODE_WIDTH);
  for (const { line, text, underline } of excerptRows(finding, codeWidth)) {
    lines.push(`${paint.frame(`${String(line).padStart(margin.length)} |`)} ${text}`.trimEnd());
    if (underline) lines.push(`${bar} ${' '.repeat(underline.offset)}${paint[severity]('^'.repeat(underline.length))}`);
  }
  lines.push(bar);
  if (confidence === 'low') lines.push(...note('note', 'Low confidence: testworth could not tell for sure.'));
  return [...lines, ...note('fix', finding.fix)];
}

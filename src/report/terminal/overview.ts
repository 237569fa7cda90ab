import type { AuditReport, AuditSummary } from '../../model/reports.js';
import type { View } from '../view.js';
import { escapeControls } from './escape.js';
import { palette } from './palette.js';
import { digits, hang, plural } from './text.js';

const LABEL_WIDTH = 12;

function testCount({ tests, files, statuses }: AuditSummary): string {
  const inactive = Object.entries(statuses)
    .filter(([status, count]) => status !== 'active' && count > 0)
    .map(([status, count]) => `${digits(count)} ${status}`);
  return `${digits(tests)} in ${plural(files, 'file')}${inactive.length > 0 ? ` (${inactive.join(', ')})` : ''}`;
}

function layerCounts({ layers }: AuditSummary): string[] {
  return Object.entries(layers)
    .filter(([, { tests }]) => tests > 0)
    .map(([layer, { files, tests }]) => `${layer}: ${plural(tests, 'test')} in ${plural(files, 'file')}`);
}

/** What was found, before what is wrong with it. */
export function overview({ scope, summary }: AuditReport, view: View): string[] {
  const paint = palette(view.color);
  const row = (label: string, text: string): string[] =>
    hang(paint.bold(label.padEnd(LABEL_WIDTH)), LABEL_WIDTH, escapeControls(text), view.width);
  const scopeRow = row('Scope', scope.join(', ') || 'the whole project');
  if (summary.tests === 0) return scopeRow;
  return [
    ...scopeRow,
    ...row('Stacks', summary.stacks.join(', ') || 'generic'),
    ...row('Frameworks', summary.frameworks.join(', ') || 'unknown'),
    ...row('Tests', testCount(summary)),
    ...layerCounts(summary).flatMap((text, index) => row(index === 0 ? 'Layers' : '', text)),
  ];
}

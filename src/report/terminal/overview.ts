import type { FindingsReport } from '../../model/mock-report.js';
import { foundFacts } from '../audit-text.js';
import type { View } from '../view.js';
import { escapeControls } from './escape.js';
import { palette } from './palette.js';
import { hang } from './text.js';

const LABEL_WIDTH = 12;

export function overview(report: FindingsReport, view: View): string[] {
  const paint = palette(view.color);
  return foundFacts(report).flatMap(([label, text]) =>
    hang(paint.bold(label.padEnd(LABEL_WIDTH)), LABEL_WIDTH, escapeControls(text), view.width),
  );
}

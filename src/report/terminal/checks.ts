import type { RuleOutcome } from '../../model/reports.js';
import type { View } from '../view.js';
import { palette, type Palette } from './palette.js';
import { longest, plural } from './text.js';

function outcome({ status, count }: RuleOutcome, paint: Palette): string {
  if (status === 'failed') return paint.bad(plural(count, 'finding'));
  if (status === 'passed') return paint.good('passed');
  return paint.dim(status === 'off' ? 'off' : 'not applicable');
}

export function checkTable(checks: RuleOutcome[], view: View): string[] {
  const paint = palette(view.color);
  const width = longest(checks.map(({ rule }) => rule));
  const rows = checks.map((check) => `  ${check.rule.padEnd(width)}  ${outcome(check, paint)}`);
  return [`${paint.bold('Checks')} (\`testworth rules <id>\` explains one)`, ...rows];
}

import type { RuleOutcome } from '../../model/reports.js';
import { checkOutcome, quietChecks } from '../audit-text.js';
import type { View } from '../view.js';
import { palette } from './palette.js';
import { digits, hang, longest } from './text.js';

/** A row for each check with findings, and a paragraph for each other outcome. */
export function checkTable(checks: RuleOutcome[], view: View): string[] {
  const paint = palette(view.color);
  const rows = [
    ...checks
      .filter(({ status }) => status === 'failed')
      .map((check) => ({ label: checkOutcome(check), rules: [check.rule], tone: paint.bad })),
    ...quietChecks(checks).map((row) => ({ ...row, tone: row.label === 'passed' ? paint.good : paint.dim })),
  ];
  const width = longest(rows.map(({ label }) => label));
  return [
    `${paint.bold('Checks')} (\`testworth rules <id>\` explains one)`,
    ...rows.flatMap(({ label, rules, tone }) =>
      hang(`  ${tone(label.padEnd(width))}  `, width + 4, rules.join(', '), view.width),
    ),
  ];
}

/** The checks with findings by name, and the others as counts. */
export function checkLine(checks: RuleOutcome[], view: View): string[] {
  const failed = checks.filter(({ count }) => count > 0).map(({ rule, count }) => `${rule} (${digits(count)})`);
  const quiet = quietChecks(checks).map(({ label, rules }) => `${rules.length} ${label}`);
  const text = `${[failed, quiet]
    .filter((part) => part.length > 0)
    .map((part) => part.join(', '))
    .join('; ')}.`;
  return [`${palette(view.color).bold('Checks')} (--verbose shows all)`, ...hang('  ', 2, text, view.width)];
}

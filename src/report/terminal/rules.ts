import type { RuleInfo } from '../../model/findings.js';
import { ruleFacts, ruleSections } from '../rule-text.js';
import type { View } from '../view.js';
import { palette } from './palette.js';
import { groupBy } from '../../model/group.js';
import { hang, longest, page, wrap } from './text.js';

const PROSE_WIDTH = 100;

function explanation(rule: RuleInfo, view: View): string[][] {
  const paint = palette(view.color);
  const width = Math.min(view.width, PROSE_WIDTH);
  const section = (title: string, lines: string[]): string[] => [title, ...lines.map((line) => `  ${line}`.trimEnd())];
  return [
    [
      ...hang(`${paint.bold(rule.id)}: `, rule.id.length + 2, rule.summary, width),
      ...ruleFacts(rule).flatMap(([label, text]) => hang(`  ${label.padEnd(10)}`, 12, text, width)),
    ],
    ...ruleSections(rule).map(([title, text]) => section(paint.bold(title), wrap(text, width - 2))),
    ...(rule.example
      ? [
          section(paint.bad('Reported'), rule.example.bad.trimEnd().split('\n')),
          section(paint.good('Better'), rule.example.good.trimEnd().split('\n')),
        ]
      : []),
  ];
}

function table(rules: RuleInfo[], view: View): string[][] {
  const paint = palette(view.color);
  const idWidth = longest(rules.map(({ id }) => id));
  const severityWidth = longest(rules.map(({ severity }) => severity));
  const row = ({ id, severity, summary }: RuleInfo): string[] => {
    const label = `  ${id.padEnd(idWidth)}  ${paint[severity](severity.padEnd(severityWidth))}  `;
    return hang(label, idWidth + severityWidth + 6, summary, view.width);
  };
  const groups = [...groupBy(rules, ({ group }) => group)];
  return [
    ...groups.map(([group, own]) => [paint.bold(group), ...own.flatMap(row)]),
    ['`testworth rules <id>` explains a rule, with an example.'],
  ];
}

export function renderRules({ rules }: { rules: RuleInfo[] }, view: View): string {
  const inFull = view.verbose || rules.length === 1;
  return page(inFull ? rules.flatMap((rule) => explanation(rule, view)) : table(rules, view));
}

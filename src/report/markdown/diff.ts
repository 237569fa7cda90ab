import type { DiffReport } from '../../model/diff.js';
import { firstOf, gateLine } from '../audit-text.js';
import { acceptedFindings, comparedLine, summaryLines } from '../diff-text.js';
import type { View } from '../view.js';
import { asComment } from './comment.js';
import { place } from './findings.js';
import { remarks } from './sections.js';
import { bullets, prose, stack, text } from './syntax.js';

const MOST_ACCEPTED = 50;

function accepted(report: DiffReport, verbose: boolean): string[] {
  const { first, rest } = firstOf(acceptedFindings(report), verbose ? Infinity : MOST_ACCEPTED);
  const items = first.map((each) => `${each.severity}: ${each.rule}, ${place(each)}: ${prose(each.message)}`);
  return items.length > 0 ? stack(['### Accepted'], bullets([...items, ...rest])) : [];
}

export function renderDiffMarkdown(report: DiffReport, { verbose }: View): string {
  return asComment(report, verbose, {
    opening: [['## Test changes'], [[gateLine(report, (label) => `**${label}**`), ...summaryLines(report)].join(' ')]],
    body: (findings, fitted) => [
      fitted('the scope', [text(comparedLine(report))]),
      findings,
      fitted('the accepted findings', accepted(report, verbose)),
      fitted('the notes', remarks(report, verbose)),
    ],
  });
}

/** One way in which a file is looser, and the one problem that a file's add up to. */
import type { Workspace } from '../../../analysis/workspace/index.js';
import type { ChangeProblem, Location } from '../../../model/diff.js';
import { CONFIDENCES, type Confidence, SEVERITIES, type Severity } from '../../../model/findings.js';
import { groupBy } from '../../../model/group.js';
import { Lines } from '../../../model/lines.js';
import { type Change, textAt } from '../change.js';

/** A file, and the words that lead to a line of it, in the order in which they are written. */
export interface Place {
  file: string;
  words: readonly string[];
  /** Where the search starts. */
  offset?: number;
}

export interface Loosening {
  message: string;
  before?: Place;
  after?: Place;
  severity: Severity;
  confidence: Confidence;
}

const LONGEST_QUOTE = 80;

export function quoted(text: string): string {
  const line = text.replaceAll(/\s+/g, ' ').trim();
  return `\`${line.length > LONGEST_QUOTE ? `${line.slice(0, LONGEST_QUOTE - 1)}…` : line}\``;
}

/** The readers keep no positions, so the line is searched for. A word that is not there is passed over. */
function locationOf(side: Workspace, { file, words, offset = 0 }: Place): Location {
  const lines = new Lines(textAt(side, file) ?? '');
  let at = offset;
  for (const word of words) at = Math.max(at, lines.text.indexOf(word, at));
  const line = lines.lineAt(at);
  const [start, text] = [lines.startOf(line), lines.textOf(line)];
  return { file, lines, at: { start: start + text.length - text.trimStart().length, end: start + text.length } };
}

/** What is unsure is counted apart, so that it neither hides nor swells what is sure. */
export function problemsOf({ base, head }: Change, found: readonly Loosening[]): ChangeProblem[] {
  const sorted = found.toSorted(
    (a, b) =>
      SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity) ||
      CONFIDENCES.indexOf(a.confidence) - CONFIDENCES.indexOf(b.confidence),
  );
  const groups = groupBy(
    sorted,
    ({ before, after, confidence }) => `${confidence === 'low'} ${(after ?? before)!.file}`,
  );
  return [...groups.values()].map((group) => {
    const { before, after, message, severity, confidence } = group[0]!;
    const more = group.length - 1;
    return {
      rule: 'gate-weakened',
      before: before && locationOf(base, before),
      after: after && locationOf(head, after),
      message: more > 0 ? `${message}, and ${more} more in this file` : message,
      severity,
      confidence,
      identity: group
        .map((one) => one.message)
        .toSorted()
        .join('\n'),
    };
  });
}

/** Those of `items` that have no like among `others`. Each of those answers for one. */
export function without<Item>(items: readonly Item[], others: readonly Item[], keyOf: (item: Item) => string): Item[] {
  const left = groupBy(others, keyOf);
  return items.filter((item) => left.get(keyOf(item))?.pop() === undefined);
}

import type { Headline } from '../../../model/assessment.js';
import { type FixableFinding, isAsSevereAs, SEVERITIES } from '../../../model/findings.js';
import { groupBy } from '../../../model/group.js';
import type { Layer } from '../../../model/project.js';
import { findRule } from '../../../rules/index.js';
import { lossOf, lostLayers, type Measures } from './loss.js';

const MOST_HEADLINES = 5;
const FEWEST_HEADLINES = 2;

const rank = ({ severity }: Pick<Headline, 'severity'>): number => SEVERITIES.indexOf(severity);
const sizeOf = ({ bareLines, extent }: FixableFinding): number => bareLines ?? extent ?? 1;

const isMild = ({ severity }: Headline): boolean => !isAsSevereAs(severity, 'medium');

/** The worst of a rule's findings: the severest, then the largest, then one of the file that has the most. */
function worstOf(findings: readonly FixableFinding[]): FixableFinding {
  const byFile = groupBy(findings, ({ file }) => file);
  const inFile = ({ file }: FixableFinding): number => byFile.get(file)?.length ?? 0;
  return findings.toSorted((a, b) => rank(a) - rank(b) || sizeOf(b) - sizeOf(a) || inFile(b) - inFile(a))[0]!;
}

/** One for each rule, and one for each layer that is mostly skipped, by the protection that is lost. */
export function headlinesOf(findings: readonly FixableFinding[], measures: Measures): Headline[] {
  const lost = lostLayers(measures);
  const lostLayerOf = ({ rule, layer }: FixableFinding): Layer | undefined =>
    lost.find((it) => rule === 'skipped-test' && it === layer);
  // That one only repeats the focus markers.
  const own = findings.filter(({ rule }) => rule !== 'multiple-focused-files');
  const ranked = [...groupBy(own, (finding) => `${finding.rule} ${lostLayerOf(finding)}`).values()].map((all) => {
    const worst = worstOf(all);
    const { rule, severity, file, line, message } = worst;
    const { share, words: loss } = lossOf(rule, all, measures, lostLayerOf(worst));
    const files = new Set(all.map((finding) => finding.file)).size;
    const consequence = findRule(rule)?.why ?? '';
    return { share, headline: { rule, severity, count: all.length, files, file, line, message, loss, consequence } };
  });
  const inOrder = ranked
    .toSorted(
      ({ share: m, headline: a }, { share: n, headline: b }) =>
        Number(isMild(a)) - Number(isMild(b)) || n - m || rank(a) - rank(b) || b.count - a.count,
    )
    .map(({ headline }) => headline)
    .filter((headline, index) => index < FEWEST_HEADLINES || !isMild(headline));
  // What blocks the release is always among them.
  const isBlocking = ({ severity }: Headline): number => Number(severity === 'critical');
  const kept = inOrder.toSorted((a, b) => isBlocking(b) - isBlocking(a)).slice(0, MOST_HEADLINES);
  return inOrder.filter((headline) => kept.includes(headline));
}

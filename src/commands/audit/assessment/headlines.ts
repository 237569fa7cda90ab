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

/** What blocks the release comes first, and what is only untidy last. */
function tier({ severity }: Headline): number {
  if (severity === 'critical') return 0;
  return isAsSevereAs(severity, 'medium') ? 1 : 2;
}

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
  return ranked
    .toSorted(
      ({ share: m, headline: a }, { share: n, headline: b }) =>
        tier(a) - tier(b) || n - m || rank(a) - rank(b) || b.count - a.count,
    )
    .map(({ headline }) => headline)
    .filter(({ severity }, index) => index < FEWEST_HEADLINES || isAsSevereAs(severity, 'medium'))
    .slice(0, MOST_HEADLINES);
}

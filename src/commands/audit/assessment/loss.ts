/** How much protection findings cost. The weights are published in docs/audit.md. */
import type { FixableFinding } from '../../../model/findings.js';
import type { Layer } from '../../../model/project.js';
import type { AuditReport } from '../../../model/reports.js';
import { plural } from '../../../model/words.js';
import { findRule } from '../../../rules/index.js';

export type Measures = Pick<AuditReport, 'summary' | 'pyramid' | 'coverage'> & { skipped: Record<Layer, number> };

export interface Loss {
  /** Of all the protection that the suite could give, from 0 to 1. */
  share: number;
  /** Null where nothing can be counted. */
  words: string | null;
}

interface Cost {
  /** How much of one test's worth is lost. */
  weight: number;
  /** What follows "1 test", and what follows "2 tests". */
  words: [one: string, many: string];
}

/**
 * By rule, or else by group. The runner at least reports a skip. A test that runs still catches a crash, and one with a
 * flawed check may have sound ones.
 */
const COSTS: Record<string, Cost> = {
  'skipped-test': { weight: 0.75, words: ['is skipped', 'are skipped'] },
  'never-run': { weight: 1, words: ['never runs', 'never run'] },
  'shadowed-test': { weight: 1, words: ['is replaced by a namesake', 'are replaced by namesakes'] },
  'empty-test': { weight: 1, words: ['is empty', 'are empty'] },
  'no-assertion': { weight: 0.5, words: ['checks nothing', 'check nothing'] },
  'cannot-fail': { weight: 0.5, words: ['has a check that cannot fail', 'have a check that cannot fail'] },
  'mocked-subject': { weight: 0.5, words: ['does not run its real subject', 'do not run their real subject'] },
  'call-only-assertion': { weight: 0.5, words: ['checks only calls on a double', 'check only calls on doubles'] },
  'mocked-boundary': { weight: 0.5, words: ['mocks what it claims to use', 'mock what they claim to use'] },
  mocks: { weight: 0.5, words: ['relies on a double for what it checks', 'rely on doubles for what they check'] },
  'hardcoded-sleep': { weight: 0.1, words: ['waits for a fixed time', 'wait for a fixed time'] },
};

const FEWEST_IN_A_LAYER = 5;

/** The layers in which over half of the tests are skipped. */
export function lostLayers({ summary: { layers, tests }, skipped }: Measures): Layer[] {
  return (['unit', 'integration', 'e2e'] as const).filter((layer) => {
    const size = layers[layer].tests;
    return size >= FEWEST_IN_A_LAYER && size < tests && skipped[layer] * 2 > size;
  });
}

/** A test with several findings counts once, and a finding on a group counts its tests. */
function testsUnder(findings: readonly FixableFinding[], isOneEach: boolean): number {
  const sizes = new Map<string, number>();
  for (const { file, place, fingerprint, extent, test } of findings) {
    const size = extent ?? (test === null ? 0 : 1);
    sizes.set(isOneEach || extent !== undefined ? fingerprint : `${file}${place?.names}`, size);
  }
  return [...sizes.values()].reduce((sum, size) => sum + size, 0);
}

/** `findings` are of one rule; with `layer`, they are the skips of that lost layer. */
export function lossOf(rule: string, findings: readonly FixableFinding[], measures: Measures, layer?: Layer): Loss {
  const { summary, coverage, pyramid, skipped } = measures;
  // It can switch off any number of tests, and the run stays green.
  if (rule === 'focused-test') return { share: 1, words: null };
  const bare = findings.reduce((sum, { bareLines = 0 }) => sum + bareLines, 0);
  if (bare > 0 && coverage?.overall) {
    const unit = rule === 'changed-coverage' ? 'changed line' : coverage.totals.lines ? 'line' : 'statement';
    return { share: bare / coverage.overall.total, words: `no test runs ${plural(bare, unit)}` };
  }
  const cost = COSTS[rule] ?? COSTS[findRule(rule)?.group ?? ''];
  let tests = testsUnder(findings, (cost?.weight ?? 0) > 0.5);
  // A skip inside a skipped group is two findings on one test.
  if (rule === 'skipped-test') {
    const elsewhere = lostLayers(measures).reduce((rest, lost) => rest - skipped[lost], summary.statuses.skipped);
    tests = Math.min(tests, layer ? skipped[layer] : elsewhere);
  }
  if (!cost || tests === 0) return { share: 0, words: null };
  const share = (tests * cost.weight) / Math.max(summary.tests, tests);
  const verb = cost.words[tests === 1 ? 0 : 1];
  if (!layer || !pyramid) return { share, words: `${plural(tests, 'test')} ${verb}` };
  const { tests: size, target } = pyramid.layers[layer];
  return {
    share: Math.max(share, ((tests / size) * target) / 100),
    words: `${tests} of ${plural(size, `${layer} test`)} ${verb}`,
  };
}

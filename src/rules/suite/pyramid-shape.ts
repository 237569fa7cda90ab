import type { Pyramid, PyramidVerdict } from '../../model/assessment.js';
import type { Severity } from '../../model/findings.js';
import type { Layer } from '../../model/project.js';
import type { AuditSummary } from '../../model/reports.js';
import type { Rule } from '../rule.js';

type Shares = Record<Layer, number>;

interface Shape {
  verdict: PyramidVerdict;
  holds(shares: Shares): boolean;
  meaning: string;
  /** Missing for the shape that is no finding. */
  severity?: Severity;
  fix?: string;
}

const TARGETS: Shares = { unit: 70, integration: 20, e2e: 10 };

/** With fewer test files, the shares say little. */
export const FEWEST_FILES = 20;

const between = (share: number, low: number, high: number): boolean => low <= share && share <= high;

const UNEVEN: Shape = {
  verdict: 'uneven',
  holds: () => true,
  meaning: 'The layers are off the 70/20/10 target, though none dominates where it should not.',
  severity: 'info',
};

/** The first that holds is the verdict. */
const SHAPES: Shape[] = [
  {
    verdict: 'unit-absent',
    holds: ({ unit }) => unit === 0,
    meaning: 'There are no unit tests, so every fault is found slowly and far from its cause.',
    severity: 'high',
    fix: 'Add unit tests, starting with the logic that changes most.',
  },
  {
    verdict: 'inverted',
    holds: ({ e2e }) => e2e > 30,
    meaning: 'Over 30% of the test files are end-to-end, the slowest and flakiest kind.',
    severity: 'medium',
    fix: 'Move the checks that need no browser or device down to integration and unit tests.',
  },
  {
    verdict: 'middle-heavy',
    holds: ({ integration }) => integration > 50,
    meaning: 'Over half of the test files are integration tests.',
    severity: 'medium',
    fix: 'Test the branches of the logic in unit tests, and keep integration tests for the wiring.',
  },
  {
    verdict: 'narrow',
    holds: (shares) => Object.values(shares).filter(Boolean).length === 1,
    meaning: 'Every test file is in one layer, so none shows that the parts work together.',
    severity: 'medium',
    fix: 'Add a few tests that cross the real boundaries. If some already do, name their layer in the config.',
  },
  {
    verdict: 'balanced',
    holds: ({ unit, integration, e2e }) => between(unit, 50, 85) && between(integration, 10, 35) && between(e2e, 2, 20),
    meaning: 'The layers are close to the 70/20/10 target.',
  },
];

function shapeOf(layers: AuditSummary['layers'], by: 'files' | 'tests'): Shape {
  const { unit, integration, e2e } = layers;
  const percent = (layer: typeof unit): number => (layer[by] * 100) / (unit[by] + integration[by] + e2e[by]);
  const shares = { unit: percent(unit), integration: percent(integration), e2e: percent(e2e) };
  return SHAPES.find(({ holds }) => holds(shares)) ?? UNEVEN;
}

/** `holdsByTests` is false where counting tests, and not files, gives a shape that needs no action. */
export function pyramidOf({ files, layers }: Pick<AuditSummary, 'files' | 'layers'>): {
  pyramid: Pyramid;
  shape: Shape;
  holdsByTests: boolean;
} {
  const shareOf = (layer: Layer): number => (layers[layer].files * 100) / files;
  const shape = shapeOf(layers, 'files');
  const { severity = 'info' } = shapeOf(layers, 'tests');
  const row = (layer: Layer): Pyramid['layers'][Layer] => ({
    ...layers[layer],
    share: Math.round(shareOf(layer) * 10) / 10,
    target: TARGETS[layer],
  });
  const { verdict, meaning } = shape;
  return {
    shape,
    holdsByTests: severity !== 'info',
    pyramid: { verdict, meaning, layers: { unit: row('unit'), integration: row('integration'), e2e: row('e2e') } },
  };
}

export const pyramidShape: Rule = {
  id: 'pyramid-shape',
  aliases: ['audit/P1', 'audit/P2', 'audit/P3'],
  group: 'suite',
  severity: 'medium',
  severityNote:
    'high with no unit tests; info for a library, under 20 test files, when the layers are only uneven, when the counts of tests do not bear the shape out, for `middle-heavy` with a broad unit layer (20 files and a quarter of all), and for `narrow` where no path or config declares a layer',
  effort: 'L',
  summary: 'The test files are badly spread over the unit, integration and end-to-end layers.',
  why: 'Unit tests find a fault quickly and near its cause, and only the higher layers show that the parts work together.',
  firesOn:
    'The first of these that holds, by files: no unit files (`unit-absent`), e2e over 30% (`inverted`), integration over 50% (`middle-heavy`), one layer only (`narrow`), and any other shape that is not balanced (`uneven`).',
  quietOn:
    'Unit 50 to 85%, integration 10 to 35% and e2e 2 to 20% (`balanced`), and an audit that is narrowed to less than a whole project.',
  fix: 'Add tests to the thin layers, towards 70% unit, 20% integration and 10% end-to-end.',
  example: null,
  appliesTo: () => false,
};

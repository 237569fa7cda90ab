/** The cut-offs here are published in docs/report.md. */
import type { Area, PyramidVerdict, Rating } from '../../../model/assessment.js';
import type { Finding } from '../../../model/findings.js';
import type { AuditReport } from '../../../model/reports.js';
import type { Settings } from '../../../model/settings.js';
import { plural } from '../../../model/words.js';
import { RULES } from '../../../rules/index.js';

export type Facts = Pick<AuditReport, 'summary' | 'checks' | 'pyramid' | 'coverage' | 'unanalysed' | 'results'> & {
  lacksCoverage?: boolean;
};

/** An area that is rated by its findings for every hundred tests. */
interface Density {
  area: Area;
  rules: readonly string[];
  what: string;
  /** Strong up to the first, and weak over the second. */
  limits: [strong: number, weak: number];
}

const inGroup = (group: string): string[] => RULES.filter((rule) => rule.group === group).map(({ id }) => id);

const DENSITIES: Density[] = [
  {
    area: 'assertions',
    rules: ['empty-test', 'no-assertion', ...inGroup('cannot-fail')],
    what: 'missing or void check',
    limits: [0.5, 3],
  },
  { area: 'determinism', rules: ['hardcoded-sleep'], what: 'fixed sleep', limits: [0.5, 3] },
  { area: 'mocks', rules: inGroup('mocks'), what: 'mock finding', limits: [0.5, 3] },
];

const PYRAMID_RATINGS: Record<PyramidVerdict, Rating['rating']> = {
  balanced: 'strong',
  uneven: 'adequate',
  narrow: 'adequate',
  'middle-heavy': 'adequate',
  inverted: 'weak',
  'unit-absent': 'weak',
};

/** `findings` are those that are sure enough, in the baseline or not. */
export function ratingsOf(facts: Facts, findings: readonly Finding[], settings: Settings): Rating[] {
  const [assertions, determinism, mocks] = DENSITIES.map((density) => byDensity(density, facts, findings));
  const all = [
    coverageRating(facts, settings),
    pyramidRating(facts),
    focusRating(facts, findings),
    assertions,
    determinism,
    hygieneRating(facts, findings),
    mocks,
  ];
  return all.filter((rating) => rating !== undefined);
}

function wasChecked({ checks }: Facts, rules: readonly string[]): boolean {
  return checks.some(({ rule, status }) => rules.includes(rule) && (status === 'passed' || status === 'failed'));
}

function notMeasured(area: Area, reason: string): Rating {
  return { area, rating: 'not-measured', reason };
}

function grade(perHundred: number, [strong, weak]: Density['limits']): Rating['rating'] {
  if (perHundred > weak) return 'weak';
  return perHundred > strong ? 'adequate' : 'strong';
}

function coverageRating({ coverage }: Facts, { thresholds }: Settings): Rating {
  if (!coverage?.overall) return notMeasured('coverage', coverage ? 'the reports hold no data' : 'no coverage report');
  const percent = (coverage.overall.covered * 100) / coverage.overall.total;
  const rating =
    percent < thresholds.weakCoveragePercent
      ? 'weak'
      : percent < thresholds.strongCoveragePercent
        ? 'adequate'
        : 'strong';
  // Rounded down, so that a figure under a limit never reads as the limit.
  return {
    area: 'coverage',
    rating,
    reason: `${Math.floor(percent * 10) / 10}% of ${coverage.totals.lines ? 'lines' : 'statements'}`,
  };
}

function pyramidRating(facts: Facts): Rating {
  const { pyramid } = facts;
  if (!pyramid) return notMeasured('pyramid', 'no tests');
  if (!wasChecked(facts, ['pyramid-shape'])) return notMeasured('pyramid', 'not judged in this scope');
  return { area: 'pyramid', rating: PYRAMID_RATINGS[pyramid.verdict], reason: pyramid.verdict };
}

function focusRating(facts: Facts, findings: readonly Finding[]): Rating {
  if (!wasChecked(facts, ['focused-test'])) return notMeasured('focus', 'does not apply');
  const count = findings.filter(({ rule }) => rule === 'focused-test').length;
  return { area: 'focus', rating: count > 0 ? 'weak' : 'strong', reason: plural(count, 'focus marker') };
}

function byDensity({ area, rules, what, limits }: Density, facts: Facts, findings: readonly Finding[]): Rating {
  const { tests } = facts.summary;
  if (tests === 0 || !wasChecked(facts, rules)) return notMeasured(area, tests === 0 ? 'no tests' : 'not checked');
  const count = findings.filter(({ rule }) => rules.includes(rule)).length;
  return {
    area,
    rating: grade((count * 100) / tests, limits),
    reason: `${plural(count, what)} in ${plural(tests, 'test')}`,
  };
}

function hygieneRating(facts: Facts, findings: readonly Finding[]): Rating {
  const { tests, statuses } = facts.summary;
  if (!wasChecked(facts, ['skipped-test', 'todo-test', 'debug-output']))
    return notMeasured('hygiene', tests === 0 ? 'no tests' : 'not checked');
  const prints = findings.filter(({ rule }) => rule === 'debug-output').length;
  const reason = `${statuses.skipped} skipped, ${statuses.todo} todo and ${plural(prints, 'debug line')} in ${plural(tests, 'test')}`;
  return {
    area: 'hygiene',
    rating: grade(((statuses.skipped + statuses.todo + prints) * 100) / tests, [2, 10]),
    reason,
  };
}

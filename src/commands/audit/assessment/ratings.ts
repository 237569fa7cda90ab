/** The cut-offs here are published in docs/audit.md. */
import type { Area, PyramidVerdict, Rating } from '../../../model/assessment.js';
import type { Finding } from '../../../model/findings.js';
import type { AuditReport } from '../../../model/reports.js';
import type { Settings } from '../../../model/settings.js';
import { plural } from '../../../model/words.js';
import { findRule, RULES } from '../../../rules/index.js';
import { lostLayers, type Measures } from './loss.js';

export type Facts = Pick<AuditReport, 'checks' | 'unanalysed' | 'results'> &
  Measures & {
    lacksCoverage?: boolean;
  };

/** An area that is rated by its findings for every hundred tests. */
interface Density {
  area: Area;
  what: string;
  /** Strong up to the first, and weak over the second. */
  limits: [strong: number, weak: number];
}

/** By rule, or else by group. What neither names is hygiene, so that every finding bears on a rating. */
const AREAS: Record<string, Area> = {
  coverage: 'coverage',
  'pyramid-shape': 'pyramid',
  'focused-test': 'focus',
  'multiple-focused-files': 'focus',
  'empty-test': 'assertions',
  'no-assertion': 'assertions',
  'cannot-fail': 'assertions',
  'hardcoded-sleep': 'determinism',
  'never-run': 'hygiene',
  mocks: 'mocks',
};

const areaOf = (rule: string): Area => AREAS[rule] ?? AREAS[findRule(rule)?.group ?? ''] ?? 'hygiene';

const DENSITIES: Density[] = [
  { area: 'assertions', what: 'missing or void check', limits: [0.5, 3] },
  { area: 'determinism', what: 'fixed sleep', limits: [0.5, 3] },
  { area: 'mocks', what: 'mock finding', limits: [0.5, 3] },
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
    pyramidRating(facts, findings),
    focusRating(facts, findings),
    assertions,
    determinism,
    hygieneRating(facts, findings),
    mocks,
  ];
  return all.filter((rating) => rating !== undefined).map((rating) => heldDown(rating, findings));
}

/** No area is rated better than the findings that decide the release allow. */
function heldDown(rating: Rating, findings: readonly Finding[]): Rating {
  const own = findings.filter(({ rule }) => areaOf(rule) === rating.area);
  const critical = own.filter(({ severity }) => severity === 'critical').length;
  const high = own.filter(({ severity }) => severity === 'high').length;
  const to = (limit: Rating['rating'], why: string): Rating => ({
    ...rating,
    rating: limit,
    reason: `${rating.reason}; ${why}`,
  });
  if (rating.rating === 'weak') return rating;
  if (critical > 0) return to('weak', plural(critical, 'critical finding'));
  if (rating.rating === 'adequate') return rating;
  if (high > 0) return to('adequate', plural(high, 'high finding'));
  return own.some(({ rule }) => rule === 'changed-coverage') ? to('adequate', 'too few of the changed lines') : rating;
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

function pyramidRating(facts: Facts, findings: readonly Finding[]): Rating {
  const { pyramid } = facts;
  if (!pyramid) return notMeasured('pyramid', 'no tests');
  if (!wasChecked(facts, ['pyramid-shape'])) return notMeasured('pyramid', 'not judged in this scope');
  const isExcused = findings.some(({ rule, severity }) => rule === 'pyramid-shape' && severity === 'info');
  if (isExcused && pyramid.verdict !== 'uneven')
    return notMeasured('pyramid', `${pyramid.verdict}, which is no fault here`);
  return { area: 'pyramid', rating: PYRAMID_RATINGS[pyramid.verdict], reason: pyramid.verdict };
}

function focusRating(facts: Facts, findings: readonly Finding[]): Rating {
  if (!wasChecked(facts, ['focused-test'])) return notMeasured('focus', 'does not apply');
  const count = findings.filter(({ rule }) => rule === 'focused-test').length;
  return { area: 'focus', rating: count > 0 ? 'weak' : 'strong', reason: plural(count, 'focus marker') };
}

function byDensity({ area, what, limits }: Density, facts: Facts, findings: readonly Finding[]): Rating {
  const rules = RULES.map(({ id }) => id).filter((id) => areaOf(id) === area);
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
  const unrun = findings.filter(({ rule }) => rule === 'never-run').length;
  const reason = `${statuses.skipped} skipped, ${unrun > 0 ? `${unrun} never run, ` : ''}${statuses.todo} todo and ${plural(prints, 'debug line')} in ${plural(tests, 'test')}`;
  const lost = lostLayers(facts);
  if (lost.length > 0)
    return { area: 'hygiene', rating: 'weak', reason: `${reason}; most ${lost.join(' and ')} tests are skipped` };
  const count = statuses.skipped + unrun + statuses.todo + prints;
  return { area: 'hygiene', rating: grade((count * 100) / tests, [2, 10]), reason };
}

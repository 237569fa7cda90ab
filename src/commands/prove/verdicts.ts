/** Joins what each suite has shown into one verdict for each function. */
import type { SurveyedTest } from '../../model/breaks.js';
import { groupBy } from '../../model/group.js';
import type { BreakStatus, FunctionVerdict, JudgedBreak, JudgedFunction, TestPlace } from '../../model/proof.js';
import { type Case, isNoticed } from './cases.js';
import type { Docket } from './docket.js';
import type { Target } from './targets.js';

/** Where suites differ, the first of these holds. */
const PRECEDENCE: BreakStatus[] = ['killed', 'timeout', 'invalid', 'unknown', 'survived', 'not-reached'];
const STOPPED = 'the run was stopped before it was settled';

export type Settled = Case & { status: BreakStatus };

export interface Judged {
  target: Target;
  verdict: FunctionVerdict;
  reason?: string;
  cases: Settled[];
  /** A test got past the guards at its start, or it has none. */
  ranPastGuards: boolean;
}

/** The cases of a suite that should have run these functions, and could not. */
export function untried(targets: readonly Target[], reason = STOPPED): Settled[] {
  return targets.flatMap((target) =>
    target.breaks
      .filter(({ ifSeen }) => ifSeen === undefined)
      .map((one) => ({ target, break: one, tests: [], sharedIn: [], steps: [], status: 'unknown', reason })),
  );
}

export function settledIn(docket: Docket): Settled[] {
  return docket.cases.flatMap((one): Settled[] => {
    if (one.status) return [one as Settled];
    return docket.isOpen(one) ? [{ ...one, status: 'unknown', reason: STOPPED }] : [];
  });
}

function joined(cases: readonly Settled[]): Settled {
  const [first] = cases.toSorted((a, b) => PRECEDENCE.indexOf(a.status) - PRECEDENCE.indexOf(b.status));
  return { ...first!, tests: cases.flatMap(({ tests }) => tests) };
}

function verdictOf(cases: readonly Settled[]): Pick<Judged, 'verdict' | 'reason'> {
  const standIns = cases.filter((one) => one.break.kind === 'body');
  const having = (status: BreakStatus): Settled | undefined => standIns.find((one) => one.status === status);
  if (standIns.some(isNoticed)) return { verdict: 'checked' };
  if (having('unknown')) return { verdict: 'unknown', reason: having('unknown')!.reason };
  if (having('survived')) return { verdict: 'unchecked' };
  return having('not-reached')
    ? { verdict: 'not-reached' }
    : { verdict: 'unknown', reason: 'no stand-in for it compiles' };
}

export function judged(targets: readonly Target[], cases: readonly Settled[], dockets: readonly Docket[]): Judged[] {
  const byTarget = groupBy(cases, ({ target }) => target.id);
  const ran = new Set<string>();
  for (const { survey } of dockets)
    for (const ids of [...survey.tests.map(({ hits }) => hits), ...survey.shared.values()])
      for (const id of ids) ran.add(id);
  return targets.flatMap((target) => {
    const own = [...groupBy(byTarget.get(target.id) ?? [], (one) => one.break.id).values()].map(joined);
    const ranPastGuards = target.pastGuards === undefined || ran.has(target.pastGuards);
    return own.length > 0 ? [{ target, ...verdictOf(own), cases: own, ranPastGuards }] : [];
  });
}

export function placeOfTest({ suite, name, file, line }: SurveyedTest): TestPlace {
  return { name: [...suite, name].join(' > '), file, line };
}

function breakOf({ break: { id: _id, ifSeen: _ifSeen, ...rest }, status, kill }: Settled): JudgedBreak {
  const killedBy = kill && ({ ...placeOfTest(kill.test), how: kill.isAssertion ? 'assertion' : 'crash' } as const);
  return { ...rest, status, ...(killedBy && { killedBy }) };
}

export function functionOf({ target: { file, line, endLine, name }, verdict, reason, cases }: Judged): JudgedFunction {
  return { file, line, endLine, name, verdict, ...(reason && { reason }), breaks: cases.map(breakOf) };
}

/** The checks that look at one file at a time. */
import { type PlanCheck, type Risk, TAKEN_TO_RUN, type Tier } from '../../../model/smoke.js';
import { drivesUi, holdText, move, outcome, type Candidate, type Concern, type Placement } from './placement.js';

interface Limit {
  id: string;
  title: string;
  /** The earliest tier that a file may have when there is a reason, or with `latest` the last. */
  tier: Tier;
  latest?: true;
  reason(file: Candidate): string | null;
}

const UNFIT_FOR_T0: Partial<Record<Risk['kind'], string>> = {
  flaky: 'has been seen flaky',
  network: 'uses the network',
  sleep: 'sleeps',
  timing: 'depends on timing',
};

function unsteadiness(file: Candidate): string | null {
  for (const [kind, text] of Object.entries(UNFIT_FOR_T0)) {
    const risk = file.risks.find((candidate) => candidate.kind === kind);
    if (risk) return `it ${text} (line ${risk.line})`;
  }
  return drivesUi(file) ? 'it drives a UI' : null;
}

export function runsToday({ currentPlan }: Candidate): string | null {
  if (currentPlan === null) return null;
  return currentPlan === TAKEN_TO_RUN ? 'CI may run it today' : `CI runs it today (${currentPlan})`;
}

/** The strictest come first, so that a file moves once. */
export const LIMITS: Limit[] = [
  {
    id: 'protects-something',
    title: 'No file in T0 or T1 is all skipped or unable to fail',
    tier: 'T2',
    reason: ({ worthless }) => worthless,
  },
  {
    id: 'special-kinds',
    title: 'Screenshot, accessibility, performance and developer tool tests are T2 at best',
    tier: 'T2',
    reason: ({ speciality, isOfTool }) =>
      isOfTool
        ? 'it tests a developer tool that no CI step or scheme tests today, so it is T2 at best'
        : speciality && `${speciality} tests are T2 at best`,
  },
  {
    id: 'steady',
    title: 'No T0 test sleeps, depends on timing, uses the network, drives a UI or has been seen flaky',
    tier: 'T1',
    reason: unsteadiness,
  },
  {
    id: 'nothing-dropped',
    title: 'No test that CI runs today drops out',
    tier: 'T2',
    latest: true,
    reason: runsToday,
  },
];

export function isAllowedIn(tier: Tier, file: Candidate): boolean {
  return (
    !file.isUnrunnable && LIMITS.every((limit) => limit.latest || tier >= limit.tier || limit.reason(file) === null)
  );
}

/** Moves each file that is past the limit. One that is held there fails the check. */
export function enforce(limit: Limit, placements: readonly Placement[], untold: Concern[] = []): PlanCheck {
  const broken: Concern[] = [];
  const moved: Concern[] = [];
  for (const placement of placements) {
    const isPast = limit.latest ? placement.tier > limit.tier : placement.tier < limit.tier;
    const reason = isPast ? limit.reason(placement.file) : null;
    if (reason === null) continue;
    if (placement.hold)
      broken.push({ file: placement.file.file, detail: `${holdText(placement.hold)}, but ${reason}` });
    else moved.push(move(placement, limit.tier, reason));
  }
  return outcome(limit.id, limit.title, { broken, untold, moved });
}

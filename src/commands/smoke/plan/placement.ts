import type { PlanCheck, PlannedFile, ScoredFile, Tier } from '../../../model/smoke.js';

export type Candidate = ScoredFile & Pick<PlannedFile, 'currentPlan'>;

/** A tier that the planner may not change. `saved` is one that a person has reviewed, and has not pinned. */
export interface Hold {
  tier: Tier;
  by: 'pin' | 'override' | 'saved';
}

/** A file while its tier is being decided. */
export interface Placement {
  file: Candidate;
  tier: Tier;
  hold: Hold | undefined;
  /** Why it is not in the tier that its score proposes. */
  reasons: string[];
}

export type Concern = PlanCheck['concerns'][number];

const HELD: Record<Hold['by'], string> = { pin: 'pinned to', override: 'configured as', saved: 'saved in' };

export function holdText({ tier, by }: Hold): string {
  return `${HELD[by]} ${tier}`;
}

export function move(placement: Placement, tier: Tier, reason: string): Concern {
  const detail = `moved from ${placement.tier} to ${tier}: ${reason}`;
  placement.tier = tier;
  placement.reasons.push(reason);
  return { file: placement.file.file, detail };
}

/** In whole milliseconds, so that a sum does not depend on its order. */
export function millisecondsOf(placements: readonly Placement[]): number {
  return placements.reduce((sum, { file }) => sum + Math.round(file.seconds * 1000), 0);
}

/** What breaks a check comes before what it moved. */
export function outcome(id: string, title: string, broken: Concern[], moved: Concern[] = []): PlanCheck {
  return { id, title, status: broken.length > 0 ? 'failed' : 'passed', concerns: [...broken, ...moved] };
}

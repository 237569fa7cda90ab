import type { PlanCheck, PlannedFile, ScoredFile, Tier } from '../../../model/smoke.js';
import type { FileReach } from '../score/reach.js';

export type Candidate = ScoredFile &
  Pick<PlannedFile, 'currentPlan'> & {
    /** No generated job could run it, in any tier. */
    isUnrunnable?: boolean;
    /** It tests a developer tool that nothing tests today. */
    isOfTool?: boolean;
    reach?: FileReach;
  };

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
  /** It stands for a core flow in T1, so other files make room for it. */
  isKeyFlow?: boolean;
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

/** A browser or a device, or on a mobile platform any screen. A web component that is rendered in memory is none. */
export function drivesUi({ type, platform, layer }: Candidate): boolean {
  return type === 'ui' && !(platform === 'node' && layer === 'unit');
}

export function outcome(
  id: string,
  title: string,
  { broken = [], untold = [], moved = [] }: Partial<Record<'broken' | 'untold' | 'moved', Concern[]>>,
): PlanCheck {
  const status = broken.length > 0 ? 'failed' : untold.length > 0 ? 'unknown' : 'passed';
  return { id, title, status, concerns: [...broken, ...untold, ...moved] };
}

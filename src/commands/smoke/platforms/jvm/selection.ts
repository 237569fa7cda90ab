import type { GeneratedFile } from '../../../../host/generated.js';
import type { PlannedFile } from '../../../../model/smoke.js';
import { pathIn, upwardsFrom } from '../../../../model/paths.js';
import type { Generation, ScheduledTier, WorkflowStep } from '../support.js';
import type { Placed } from './modules.js';

/** What one build runs at one tier. */
export interface TierRequest extends Generation {
  tier: ScheduledTier;
  build: string;
  /** Where this build's files go, in the output folder. */
  folder: string;
  members: Placed<PlannedFile>[];
  classesOf(placed: Placed, depth: 'outer' | 'exact'): string[];
}

export interface Selection {
  files: GeneratedFile[];
  steps: WorkflowStep[];
  /** Commands that need an emulator, to run from the root. */
  onDevice: string[];
  notes: string[];
}

/** The nearest wrapper script as a path from the root, or nothing. */
export function wrapperAbove({ layout, build }: TierRequest, script: string): string | undefined {
  return upwardsFrom(build)
    .map((above) => pathIn(above, script))
    .find((path) => layout.has(path));
}

import type { GeneratedFile } from '../../../../host/generated.js';
import type { PlannedFile } from '../../../../model/smoke.js';
import type { Generation, ScheduledTier, WorkflowStep } from '../support.js';
import type { Placed } from '../../../../toolchains/jvm/modules.js';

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

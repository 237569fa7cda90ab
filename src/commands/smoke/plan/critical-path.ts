import type { PlanCheck, Platform } from '../../../model/smoke.js';
import { type Concern, move, outcome, type Placement } from './placement.js';
import { isCritical } from './spare.js';

/** The rest may come back, where T0 has time to spare. */
export function startWithCriticalPath(placements: readonly Placement[]): void {
  for (const placement of placements) {
    if (placement.tier === 'T0' && !placement.hold && !isCritical(placement.file))
      move(placement, 'T1', 'it is not on the critical path');
  }
}

export function checkCriticalPath(byPlatform: ReadonlyMap<Platform, Placement[]>): PlanCheck {
  const broken: Concern[] = [];
  const untold: Concern[] = [];
  for (const [platform, all] of byPlatform) {
    const own = all.filter(({ file }) => file.worthless === null);
    const first = own.filter(({ tier }) => tier === 'T0');
    if (first.length === 0) {
      const detail = `T0 on ${platform} is empty, so a pull request would be tested by nothing; mend a test, or pin one to T0`;
      broken.push({ file: null, detail });
    } else if (first.length < own.length && !first.some(({ file }) => isCritical(file))) {
      const detail = `no T0 file on ${platform} is known to be on the critical path; name your flows in smoke.criticalFlows`;
      untold.push({ file: null, detail });
    }
  }
  return outcome('critical-path', 'T0 is not empty, and starts with the critical path', { broken, untold });
}

import type { Settings } from '../model/settings.js';

export const DEFAULTS = {
  thresholds: { sleepMs: 500, skippedPercent: 10, weakCoveragePercent: 50, strongCoveragePercent: 80 },
  failOn: 'critical',
  minConfidence: 'medium',
} as const satisfies Partial<Settings>;

import type { Settings } from '../model/settings.js';

export const DEFAULTS = {
  thresholds: { sleepMs: 500, skippedPercent: 10 },
  failOn: 'critical',
  minConfidence: 'medium',
} as const satisfies Partial<Settings>;

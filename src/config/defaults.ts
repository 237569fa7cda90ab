import type { Settings } from '../model/settings.js';

export const DEFAULTS = {
  thresholds: {
    sleepMs: 500,
    skippedPercent: 10,
    weakCoveragePercent: 50,
    strongCoveragePercent: 80,
    changedCoveragePercent: 80,
  },
  failOn: 'critical',
  minConfidence: 'medium',
  prune: { runDir: 'tmp' },
  smoke: {
    scoringWeights: { criticality: 0.3, speed: 0.25, stability: 0.25, independence: 0.1, coverageValue: 0.1 },
    timeBudgets: { T0: 180, T1: 600, T2: 3600 },
    criticalFlows: [],
    testDirs: {},
    driveFolderId: null,
    overrides: {},
  },
} as const satisfies Partial<Settings>;

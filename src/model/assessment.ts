import type { Severity } from './findings.js';
import type { Layer } from './project.js';

export type PyramidVerdict = 'unit-absent' | 'inverted' | 'middle-heavy' | 'narrow' | 'balanced' | 'uneven';

export interface Pyramid {
  verdict: PyramidVerdict;
  /** The verdict in a sentence. */
  meaning: string;
  /** `share` and `target` are percentages of the test files. */
  layers: Record<Layer, { files: number; tests: number; share: number; target: number }>;
}

/** One of the worst things: the new findings of one rule, or the skips of one layer, by the worst of them. */
export interface Headline {
  rule: string;
  severity: Severity;
  count: number;
  files: number;
  file: string;
  line: number;
  message: string;
  /** The protection that they cost, such as `33 tests never run`. Null where it cannot be counted. */
  loss: string | null;
  consequence: string;
}

export type Area = 'coverage' | 'pyramid' | 'focus' | 'assertions' | 'determinism' | 'hygiene' | 'mocks';

export interface Rating {
  area: Area;
  rating: 'strong' | 'adequate' | 'weak' | 'not-measured';
  /** The figure behind it, in words. */
  reason: string;
}

/** New findings of one rule in one file that take little effort. */
export interface QuickWin {
  rule: string;
  severity: Severity;
  count: number;
  file: string;
  line: number;
  fix: string;
}

/** Ratings and readiness are of the whole suite, baseline or not. Headlines and quick wins are of what is new. */
export interface Assessment {
  headlines: Headline[];
  ratings: Rating[];
  readiness: { status: 'ready' | 'conditional' | 'blocked'; reason: string };
  quickWins: QuickWin[];
}

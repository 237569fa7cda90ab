/** What a change does to configs, scripts and CI. Its readers load only with this file. */
import type { Change } from '../change.js';
import { looserLimits } from './limits.js';
import type { Loosening } from './loosening.js';
import { looserRuns } from './runs.js';
import { Sides } from './sides.js';

export function looserConfigs(change: Change, paths: readonly string[]): Loosening[] {
  const sides = new Sides(change, paths);
  return [...looserRuns(sides), ...looserLimits(sides)];
}

/** Starts the suite as the project does, on switched code. */
import { join } from 'node:path';
import { destinationOf } from '../../../host/confine.js';
import type { SurveyedTest } from '../../../model/breaks.js';
import type { Obstacle, Plan, SelectedTest } from '../../adapter.js';
import type { Bench } from '../../prover.js';
import type { NodeLaunch } from '../index.js';
import { loadPreload, preloadFile } from '../preload-file.js';
import type { Hook } from '../preload/inject.cjs';
import type * as Preparing from '../preload/prove/hook.cjs';

/** What a session knows once it has surveyed. */
export interface Context {
  bench: Bench;
  /** By group, its tests in their usual order. */
  groups: ReadonlyMap<string, readonly SurveyedTest[]>;
  /** The runner that runs the group. */
  runnerOf(group: string): string;
}

export interface Order {
  /** Test files, relative to the root. Missing for all. */
  files?: readonly string[];
  /** They meet each runner after all others. */
  hooks?: Hook[];
  /** From `writeLink`: every process has these breaks on from its start. */
  link?: string;
}

/** How often a break's code may run in tests that usually take so long. */
export function hitLimitOf(tests: readonly SurveyedTest[]): number {
  return Math.ceil(1e6 + 2e7 * tests.reduce((sum, { seconds }) => sum + seconds, 0));
}

function wholeFile(file: string): SelectedTest {
  return { file, line: 1, name: '', suite: [], framework: '', withItsFile: true };
}

/** The plan has been prepared. Every Node process and thread below it has loaded `preload/prove/switch.cjs`. */
export async function switchedPlan(bench: Bench, { files, hooks = [], link }: Order): Promise<Plan | Obstacle> {
  const launch: NodeLaunch = bench.launch({ coverage: false, only: files?.map(wholeFile) });
  const settings = { root: destinationOf(bench.layout.root), folder: join(launch.scratch, 'switch') };
  launch.env = loadPreload<typeof Preparing>('prove/hook.cjs').install(settings, link);
  launch.hooks = [[preloadFile('prove/hook.cjs'), settings, true], ...hooks];
  const plan = await bench.plan(launch);
  if ('command' in plan) await plan.prepare?.();
  return plan;
}

/** Starts the suite as the project does, on switched code. */
import { join } from 'node:path';
import { destinationOf } from '../../../host/confine.js';
import type { SurveyedTest } from '../../../model/breaks.js';
import type { Obstacle, Plan } from '../../adapter.js';
import type { Bench } from '../../prover.js';
import { wholeFile } from '../../selection.js';
import type { NodeLaunch } from '../index.js';
import { journalIn } from '../journal.js';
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
  settings?: Pick<Preparing.Settings, 'origin' | 'rebuilds' | 'goesOn'>;
}

export interface SwitchedPlan extends Plan {
  settings: Preparing.Settings;
  directory: string;
}

const BUILDS = new WeakMap<Bench, string>();

/** How often a break's code may run in tests that usually take so long. */
export function hitLimitOf(tests: readonly SurveyedTest[]): number {
  return Math.ceil(1e6 + 2e7 * tests.reduce((sum, { seconds }) => sum + seconds, 0));
}

/** The folder in which the survey notes the script's build steps. */
export function buildsOf(bench: Bench): string {
  if (!BUILDS.has(bench)) BUILDS.set(bench, bench.launch().scratch);
  return BUILDS.get(bench)!;
}

/** The plan has been prepared. Every Node process and thread below it has the switch. */
export async function switchedPlan(bench: Bench, order: Order): Promise<SwitchedPlan | Obstacle> {
  const { files, hooks = [], link } = order;
  const launch: NodeLaunch = bench.launch({ coverage: false, only: files?.map(wholeFile) });
  const settings: Preparing.Settings = {
    ...order.settings,
    root: destinationOf(bench.layout.root),
    folder: join(launch.scratch, 'switch'),
    journal: journalIn(launch.scratch),
    builds: buildsOf(bench),
  };
  launch.env = loadPreload<typeof Preparing>('prove/hook.cjs').install(settings, link);
  launch.hooks = [[preloadFile('prove/hook.cjs'), settings, true], ...hooks];
  const plan = await bench.plan(launch);
  if ('problem' in plan) return plan;
  await plan.prepare?.();
  return { ...plan, settings, directory: launch.directory };
}

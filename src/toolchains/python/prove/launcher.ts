/** The suite's own command, with the switches. All its runs share one scratch folder, and so what has been compiled. */
import { join } from 'node:path';
import type { Layout } from '../../../model/layout.js';
import { folderOf, pathIn } from '../../../model/paths.js';
import type { Obstacle, Plan, SelectedTest } from '../../adapter.js';
import type { Bench, Job } from '../../prover.js';
import { pathBelow } from '../../selection.js';
import { RECORD_FOLDER } from '../recorder/hits.js';
import { interpreterOf } from './interpreter.js';
import { writeRuntime } from './runtime/index.js';
import type { Sites } from './sites.js';

export interface Launcher extends Pick<Plan, 'collect'> {
  /** The recorder's. */
  folder: string;
  jobWith(variables: Record<string, string>): Job;
}

/** The path that the file has once its project is installed. None for one that lies in no package. */
function installedPath(layout: Layout, file: string): string | undefined {
  const path = pathBelow(layout.projectOf(file)?.directory ?? '', file).replace(/^(?:src|lib|python)\//, '');
  return !path.includes('/') || layout.has(pathIn(folderOf(file), '__init__.py')) ? path : undefined;
}

export async function launcherOf(
  bench: Bench,
  runner: string,
  sites: Sites,
  only: readonly SelectedTest[] | undefined,
): Promise<Launcher | Obstacle> {
  const { layout, origin } = bench;
  // Rewriting makes only the messages of failures.
  const launch = bench.launch({ record: true, only, args: runner === 'pytest' ? ['--assert=plain'] : [] });
  const plan = await bench.plan(launch);
  if ('problem' in plan) return plan;
  const interpreter = await interpreterOf(bench, launch.directory);
  if ('problem' in interpreter) return interpreter;
  await plan.prepare?.();
  const files = layout.files.filter((file) => file.endsWith('.py') && layout.roleOf(file) === 'source');
  const absolute = (file: string): string => join(layout.root, file);
  const installed = files.map((file) => [installedPath(layout, file), absolute(file)]).filter(([path]) => path);
  writeRuntime(launch.scratch, runner, sites, {
    root: layout.root,
    origin,
    userBase: interpreter.userBase,
    production: files.map(absolute),
    installed: Object.fromEntries(installed),
  });
  const { command, env } = interpreter.adapt(plan);
  return {
    folder: join(launch.scratch, RECORD_FOLDER),
    collect: plan.collect,
    jobWith: (variables) => ({ command, env: { ...env, ...variables } }),
  };
}

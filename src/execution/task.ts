import type { Layout } from '../model/layout.js';
import type { Settings } from '../model/settings.js';
import type { Adapter, Launch, Obstacle, Plan, SelectedTest } from '../toolchains/adapter.js';
import type { Division, Part } from '../toolchains/parts.js';
import type { CheckedOptions } from './options.js';

/** A suite, whether an adapter found it, the config gave it, or nothing can run it. */
export interface Task {
  name: string;
  framework: string;
  /** Relative to the root. */
  directory: string;
  /** Undefined where only its command knows. */
  testFiles: readonly string[] | undefined;
  only?: readonly (SelectedTest & { id?: string })[];
  takesWholeFiles?: boolean;
  nameableOf?: Adapter['nameableOf'];
  /** A shard's launches, which run one after another. */
  parts?: readonly Part[];
  divide?(args: readonly string[]): Division | undefined;
  leavesOut?: Adapter['leavesOut'];
  plan(launch: Launch): Plan | Obstacle | Promise<Plan | Obstacle>;
}

export interface Context {
  layout: Layout;
  settings: Settings;
  options: CheckedOptions;
}

export function suiteNameOf(directory: string, framework: string): string {
  return directory === '' ? framework : `${directory}:${framework}`;
}

/** Whether some of the suite's tests may be left out on purpose. */
export function isPartial({ only, parts }: Task, { options }: Context): boolean {
  return only !== undefined || parts !== undefined || Boolean(options.args?.length);
}

import type { Layout } from '../model/layout.js';
import type { Settings } from '../model/settings.js';
import type { Adapter, Launch, Obstacle, Plan, SelectedTest } from '../toolchains/adapter.js';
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

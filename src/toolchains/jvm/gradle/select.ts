/** Gradle's test filters. */
import { join } from 'node:path';
import { groupBy } from '../../../model/group.js';
import type { Layout } from '../../../model/layout.js';
import type { SelectedTest } from '../../adapter.js';
import { place } from '../modules.js';
import { patternsOf, runnablesOf, type Target } from '../select.js';
import { testTasksOf } from './tasks.js';

/** What to run of one source set. */
export interface SourceSetFilter {
  /** Its module's folder, absolute. */
  folder: string;
  /** The tasks that may run it, the usual one first. */
  tasks: string[];
  patterns: string[];
}

export function filtersFor(targets: readonly Target[]): string[] {
  return [...new Set(targets.flatMap(patternsOf).map((parts) => parts.join('.')))];
}

export function selecting(layout: Layout, tests: readonly SelectedTest[]): SourceSetFilter[] {
  const placed = place(layout, runnablesOf(layout, tests).flat(), 'gradle');
  return [...groupBy(placed, ({ module, sourceSet }) => `${module.folder}/${sourceSet}`).values()].map((members) => ({
    folder: join(layout.root, members[0]!.module.folder),
    tasks: testTasksOf(members[0]!).flatMap(({ task, onDevice, isLifecycle }) =>
      onDevice || isLifecycle ? [] : [task],
    ),
    patterns: filtersFor(members.map(({ file }) => file)),
  }));
}

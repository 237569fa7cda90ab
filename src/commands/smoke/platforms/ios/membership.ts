import type { InventoryFile } from '../../../../model/smoke.js';
import type { Membership } from '../support.js';
import { testFinder } from './homes.js';
import type { Today } from './today.js';

export function membership({ build, runs, doubts }: Today, files: readonly InventoryFile[]): Membership {
  const testsOf = testFinder(build.layout, files);
  const names = new Map<string, Set<string>>();
  for (const { name, parts } of runs.map(({ run }) => run)) {
    for (const { file } of parts.flatMap((part) => testsOf(part.target).filter(part.runs)))
      names.set(file, (names.get(file) ?? new Set<string>()).add(name));
  }
  return { plans: new Map([...names].map(([file, each]) => [file, [...each].toSorted()])), warnings: doubts };
}

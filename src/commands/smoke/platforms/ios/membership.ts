import type { Layout } from '../../../../model/layout.js';
import type { InventoryFile } from '../../../../model/smoke.js';
import type { CiCommand, Membership } from '../support.js';
import { readBuild } from '../../../../toolchains/swift/build.js';
import { commandRun, planRun, type Run } from '../../../../toolchains/swift/runs.js';
import type { TestId } from '../../../../toolchains/swift/selection.js';
import type { TestTarget } from '../../../../toolchains/swift/target.js';
import { testIdsOf } from '../../../../toolchains/swift/test-ids.js';
import { GENERATED_CONFIGURATION } from './names.js';

export function membership(
  layout: Layout,
  files: readonly InventoryFile[],
  commands: readonly CiCommand[],
): Membership {
  const build = readBuild(layout);
  const runs: Run[] = [];
  const warnings = new Set<string>();
  for (const command of commands) {
    const run = commandRun(build, command);
    if (run && 'reason' in run) warnings.add(`Could not tell which Swift tests ${command.source} runs: ${run.reason}.`);
    else if (run) runs.push(run);
  }
  // Xcode Cloud, fastlane and other services run plans without a workflow that says so.
  const ownPlans = build.plans.filter(({ configurations }) => !configurations.includes(GENERATED_CONFIGURATION));
  if (runs.length === 0 && ownPlans.length > 0) {
    runs.push(...ownPlans.map((plan) => planRun(build, plan)));
    warnings.add('No workflow was seen to run Swift tests, so every .xctestplan is taken to run in CI.');
  }

  const testsByTarget = new Map<TestTarget, TestId[]>();
  const names = new Map<string, Set<string>>();
  for (const { name, parts } of runs) {
    for (const part of parts) {
      const held = files.filter(({ file }) => part.target.holds(file));
      const tests = testsByTarget.get(part.target) ?? testIdsOf(layout, held);
      testsByTarget.set(part.target, tests);
      for (const { file } of tests.filter(part.runs)) names.set(file, (names.get(file) ?? new Set<string>()).add(name));
    }
  }
  return { plans: new Map([...names].map(([file, each]) => [file, [...each].toSorted()])), warnings: [...warnings] };
}

/** The workflow steps that run a selection on a macOS runner. */
import { shellLine } from '../../../../toolchains/shell/quote.js';
import { type Invocation, xcodebuildCommand } from '../../../../toolchains/swift/invocations.js';
import { filterOf } from '../../../../toolchains/swift/selection.js';
import type { System } from '../../../../toolchains/swift/target.js';
import type { SelectedTarget } from '../../../../toolchains/swift/xcode/write-plan.js';
import type { WorkflowStep } from '../support.js';

function simulatorVariable(system: System): string {
  return `${system.toUpperCase()}_SIMULATOR`;
}

/** Runner images change their devices, so the workflow asks for one and names none. */
export function simulatorStep(system: System): WorkflowStep {
  const runtime = system === 'visionOS' ? 'xrOS' : system;
  const phones = system === 'iOS' ? ' | select(.name | startswith("iPhone"))' : '';
  const query = `[.devices | to_entries | sort_by(.key)[] | select(.key | contains(".${runtime}-")) | .value[]${phones}][-1].udid`;
  return {
    name: `Choose a simulator for ${system}`,
    run: [
      `udid=$(xcrun simctl list devices available --json | jq -er '${query}')`,
      `echo "${simulatorVariable(system)}=$udid" >> "$GITHUB_ENV"`,
    ].join('\n'),
  };
}

export function testStep(invocation: Invocation, plan: string, selection: readonly SelectedTarget[]): WorkflowStep {
  const { container, system } = invocation;
  const name = `Run ${plan}`;
  if (system === null) {
    const filters = selection.flatMap(({ target, entries }) => entries.map((entry) => filterOf(target.name, entry)));
    const command = shellLine(['swift', 'test', ...(container === '' ? [] : ['--package-path', container])]);
    return { name, run: [command, ...filters.map((filter) => shellLine(['--filter', filter]))].join(' \\\n  ') };
  }
  const destination = system === 'macOS' ? 'platform=macOS' : `"id=$${simulatorVariable(system)}"`;
  return { name, run: `${shellLine(xcodebuildCommand(invocation, plan))} -destination ${destination}` };
}

/** The workflow steps that run a selection on a macOS runner. */
import escapeRegExp from 'escape-string-regexp';
import { nameOf } from '../../../../model/paths.js';
import { shellLine } from '../../../../toolchains/shell/quote.js';
import type { WorkflowStep } from '../support.js';
import type { Entry } from './entries.js';
import type { Invocation } from './invocations.js';
import { specifierOf } from './runs.js';
import { pathOf } from './selection.js';
import { isProject, type System, type TestTarget } from './target.js';
import type { SelectedTarget } from './write-plan.js';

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

/** Xcode names the scheme that it makes up after the project. */
export function schemeName({ scheme, container, targets }: Invocation): string {
  return scheme ?? nameOf(targets[0]?.container ?? container).replace(/\.xcodeproj$/, '');
}

function filterOf(target: TestTarget, entry: Entry): string {
  const specifier = escapeRegExp(specifierOf(target, pathOf(entry), entry.style));
  // The id of a Swift Testing function goes on with its place in the source.
  return `^${specifier}${entry.signature === null ? '/' : '(/|$)'}`;
}

export function testStep(invocation: Invocation, plan: string, selection: readonly SelectedTarget[]): WorkflowStep {
  const { container, system } = invocation;
  const name = `Run ${plan}`;
  if (system === null) {
    const filters = selection.flatMap(({ target, entries }) => entries.map((entry) => filterOf(target, entry)));
    const command = shellLine(['swift', 'test', ...(container === '' ? [] : ['--package-path', container])]);
    return { name, run: [command, ...filters.map((filter) => shellLine(['--filter', filter]))].join(' \\\n  ') };
  }
  const opened = [isProject(container) ? '-project' : '-workspace', container];
  const command = shellLine(['xcodebuild', 'test', ...opened, '-scheme', schemeName(invocation), '-testPlan', plan]);
  const destination = system === 'macOS' ? 'platform=macOS' : `"id=$${simulatorVariable(system)}"`;
  return { name, run: `${command} -destination ${destination}` };
}

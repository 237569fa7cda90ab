/** The script that runs a selection on a Mac. */
import { shellLine } from '../../../../toolchains/shell/quote.js';
import type { Build } from '../../../../toolchains/swift/build.js';
import { openingOf, systemOf } from '../../../../toolchains/swift/invocations.js';
import type { Run } from '../../../../toolchains/swift/runs.js';
import { filterOf, onlyTesting } from '../../../../toolchains/swift/selection.js';
import type { System } from '../../../../toolchains/swift/target.js';
import { isUnexpanded } from '../../../../toolchains/swift/xcode/command.js';
import { variablesOf } from '../../../../toolchains/swift/xcode/test-plan.js';
import type { SelectedTarget } from '../../../../toolchains/swift/xcode/write-plan.js';

/** Runner images change their devices, so the script asks for one. */
function simulatorLine(system: System, { parts }: Run): string {
  const runtime = system === 'visionOS' ? 'xrOS' : system;
  const model = parts.every(({ target }) => /ipad/i.test(target.name)) ? 'iPad' : 'iPhone';
  const phones = system === 'iOS' ? ` | select(.name | startswith("${model}"))` : '';
  const query = `[.devices | to_entries | sort_by(.key)[] | select(.key | contains(".${runtime}-")) | .value[]${phones}][-1].udid`;
  return `udid=$(xcrun simctl list devices available --json | jq -er '${query}')`;
}

/** Xcode tests a package with several products only through the scheme that ends in `-Package`. */
const PACKAGE_SCHEME = `jq -er '.workspace.schemes | map(select(endswith("-Package"))) + . | .[0]'`;

export function isUsable(destination: string | undefined): destination is string {
  return destination !== undefined && !isUnexpanded(destination) && !/^generic\/|\bid=/.test(destination);
}

/** xcodebuild hands the tests only the variables that have its prefix. */
function environmentLines({ plan, standsInForPlan, tool }: Run): string[] {
  const variables = plan && standsInForPlan ? [...variablesOf(plan)].filter(([, value]) => !isUnexpanded(value)) : [];
  const words = variables.map(([name, value]) => `${tool === 'swift' ? '' : 'TEST_RUNNER_'}${name}=${value}`);
  return words.length > 0 ? [shellLine(['env', ...words])] : [];
}

/** `selection` is the name of a plan that selects the tests by itself, or the tests. */
export function scriptOf(build: Build, run: Run, selection: string | readonly SelectedTarget[]): string {
  const { directory, words } = openingOf(build, run);
  const lines = directory === '' ? [] : [shellLine(['cd', `./${directory}`])];
  const options = run.options.filter((option) => !option.some(isUnexpanded)).map(shellLine);
  const selected = typeof selection === 'string' ? [] : selection;
  let command: string[];
  if (run.tool === 'swift') {
    const filters = selected.flatMap(({ part, entries }) =>
      (entries ?? [undefined]).map((entry) => filterOf(part.target.name, entry)),
    );
    command = [
      shellLine(['swift', 'test', ...words]),
      ...options,
      ...filters.map((filter) => shellLine(['--filter', filter])),
    ];
  } else {
    const system = systemOf(run);
    const destination = isUsable(run.destination) ? run.destination : system === 'macOS' ? 'platform=macOS' : undefined;
    if (destination === undefined) lines.push(simulatorLine(system, run));
    if (run.schemeName === undefined)
      lines.push(`scheme=$(${shellLine(['xcodebuild', '-list', '-json', ...words])} | ${PACKAGE_SCHEME})`);
    const plan = typeof selection === 'string' ? selection : run.standsInForPlan ? undefined : run.plan?.name;
    command = [
      [
        shellLine(['xcodebuild', 'test', ...words]),
        `-scheme ${run.schemeName === undefined ? '"$scheme"' : shellLine([run.schemeName])}`,
        ...(plan === undefined ? [] : [shellLine(['-testPlan', plan])]),
      ].join(' '),
      `-destination ${destination === undefined ? '"id=$udid"' : shellLine([destination])}`,
      ...options,
      ...selected
        .flatMap(({ part, entries }) => onlyTesting(part.target.name, entries))
        .map((word) => shellLine([word])),
    ];
  }
  command.unshift(...environmentLines(run));
  const header = "# Start it in the repository's root. Written by `testworth smoke --generate`.";
  return ['#!/usr/bin/env bash', header, 'set -euo pipefail', ...lines, command.join(' \\\n  '), ''].join('\n');
}

/** Which of today's runs a generated job copies, and the settings that it takes from it. */
import { groupBy } from '../../../../model/group.js';
import type { Layout } from '../../../../model/layout.js';
import { nameOf } from '../../../../model/paths.js';
import type { Run } from '../../../../toolchains/jvm/commands.js';
import { RUNNER_ARGUMENT } from '../../../../toolchains/jvm/gradle/commands.js';
import { scriptIn } from '../../../../toolchains/jvm/gradle/settings.js';
import { testTasksOf } from '../../../../toolchains/jvm/gradle/tasks.js';
import type { Placed } from '../../../../toolchains/jvm/modules.js';
import { capitalised } from '../../../../toolchains/jvm/text.js';
import { textOf } from '../../../../toolchains/read.js';
import type { CiCommand } from '../support.js';

export type CiRun = Run<CiCommand>;
type Values = Record<string, string>;

export interface Settings {
  properties: string[];
  env: Values;
  /** The inputs of each `setup-java` step. */
  java: Values[];
  /** The inputs of the emulator's step. */
  emulator: Values;
  readsPackages: boolean;
}

/** They choose tests, which is now the tier's job, or would hide a failure. */
const SELECTS =
  /^-D(?:(?:it\.)?test|\w+\.failIfNoSpecifiedTests|skip\w*(?:Tests|ITs)|maven\.test\.(?:skip|failure\.ignore))$|Arguments\.(?:class|package|notPackage|numShards|shardIndex|tests_regex)$/;
const READ_BY_JVM =
  /^(?:ORG_GRADLE_PROJECT_\w+|(?:GRADLE|JAVA|MAVEN)_OPTS|MAVEN_ARGS|_?JAVA_(?:TOOL_)?OPTIONS|TZ|LANG|LC_ALL)$/;
const OWN_TOKEN = /^\$\{\{(?:secrets\.GITHUB_TOKEN|github\.(?:token|actor))\}\}$/;
const EMULATOR = 'reactivecircus/android-emulator-runner';

const keyOf = (property: string): string => property.split('=')[0]!;
const isKnown = (value: string): boolean => !value.includes('$') && !value.startsWith('-Dorg.gradle.java.home');

function inputsOf(run: CiRun | undefined, action: string, dropped: RegExp): Values[] {
  return (run?.command.job?.actions ?? [])
    .filter(({ uses }) => uses.toLowerCase().startsWith(`${action}@`))
    .map(({ inputs }) => Object.entries(inputs).filter(([key, value]) => value && isKnown(value) && !dropped.test(key)))
    .map(Object.fromEntries);
}

function emulatorOf(run: CiRun | undefined): Values {
  const inputs = inputsOf(run, EMULATOR, /script$|^working-directory$/).at(-1) ?? {};
  // The generated job runs on an x86 machine.
  return inputs['api-level'] && !inputs.arch?.startsWith('arm') ? inputs : { 'api-level': '34', arch: 'x86_64' };
}

function javaOf(run: CiRun | undefined): Values[] {
  const kept = /^(?!(?:distribution|java-version(?:-file)?|java-package)$)/;
  return (
    inputsOf(run, 'actions/setup-java', kept)
      .filter((inputs) => inputs['java-version'] ?? inputs['java-version-file'])
      // AdoptOpenJDK became Temurin.
      .map(({ distribution = 'temurin', ...rest }) => ({
        distribution: distribution.replace(/^adopt(?:-hotspot)?$/, 'temurin'),
        ...rest,
      }))
  );
}

export const selectsTests = (property: string): boolean => SELECTS.test(keyOf(property));

/** What a matrix repeats a run for. */
function machineOf(placed: Placed, run: CiRun | undefined): string | undefined {
  const level = inputsOf(run, EMULATOR, /script$/).at(-1)?.['api-level'];
  const java = javaOf(run).at(-1)?.['java-version'];
  if (placed.module.tool === 'gradle' && testTasksOf(placed)[0]?.onDevice) return level && `Android API ${level}`;
  return java && `Java ${java.trim().split(/\s+/).at(-1)}`;
}

/** Whether a run shows that the settings include the module. GitHub's runners have an Android SDK. */
export function meetsCondition({ module: { condition } }: Placed, run: CiRun | undefined): boolean {
  if (condition === undefined || /android_?(?:home|sdk)\w*\W*!=\s*null/i.test(condition)) return true;
  const isSet = (property: string): boolean =>
    condition.includes(keyOf(property).slice(2)) && !property.endsWith('=false');
  return run !== undefined && (run.name.includes(':') || run.properties.some(isSet));
}

/** The plainest run that is meant for the module comes first. Of a matrix, that is the newest released Android or Java. */
export function ranked(placed: Placed, runs: readonly CiRun[]): CiRun[] {
  const rankOf = (run: CiRun): number[] => [
    Number(!meetsCondition(placed, run)),
    Number(run.isGuess === true),
    Number(run.test !== undefined && run.test.knownBy !== 'build'),
    Number(!run.name.includes(':')),
    run.properties.length,
    -Number(/^\d+$/.exec(emulatorOf(run)['api-level']!)?.[0] ?? 0),
    -Number(/(?:^|\s)(\d+)[\d.]*\s*$/.exec(javaOf(run).at(-1)?.['java-version'] ?? '')?.[1] ?? 0),
  ];
  return runs
    .map((run) => ({ run, rank: rankOf(run) }))
    .toSorted((a, b) => a.rank.map((part, index) => part - b.rank[index]!).find(Boolean) ?? 0)
    .map(({ run }) => run);
}

/** A filter that asks for an annotation would keep a file without it from running. */
function leavesOut(property: string, source: () => string): boolean {
  const [key, value = ''] = property.replace(RUNNER_ARGUMENT, '').split('=');
  if (key === 'size') return !source().includes(`@${capitalised(value)}Test`);
  return key === 'annotation' && !value.split(',').every((type) => source().includes(type.split('.').at(-1)!));
}

/** `runs` are ranked. What the first does not give is told in `notes`. */
export function settingsFrom(layout: Layout, placed: Placed, runs: readonly CiRun[], notes: Set<string>): Settings {
  const [run] = runs;
  const { module, file } = placed;
  let text: string | undefined;
  const source = (): string => (text ??= textOf(layout, file.file));
  const where = nameOf(run?.command.source ?? '');

  // What differs between the entries of a matrix may be a shard, and would lose tests.
  const siblings = runs.filter(({ command }) => command.source === run?.command.source);
  const values = groupBy([...new Set(siblings.flatMap(({ properties }) => properties))], keyOf);
  const isSetting = (property: string): boolean => !selectsTests(property) && !leavesOut(property, source);
  const properties = (run?.properties ?? []).filter(
    (property) => isSetting(property) && isKnown(property) && values.get(keyOf(property))!.length === 1,
  );
  for (const { command, properties: all } of runs) {
    for (const property of all.filter((one) => isSetting(one) && !properties.includes(one))) {
      notes.add(
        `${nameOf(command.source)} also runs tests with ${keyOf(property)}, which the workflow does not copy. Keep that job, or add it.`,
      );
    }
  }

  const copied = machineOf(placed, run);
  for (const other of runs.filter((each) => (machineOf(placed, each) ?? copied) !== copied)) {
    notes.add(
      `${nameOf(other.command.source)} also runs tests on ${machineOf(placed, other)}. The workflow runs each test once${copied ? `, on ${copied}` : ''}, so keep that job.`,
    );
  }

  const env: Values = {};
  for (const [name, value] of Object.entries(run?.command.job?.env ?? {})) {
    const scripts = (['settings', 'build'] as const).map((kind) => scriptIn(layout, module.build, kind) ?? '');
    const code = [module.code, source(), ...scripts.map((path) => textOf(layout, path))];
    const isRead =
      READ_BY_JVM.test(name) ||
      /(?:^|_)TEST_/.test(name) ||
      code.some((part) => ['"', "'", 'env.'].some((lead) => part.includes(lead + name)));
    if (!isRead) continue;
    // A pull request's job gets no secret that a person has not given it.
    const isSame = siblings.every(({ command }) => (command.job?.env[name] ?? value) === value);
    if (OWN_TOKEN.test(value)) env[name] = value.replace('{{', '{{ ').replace('}}', ' }}');
    else if (isKnown(value) && isSame) env[name] = value;
    else
      notes.add(
        `${where} sets ${name} to a secret or a value that varies. Add it to the workflow if the tests need it.`,
      );
  }
  const readsPackages = Object.values(env).some((value) => !isKnown(value)) && run?.command.job?.readsPackages === true;
  return { properties, env, java: javaOf(run), emulator: emulatorOf(run), readsPackages };
}

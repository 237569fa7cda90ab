/** One side of some files, as the limits that they set and the test runs that they start. */
import type { Workspace } from '../../../analysis/workspace/index.js';
import type { Layout } from '../../../model/layout.js';
import { nameOf } from '../../../model/paths.js';
import { isCiFile, settingsFormatOf } from '../../../toolchains/config-files.js';
import { commandsOf } from '../../../toolchains/follow.js';
import { type LimitKind, limitOf } from '../../../toolchains/limits.js';
import { wordsOf } from '../../../toolchains/python/config.js';
import { dataOf, textOf } from '../../../toolchains/read.js';
import { flagSettings, type Setting, settingsIn } from '../../../toolchains/settings.js';
import { type Command, commandsIn } from '../../../toolchains/shell/commands.js';
import { stepsIn, type WrittenStep } from '../../../toolchains/steps.js';
import { deselectionsOf, mayRunTests, type TestCommand, testCommandOf } from '../../../toolchains/test-commands.js';
import type { Place } from './loosening.js';

export interface Limit extends Setting {
  file: string;
  tool: string;
  kind: LimitKind;
  /** The step that gives it as a flag. */
  step?: string;
  place: Place;
}

export interface Run extends TestCommand {
  file: string;
  step: WrittenStep;
  /** The file and the step's names. */
  stepId: string;
  line: string;
  directory: string;
  deselections: string[];
}

export interface Gates {
  layout: Layout;
  limits: Limit[];
  runs: Run[];
  /** The commands that may run tests out of sight. */
  unknown: { stepId: string; line: string }[];
  /** How each step is written, by its id. */
  steps: Map<string, string[]>;
  settings: Map<string, Setting[]>;
  /** The files that could not be parsed. */
  broken: Set<string>;
}

/** Programs whose flags are limits, behind whatever launches them. */
const MEASURES = /^(?:nyc|c8|coverage|diff-cover|coverlet|tarpaulin|nextest)$/;
const IS_LIST = /^(?:omit|--omit|.*Exclude(?:By\w+)?)$/;

function limitsOf(file: string, settings: readonly Setting[], step?: WrittenStep): Limit[] {
  return settings.flatMap(({ keys, value }): Limit[] => {
    const last = keys.at(-1) ?? '';
    if (last === 'addopts') return limitsOf(file, flagSettings('pytest', wordsOf(value)));
    const limit = limitOf(step ? 'flag' : nameOf(file), keys);
    if (!limit) return [];
    const separator = IS_LIST.test(last) ? /[,\n]|%2c/i : /\n/;
    const items = value.split(separator).flatMap((item) => item.trim() || []);
    // Jest's list names what is measured, but for its negations.
    const given = last.endsWith('collectCoverageFrom')
      ? items.flatMap((item) => /^!(.*)/.exec(item)?.[1] ?? [])
      : items;
    return given.map((item) => ({
      ...limit,
      file,
      keys,
      value: item,
      step: step && idOf(file, step),
      place: {
        file,
        words: [...(step ? [...step.names, last] : keys), ...(item === 'true' && last[0] === '-' ? [] : [item])],
      },
    }));
  });
}

function idOf(file: string, { names }: WrittenStep): string {
  return [file, ...names].join('\n');
}

function flagsOf(layout: Layout, command: Command): Setting[] {
  const { words } = command;
  const programs = [words.map(nameOf).find((word) => MEASURES.test(word)), testCommandOf(layout, command)?.runner];
  const flags = [...new Set(programs)].flatMap((program) => (program ? flagSettings(program, words) : []));
  const all = flags.length > 0 ? flags : flagSettings(nameOf(words[0]!), words);
  // A flag that either program could own counts once.
  const known = all.filter(({ keys }) => limitOf('flag', keys));
  return known.filter(({ keys }) => known.find((first) => first.keys[1] === keys[1])!.keys[0] === keys[0]);
}

function addStep(gates: Gates, file: string, step: WrittenStep): void {
  const { layout } = gates;
  const stepId = idOf(file, step);
  gates.steps.set(stepId, [...(gates.steps.get(stepId) ?? []), JSON.stringify(step)]);
  gates.limits.push(
    ...limitsOf(
      file,
      commandsIn(step).flatMap((command) => flagsOf(layout, command)),
      step,
    ),
  );
  const known = gates.runs.length;
  for (const command of commandsOf(layout, step).filter(({ isCall }) => !isCall)) {
    const test = testCommandOf(layout, command);
    const line = command.words.join(' ');
    if (!test && mayRunTests(command)) gates.unknown.push({ stepId, line });
    if (!test) continue;
    gates.runs.push({
      ...test,
      file,
      step,
      stepId,
      line,
      directory: command.directory,
      deselections: deselectionsOf(test),
      offBy: step.offBy ?? test.offBy,
      mayFailBy: step.mayFailBy ?? test.mayFailBy ?? (command.mayFail ? '||' : undefined),
    });
  }
  if (step.retries && gates.runs.length > known)
    gates.limits.push(...limitsOf(file, [{ keys: ['step', 'retries'], value: String(step.retries) }], step));
}

export function gatesIn({ layout }: Workspace, paths: readonly string[]): Gates {
  const gates: Gates = {
    layout,
    limits: [],
    runs: [],
    unknown: [],
    steps: new Map(),
    settings: new Map(),
    broken: new Set(),
  };
  for (const file of paths.filter((path) => layout.has(path))) {
    const text = textOf(layout, file);
    const settings = settingsFormatOf(file) ? settingsIn(file, text) : [];
    const isEmptyCi = isCiFile(file) && /^\s*[^#\s]/m.test(text) && Object.keys(dataOf(layout, file)).length === 0;
    if (!settings || isEmptyCi) gates.broken.add(file);
    gates.settings.set(file, settings ?? []);
    gates.limits.push(...limitsOf(file, settings ?? []));
    for (const step of stepsIn(layout, file)) addStep(gates, file, step);
  }
  return gates;
}

import { delimiter, join, posix } from 'node:path';
import { exists } from '../../host/exists.js';
import type { Layout } from '../../model/layout.js';
import type { Adapter, Collected, Ending, Launch, Obstacle, Plan, Suite } from '../adapter.js';
import { printedFaults, readJournal } from './journal.js';
import { addCommand, commandFor, foldersUpFrom, managerOf, plugAndPlayRoot, scriptsIn } from './packages.js';
import { type Runner, RUNNERS } from './runners.js';
import { isUnattended, type Scripted, scriptsFor } from './scripts.js';
import { expand } from './shell-words.js';
import { configsOf, nodeSuites } from './suites.js';

const JOURNAL = 'journal.jsonl';
const COVERAGE = 'lcov.info';
const NO_BROWSER = /Executable doesn't exist at .*/;
const BAILED = /^Testing stopped early after/;
const OWN_COMMAND = "To run it as it is, set this suite's command in the config.";

const found = new WeakMap<Layout, Record<string, Suite[]>>();

function suitesFor({ id }: Runner, layout: Layout): Suite[] {
  const byRunner = found.get(layout) ?? {};
  found.set(layout, byRunner);
  return (byRunner[id] ??= nodeSuites(layout, id));
}

function keptArguments({ switches, options }: Runner, script: Scripted | undefined, directory: string): string[] {
  const words = script?.args ?? [];
  return words
    .filter(({ text }, index) => {
      const [flag = ''] = text.split('=');
      const previous = words[index - 1]?.text ?? '';
      const isValue = options.test(previous) || (switches.test(previous) && /^(?:true|false)$/.test(text));
      return !isValue && !switches.test(flag) && !options.test(flag);
    })
    .flatMap((word) => expand(word, directory));
}

function scriptWarnings(runner: Runner, [script, ...others]: Scripted[], directory: string): string[] {
  if (!script) return [];
  const warnings = script.leftOut.map(
    (part) => `The script "${script.script}" also has \`${part}\`, which was left out. ${OWN_COMMAND}`,
  );
  const wordsOf = (one: Scripted): string =>
    keptArguments(runner, one, directory)
      .join(' ')
      .replace(/^run\b ?/, '');
  // A script without arguments runs everything, unless another has a config of its own.
  const mayRunMore = (one: Scripted): boolean =>
    !script.through.includes(one.script) &&
    !one.through.includes(script.script) &&
    wordsOf(one) !== wordsOf(script) &&
    (wordsOf(script) !== '' || runner.id === 'mocha' || /(?:^| )(?:-c|--config)\b/.test(wordsOf(one)));
  const missed = others.filter((one) => isUnattended(one) && mayRunMore(one)).map((one) => `"${one.script}"`);
  if (missed.length > 0)
    warnings.push(
      `This follows the script "${script.script}". Tests that only ${missed.join(' or ')} runs were not run.`,
    );
  return warnings;
}

function collect(runner: Runner, { scratch, directory }: Launch, ending: Ending): Collected {
  const { tests, faults: reported } = readJournal(join(scratch, JOURNAL), directory);
  const faults = reported.filter(({ message }) => !runner.noTests.test(message) && !BAILED.test(message));
  const isEmpty = faults.length === 0;
  const saysSo = ending.exitCode === 0 || reported.length > 0 || runner.noTests.test(ending.tail);
  if (tests.length === 0 && !ending.cutShort && isEmpty && saysSo) return { tests, faults: [], noTests: true };
  const isUnexplained = ending.exitCode !== 0 && !ending.cutShort && tests.length + faults.length === 0;
  if (isUnexplained) faults.push(...printedFaults(ending.tail, directory));
  const noBrowser = tests.map(({ message }) => NO_BROWSER.exec(message ?? '')?.[0]).find(Boolean);
  if (noBrowser && runner.id === 'playwright')
    faults.push({ name: 'Browser', message: `${noBrowser}. Run: npx playwright install`, file: null, line: null });
  return {
    tests,
    faults,
    coverageFiles: [join(scratch, 'coverage', COVERAGE), join(scratch, COVERAGE)].filter(exists),
  };
}

function environmentOf(script: Scripted | undefined, { directory, scratch }: Launch): Record<string, string> {
  const binaries = foldersUpFrom(directory).map((folder) => join(folder, 'node_modules', '.bin'));
  const env: Record<string, string> = {
    // A config may start a server with one of the project's programs, as it can under `npm test`.
    PATH: [...binaries.filter(exists), process.env.PATH].join(delimiter),
    ...script?.env,
    TESTWORTH_JOURNAL: join(scratch, JOURNAL),
  };
  if (script?.nodeFlags.length && plugAndPlayRoot(directory))
    env.NODE_OPTIONS = [env.NODE_OPTIONS ?? process.env.NODE_OPTIONS ?? '', ...script.nodeFlags].join(' ').trim();
  return env;
}

function plan(runner: Runner, { project, testFiles }: Suite, launch: Launch): Plan | Obstacle {
  const { directory, layout, scratch } = launch;
  const scripts = scriptsFor(runner.id, scriptsIn(directory));
  const [script] = scripts;
  const program = script?.program ?? runner.program;
  const binary = commandFor(directory, program, script?.nodeFlags);
  if (!binary) {
    const name = program === runner.program ? runner.package : program;
    const remedy = `Run \`${managerOf(directory)} install\`, or add it: ${addCommand(directory, name)}`;
    return { problem: `${name} is not installed. ${remedy}` };
  }
  const warnings = scriptWarnings(runner, scripts, directory);
  const inProject = (path: string): string => posix.relative(`/${project.directory}`, `/${path}`);
  // Left to itself, Node would also load the files of the package's other runners.
  const files = runner.id === 'node:test' ? testFiles.map((file) => `./${inProject(file)}`) : [];
  const members = suitesFor(runner, layout)
    .map((other) => inProject(other.project.directory))
    .filter((path) => path !== '' && !path.startsWith('..'));
  const command = runner.command({
    ...launch,
    program,
    binary,
    members,
    args: script ? keptArguments(runner, script, directory) : files,
    configText: configsOf(project, runner.id, layout)
      .map(({ text }) => text)
      .join('\n'),
    reports: join(scratch, 'coverage'),
    warn: (warning) => warnings.push(warning),
  });
  return {
    command,
    env: environmentOf(script, launch),
    install: command[0] === 'yarn' ? 'Yarn (corepack enable)' : 'Node.js',
    warnings,
    collect: (ending) => collect(runner, launch, ending),
  };
}

export const ADAPTERS: Adapter[] = RUNNERS.map((runner) => ({
  runner: runner.id,
  suitesIn: (layout) => suitesFor(runner, layout),
  plan: (suite, launch) => plan(runner, suite, launch),
}));

import { createRequire } from 'node:module';
import { Command, type Option } from 'commander';
import { nearest, suggest } from '../config/nearest.js';
import { exists } from '../host/exists.js';
import { beginListing } from '../host/files.js';
import { print } from '../host/process.js';
import { locate } from '../host/root.js';
import { InputError } from '../model/errors.js';
import {
  AUDIT_FORMATS,
  COVERAGE_FORMATS,
  DIFF_FORMATS,
  FLAKY_FORMATS,
  INIT_FORMATS,
  LIST_FORMATS,
  MOCKS_FORMATS,
  PROVE_FORMATS,
  PRUNE_FORMATS,
  RESULTS_FORMATS,
  RULES_FORMATS,
  RUN_FORMATS,
  SMOKE_FORMATS,
} from '../report/formats.js';
import { examplesHelp } from './examples.js';
import {
  auditOptions,
  diffOptions,
  gateOptions,
  mcpOptions,
  mocksOptions,
  outputOptions,
  proveOptions,
  pruneOptions,
  rootOption,
  rootOptions,
  runOptions,
  scopeOptions,
  smokeOptions,
  type Flags,
} from './flags.js';
import { checkOutput } from './output.js';
import { withTargets } from './targets.js';

interface CommandEntry {
  name: string;
  /** The heading that it is listed under in the help. */
  group: string;
  /** Stands for the summary in that list. */
  question?: string;
  summary: string;
  operand?: [syntax: string, description: string];
  /** The operands are the target, which decides the root. */
  isScoped?: boolean;
  /** The words after `--` are no operands, and are passed on. */
  passesOn?: boolean;
  options: Option[];
  /** `run` resolves to whether the gate passed. */
  load(): Promise<{ run(operands: string[], flags: Flags): Promise<boolean> }>;
}

const DEFAULT_COMMAND = 'audit';
const PATHS: CommandEntry['operand'] = ['[paths...]', 'files or folders to report on (default: the current folder)'];

const GROUPS = {
  questions: 'Three questions about your tests:',
  suite: 'Look closer:',
  running: 'Run tests and read their results:',
  setup: 'Set up and look up:',
};

const COMMANDS: CommandEntry[] = [
  {
    name: 'audit',
    group: GROUPS.questions,
    question: 'what are the tests worth? (the default command)',
    summary: 'find what is wrong with the tests, worst first (the default command)',
    operand: PATHS,
    isScoped: true,
    options: [...scopeOptions(), ...gateOptions(), ...auditOptions(), ...outputOptions(AUDIT_FORMATS)],
    load: () => import('./commands/audit.js'),
  },
  {
    name: 'diff',
    group: GROUPS.questions,
    question: 'did this change weaken them?',
    summary: 'find out whether a change weakens the tests',
    operand: PATHS,
    options: [...rootOptions(), ...diffOptions(), ...outputOptions(DIFF_FORMATS)],
    load: () => import('./commands/diff.js'),
  },
  {
    name: 'prove',
    group: GROUPS.questions,
    question: 'do they notice broken code?',
    summary: 'break the code in a copy, and find what the tests do not notice',
    operand: ['[paths...]', 'production files or folders to break (default: the current folder)'],
    isScoped: true,
    options: [...rootOptions(), ...proveOptions(), ...outputOptions(PROVE_FORMATS)],
    load: () => import('./commands/prove.js'),
  },
  {
    name: 'list',
    group: GROUPS.suite,
    summary: 'list the tests',
    operand: PATHS,
    isScoped: true,
    options: [...scopeOptions(), ...outputOptions(LIST_FORMATS)],
    load: () => import('./commands/list.js'),
  },
  {
    name: 'coverage',
    group: GROUPS.suite,
    summary: 'merge coverage reports, and show their totals',
    operand: ['[reports...]', 'reports, or folders to search (default: those in the usual places)'],
    options: [...rootOptions(), ...outputOptions(COVERAGE_FORMATS)],
    load: () => import('./commands/coverage.js'),
  },
  {
    name: 'mocks',
    group: GROUPS.suite,
    summary: 'find the tests that test only their own doubles',
    operand: PATHS,
    isScoped: true,
    options: [...scopeOptions(), ...gateOptions(), ...mocksOptions(), ...outputOptions(MOCKS_FORMATS)],
    load: () => import('./commands/mocks.js'),
  },
  {
    name: 'prune',
    group: GROUPS.suite,
    summary: 'find which browser tests can go, and what covers them',
    operand: ['[dir]', 'the folder of browser tests, or one file (required, except with --verify)'],
    isScoped: true,
    options: [...rootOptions(), ...pruneOptions(), ...outputOptions(PRUNE_FORMATS)],
    load: () => import('./commands/prune.js'),
  },
  {
    name: 'run',
    group: GROUPS.running,
    summary: 'run every suite, and give one result',
    operand: ['[path]', 'the folder whose suites to run (default: the current folder)'],
    isScoped: true,
    passesOn: true,
    options: [...rootOptions(), ...runOptions(), ...outputOptions(RUN_FORMATS)],
    load: () => import('./commands/run.js'),
  },
  {
    name: 'smoke',
    group: GROUPS.running,
    summary: 'plan which tests run on every pull request, daily and at release',
    operand: ['[path]', 'the folder whose tests to plan (default: the current folder)'],
    isScoped: true,
    options: [...rootOptions(), ...smokeOptions(), ...outputOptions(SMOKE_FORMATS)],
    load: () => import('./commands/smoke.js'),
  },
  {
    name: 'results',
    group: GROUPS.running,
    summary: 'merge test result files, and show what failed',
    operand: ['<files...>', 'result files, or folders to search'],
    options: [rootOption(), ...outputOptions(RESULTS_FORMATS)],
    load: () => import('./commands/results.js'),
  },
  {
    name: 'flaky',
    group: GROUPS.running,
    summary: 'find the tests that both pass and fail',
    operand: ['[files...]', 'result files or folders; each is one run (default: the record)'],
    options: [...rootOptions(), ...outputOptions(FLAKY_FORMATS)],
    load: () => import('./commands/flaky.js'),
  },
  {
    name: 'init',
    group: GROUPS.setup,
    summary: 'write a minimal config and a baseline, and print the CI snippet',
    options: [rootOption(), ...outputOptions(INIT_FORMATS)],
    load: () => import('./commands/init.js'),
  },
  {
    name: 'mcp',
    group: GROUPS.setup,
    summary: 'serve these commands to a coding agent, over MCP on stdin and stdout',
    options: [...rootOptions(), ...mcpOptions()],
    load: () => import('./commands/mcp.js'),
  },
  {
    name: 'rules',
    group: GROUPS.setup,
    summary: 'list the rules, or explain one',
    operand: ['[id]', 'a rule id or alias'],
    options: outputOptions(RULES_FORMATS),
    load: () => import('./commands/rules.js'),
  },
];

const HELP_FOOTER = `
Examples:
  testworth                        audit the current folder
  testworth src --fail-on high     audit src, and exit 1 on a high or critical finding
  testworth diff                   judge what this branch does to the tests
  testworth prove                  find the functions that tests run and do not check
  testworth rules no-assertion     explain a rule
  testworth list --help            show the options of a command

Exit codes: 0 passed, 1 the gate failed, 2 usage, config or input error.`;

export function isCommand(word: string | undefined): boolean {
  return COMMANDS.some(({ name }) => name === word);
}

/** The default command would take `testworth lsit` for a path, and say only that there is none. */
function rejectMistypedCommand([word, topic]: string[]): void {
  const topics = COMMANDS.map(({ name }) => name);
  if (word === 'help' && topic !== undefined && !topics.includes(topic)) {
    throw new InputError(`there is no help on "${topic}". ${suggest(topic, topics)}`);
  }
  const names = [...topics, 'help'];
  if (word === undefined || !/^[a-z]+$/i.test(word) || names.includes(word) || exists(word)) return;
  const meant = word === 'version' ? '--version' : nearest(word, names);
  if (meant) throw new InputError(`"${word}" is neither a command nor a path. Did you mean \`testworth ${meant}\`?`);
}

/** Commander takes the next word for a forgotten value, and `--patch --verbose` would write a file of that name. */
function rejectFlagAsValue(options: readonly Option[], flags: Flags): void {
  for (const option of options) {
    const values = [flags[option.attributeName() as keyof Flags]].flat();
    const flag = values.find((value) => typeof value === 'string' && value.startsWith('--'));
    if (flag) throw new InputError(`${option.flags} needs a value, and ${flag} is a flag.`);
  }
}

/** Most people never type the default command's name, so its options belong in the first help that they see. */
function defaultOptionsHelp(program: Command): string {
  const help = program.commands.find((command) => command.name() === DEFAULT_COMMAND)!.helpInformation();
  const options = help.slice(help.indexOf('Options:')).replace(/^ +-h, --help.*\n/m, '');
  return `\n${options.replace('Options:', `Options of ${DEFAULT_COMMAND}:`)}`;
}

/** Git takes about as long to list a large checkout as the audit's code takes to load. */
function listAhead({ rootOf }: Flags): void {
  try {
    beginListing(rootOf());
  } catch {
    // The audit meets the same fault, and reports it in its turn.
  }
}

/** Resolves to whether the gate passed. Usage errors are thrown, not printed. */
export async function execute(args: string[]): Promise<boolean> {
  rejectMistypedCommand(args);
  const { version, description } = createRequire(import.meta.url)('../../package.json') as Record<string, string>;
  const program = new Command('testworth')
    .description(description!)
    .version(version!, '-V, --version', 'show the version')
    .helpOption('-h, --help', 'show this help')
    .commandsGroup(GROUPS.setup)
    .helpCommand('help [command]', 'show the help of a command')
    .addHelpText('after', ({ command }) => defaultOptionsHelp(command) + HELP_FOOTER)
    .configureOutput({ writeOut: (text) => void print('stdout', text), outputError: () => {} })
    .exitOverride();
  const isPassedOn = args.includes('--') && COMMANDS.some(({ name, passesOn }) => passesOn && name === args[0]);
  const end = isPassedOn ? args.indexOf('--') : args.length;
  let passed = true;
  for (const { name, group, question, summary, operand, isScoped, passesOn, options, load } of COMMANDS) {
    const command = program.command(name, { isDefault: name === DEFAULT_COMMAND });
    command.description(summary).helpGroup(group);
    if (question) command.summary(question);
    if (operand) command.argument(...operand);
    if (passesOn) command.usage(`${command.usage()} [-- arguments for the runner]`);
    for (const option of options) command.addOption(option);
    command.addHelpText('after', () => examplesHelp(name));
    command.action(async () => {
      let [operands, flags] = [command.args, command.opts<Flags>()];
      if (name === DEFAULT_COMMAND) [operands, flags] = withTargets(operands, flags);
      flags.command = name;
      if (isPassedOn) flags.args = args.slice(end + 1);
      flags.rootOf = (): string => locate(isScoped ? operands : [], { cwd: process.cwd(), root: flags.root }).root;
      rejectFlagAsValue(options, flags);
      checkOutput(flags);
      if (name === DEFAULT_COMMAND) listAhead(flags);
      passed = await (await load()).run(operands, flags);
    });
  }
  await program.parseAsync(args.slice(0, end), { from: 'user' });
  return passed;
}

/** Whether a command runs tests, in any ecosystem, and what it leaves out. */
import type { Family } from '../model/file-names.js';
import type { Layout } from '../model/layout.js';
import { nameOf } from '../model/paths.js';
import { operandsOf } from './arguments.js';
import { argumentsOf } from './go/commands.js';
import { gradleCallOf, mavenArgumentsOf } from './jvm/commands.js';
import { SUREFIRE_GOAL, TAKES_VALUE } from './jvm/maven/commands.js';
import { invocationOf } from './node/runners.js';
import { startOf } from './python/commands.js';
import { flagSettings } from './settings.js';
import type { Command } from './shell/commands.js';
import { startsNothing, taskRunnerOf } from './wrappers.js';

export interface TestCommand {
  runner: string;
  /** Missing for a task that only has the name of a test run. */
  family?: Family;
  args: string[];
  /** The flag that makes it run no test, or pass whatever they say. */
  offBy?: string;
  mayFailBy?: string;
}

/** Those that are known by their words alone. */
const OTHERS: [runner: string, family: Family, start: RegExp][] = [
  [
    'cargo',
    'rust',
    /(?:^| )(?:cargo|cross)(?: \+\S+| hack| miri)* (?:test|t|nextest run|tarpaulin|llvm-cov(?! (?:report|clean|show-env)))(?= |$)/,
  ],
  ['dotnet', 'dotnet', /(?:^| )dotnet (?:test|vstest)(?= |$)/],
  ['swift', 'swift', /(?:^| )swift test(?= |$)/],
  ['xcodebuild', 'swift', /(?:^| )xcodebuild(?=.* test(?:-without-building)?(?: |$))/],
  ['rspec', 'ruby', /(?:^|[ /])(?:rspec|parallel_rspec|rake (?:\w+:)?r?spec\S*)(?= |$)/],
  ['minitest', 'ruby', /(?:^|[ /])(?:rails|rake) test\S*/],
  ['cucumber', 'ruby', /(?:exec |bin\/)cucumber(?= |$)/],
];
const RUNS_TASKS = /^(?:npm|pnpm|yarn|bun|ng|nx|tox|hatch|pdm|composer|mix|flutter|dart)$/;
const TEST_TASK = /^(?:(?:run[_-])?tests?|specs?|scan)(?:$|[:_-])|[:_-]tests?$/;
const GRADLE_TESTS =
  /(?:^|:)(?:check|build|test(?!Classes|Fixtures)\w*|(?!assemble|compile|install|lint|detekt|ktlint)\w+Tests?|connected\w*Check)$/;
const SETS_UP = /^(?:install|i|ci|add|sync|restore|update|upgrade|download|fetch|--version|--help)$/;
const ONLY_LISTS = /^(?:--no-run|--collect-only|--co|--list(?:-tests|Tests)?|--dry-run|--version|--help)$/;

/** By runner: a flag and its value, joined by a space, that leave tests out. */
const DESELECTS: Record<string, RegExp> = {
  pytest: /^--(?:deselect|ignore|ignore-glob) |^-[km] .*\bnot\b/,
  django: /^--exclude-tag /,
  jest: /^--(?:testPathIgnorePatterns|ignoreProjects) /,
  vitest: /^--exclude |^--project !/,
  mocha: /^--(?:ignore|exclude|invert) /,
  playwright: /^--grep-invert /,
  'node:test': /^--test-skip-pattern /,
  go: /^--?skip(?:-package|-file)? /,
  cargo: /^--(?:skip|exclude) |^(?:-E|--filterset) .*\bnot\b/,
  dotnet: /^--filter .*![=~]|^--filter-not-/,
  swift: /^--skip /,
  xcodebuild: /^-skip-testing/,
  rspec: /^--exclude-pattern |^(?:--tag|-t) ~/,
  minitest: /^--exclude /,
  maven: /^-D(?:it\.)?test (?:.*,)?!|^-DexcludedGroups |^-DskipITs (?!false)/,
  gradle: /^(?:-x|--exclude-task) \S*[tT]est$/,
};

function mavenTests(args: string[]): TestCommand | undefined {
  const goals = operandsOf(args, TAKES_VALUE);
  if (goals.length > 0 && !goals.some((goal) => SUREFIRE_GOAL.test(goal))) return undefined;
  const offBy = args.find((word) => /^-D(?:skipTests|maven\.test\.skip)(?:=true)?$/.test(word));
  const mayFailBy = args.find((word) =>
    /^(?:-D(?:maven\.test\.failure\.ignore|testFailureIgnore)(?:=true)?|-fn|--fail-never)$/.test(word),
  );
  return { runner: 'maven', family: 'jvm', args, offBy, mayFailBy };
}

function knownRunner(layout: Layout, command: Command): TestCommand | undefined {
  const { words } = command;
  const node = invocationOf(words);
  if (node) return { runner: node.runner, family: 'node', args: node.args };
  const python = startOf(layout, command);
  if (python) return { runner: python.runner, family: 'python', args: python.args };
  const go = argumentsOf(words);
  if (go)
    return go.some((word) => /^-(?:bench|fuzz)\b/.test(word)) ? undefined : { runner: 'go', family: 'go', args: go };
  const maven = mavenArgumentsOf(command);
  if (maven) return mavenTests(maven);
  const gradle = gradleCallOf(command);
  if (gradle?.tasks.some(({ selector }) => GRADLE_TESTS.test(selector))) {
    const others = gradle.tasks.some(({ selector }) => /[a-z]Tests?$|^connected/.test(selector));
    const excluded = others ? undefined : gradle.excluded.find((task) => /^(?:test|check)$/.test(task));
    return { runner: 'gradle', family: 'jvm', args: words.slice(1), offBy: excluded && `-x ${excluded}` };
  }
  const line = words.join(' ');
  for (const [runner, family, start] of OTHERS) {
    const found = start.exec(line);
    if (found)
      return { runner, family, args: words.slice(line.slice(0, found.index + found[0].length).split(' ').length) };
  }
  return undefined;
}

export function testCommandOf(layout: Layout, command: Command): TestCommand | undefined {
  const { words } = command;
  if (startsNothing(words) || /^(?:gem|command)$/.test(words[0]!) || words.some((word) => ONLY_LISTS.test(word)))
    return undefined;
  const known = knownRunner(layout, command);
  if (known) return known;
  const isTask = taskRunnerOf(words) !== undefined || RUNS_TASKS.test(nameOf(words[0]!));
  const isForTests =
    words.slice(1, 4).some((word) => TEST_TASK.test(word)) && !words.some((word) => SETS_UP.test(word));
  return isTask && isForTests ? { runner: nameOf(words[0]!), args: words.slice(1) } : undefined;
}

/** Each as its flag and value. */
export function deselectionsOf({ runner, args }: TestCommand): string[] {
  const flags = flagSettings(runner, args).map(({ keys, value }) =>
    keys[1]!.startsWith('-skip-testing:') ? keys[1]!.replace(':', ' ') : `${keys[1]} ${value}`,
  );
  return flags.filter((flag) => DESELECTS[runner]?.test(flag));
}

/** False where it surely runs none: it installs, builds, lints or reports. */
export function mayRunTests({ words }: Command): boolean {
  if (startsNothing(words) || words.slice(0, 4).some((word) => SETS_UP.test(word))) return false;
  const line = words.slice(0, 3).join(' ');
  if (words[0] === 'uses')
    return !/^uses actions\/|setup|install|toolchain|cache|checkout|upload|lint|codecov|coveralls/i.test(line);
  return !/^(?:cargo|go|dotnet|swift|npm run|pnpm|yarn) (?:build|check|clippy|fmt|format|vet|lint|doc)\b/.test(line);
}

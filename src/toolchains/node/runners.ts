/** The JavaScript runners, and which of them a command starts. Everything that asks that question asks it here. */
import { commandsIn } from '../shell/commands.js';

export interface Runner {
  id: string;
  /** The packages that bring it, the one to install first. */
  packages: string[];
  /** Each way to start it: a program, with its subcommand where it needs one. The first starts it with no script. */
  starts: string[];
}

/** In the order that settles ties. */
export const RUNNERS: Runner[] = [
  { id: 'vitest', packages: ['vitest'], starts: ['vitest run', 'vitest'] },
  {
    id: 'jest',
    packages: ['jest', '@jest/globals', 'ts-jest', 'jest-expo', 'react-scripts'],
    starts: ['jest', 'react-scripts test', 'react-app-rewired test', 'craco test'],
  },
  { id: 'mocha', packages: ['mocha'], starts: ['mocha', '_mocha', 'ts-mocha'] },
  { id: 'node:test', packages: [], starts: ['node --test'] },
  { id: 'playwright', packages: ['@playwright/test'], starts: ['playwright test'] },
  { id: 'cypress', packages: ['cypress'], starts: ['cypress run'] },
  { id: 'jasmine', packages: ['jasmine', 'jasmine-core'], starts: ['jasmine'] },
  { id: 'ava', packages: ['ava'], starts: ['ava'] },
  { id: 'bun:test', packages: [], starts: ['bun test'] },
  { id: 'deno', packages: [], starts: ['deno test'] },
  { id: 'tap', packages: [], starts: ['tap', 'tape'] },
  { id: 'qunit', packages: [], starts: ['qunit'] },
  { id: 'uvu', packages: [], starts: ['uvu'] },
];

export interface Invocation {
  runner: string;
  /** The runner's program, with its subcommand. */
  program: string[];
  /** The wrappers before it. */
  before: string[];
  args: string[];
}

/** These take names for arguments, start none of them, and run no test. */
const RUNS_NO_TESTS =
  /^(?:[\w-]*lint[\w-]*|oxfmt|prettier|biome|standard|xo|knip|(?:vue-)?tsc|tsd|attw|exit|true|false|test|\[|set|rm|rimraf|del|cp|mv|mkdirp?|touch|cat|ls|grep|git|sleep|which)$/;
const NAMES_A_PACKAGE = /^(?:install|i|add|remove|rm|uninstall|up|update|ls|why|run-script)$/;
const NOT_A_TEST_RUN = /^vitest (?:bench|init|list|typecheck)$/;
const RUNNER_OF = new Map(RUNNERS.flatMap(({ id, starts }) => starts.map((start) => [start, id] as const)));
const MENTIONS_ONE = new RegExp([...RUNNER_OF.keys()].map((start) => start.replace(/^node | .*/, '')).join('|'));

function programOf(word: string): string {
  return word.replace(/^.*(?:node_modules| bin[)`])\/(?:.*\/)?([^/]+?)(?:\.[cm]?js)?$/, '$1');
}

export function runsNoTests([program = '']: readonly string[]): boolean {
  return RUNS_NO_TESTS.test(programOf(program));
}

/** Any program may be a wrapper, such as `dotenv -e .env.test --`, so the runner can stand anywhere in the command. */
export function invocationOf(words: readonly string[]): Invocation | undefined {
  if (runsNoTests(words)) return undefined;
  const names = words.map(programOf);
  for (const [index, name] of names.entries()) {
    if (NAMES_A_PACKAGE.test(name) || (name === 'run' && names[index - 1] === 'npm')) return undefined;
    const pair = `${name} ${names[index + 1]}`;
    if (NOT_A_TEST_RUN.test(pair)) return undefined;
    const isNodeTest = /^(?:node|tsx)$/.test(name) && words.includes('--test', index);
    const runner = isNodeTest ? 'node:test' : (RUNNER_OF.get(pair) ?? RUNNER_OF.get(name));
    if (!runner) continue;
    const program = isNodeTest ? [name, '--test'] : RUNNER_OF.has(pair) ? pair.split(' ') : [name];
    return {
      runner,
      program,
      before: words.slice(0, index),
      args: words.slice(index + (isNodeTest ? 1 : program.length)),
    };
  }
  return undefined;
}

/** False for most scripts, which then need no parser. */
export function mentionsARunner(text: string): boolean {
  return MENTIONS_ONE.test(text);
}

/** The runners that a script starts itself, without the scripts that it calls. */
export function invocationsIn(text: string): Invocation[] {
  if (!mentionsARunner(text)) return [];
  return commandsIn({ text, directory: '', variables: {} }).flatMap(({ words }) => invocationOf(words) ?? []);
}

/** How a package's own scripts start a runner. */
import { commandsOf, type Word } from './shell-words.js';

export interface Invocation {
  runner: string;
  /** The name of the binary: `jest`, `react-scripts`, `tsx`. */
  program: string;
  nodeFlags: string[];
  args: Word[];
  env: Record<string, string>;
}

export interface Scripted extends Invocation {
  script: string;
  /** What else the script does, which is not reproduced. */
  leftOut: string[];
  /** The scripts that it calls on the way to the runner. */
  through: string[];
}

type Step = { words: Word[]; env: Record<string, string>; through?: string[] };
type Scripts = Record<string, string>;

const ASSIGNMENT = /^([A-Za-z_]\w*)=(.*)$/s;
const MANAGER = /^(?:npm|pnpm|yarn|bun)$/;
const RUNS_SEVERAL = /^(?:run-[sp]|npm-run-all2?)$/;
const PASSES_ON = /^(?:cross-env|env|export|npx|npm|pnpm|yarn|exec|run|c8|nyc|--?[\w-]*(?:=.*)?)$/;
const CHECKS_ONLY = /^(?:\w*lint|oxfmt|prettier|biome|standard|xo|tsd|echo|exit)\b|^(?:vue-)?tsc\b.*--noEmit/;
const FOR_TESTS = /test|spec|e2e|unit|integration|jest|mocha|playwright|cov/;
const FOR_PEOPLE = /watch|debug|update|\bui\b|headed|bench|\bdev\b|cov/;
const OWN_NAME: Record<string, string> = { vitest: 'vitest', jest: 'jest', mocha: 'mocha', 'ts-mocha': 'mocha' };
const TEST_SUBCOMMAND: Record<string, string> = {
  playwright: 'playwright',
  'react-scripts': 'jest',
  'react-app-rewired': 'jest',
  craco: 'jest',
};

function textsOf(words: Word[]): string[] {
  return words.map(({ text }) => text);
}

function programOf(text: string): string {
  if (text.includes('/') && !text.includes('node_modules/')) return text;
  return text.replace(/^(?:.*\/)?_?/, '').replace(/\.[cm]?js$/, '');
}

/** The commands that a script comes to, through the scripts that it calls and its `pre` script. */
function stepsOf(name: string, scripts: Scripts, outer: Step, trail: string[]): Step[] {
  const script = scripts[name];
  if (script === undefined || trail.includes(name)) return [];
  const call = (other: string, step: Step): Step[] => stepsOf(other, scripts, step, [...trail, name]);
  const commands = commandsOf(script);
  commands.at(-1)?.push(...outer.words);
  const exported = { ...outer.env };
  const steps = commands.flatMap((all): Step[] => {
    const env = all[0]?.text === 'export' ? exported : { ...exported };
    const words = [...all];
    while (words[0] && !words[0].isComputed && /^(?:cross-env|env|export)$|^\w+=/.test(words[0].text)) {
      const [, key, value = ''] = ASSIGNMENT.exec(words.shift()?.text ?? '') ?? [];
      if (key) env[key] = value;
    }
    const [first = '', ...rest] = textsOf(words);
    if (RUNS_SEVERAL.test(first))
      return Object.keys(scripts)
        .filter((one) =>
          rest.some((wanted) => one === wanted || (wanted.endsWith('*') && one.startsWith(wanted.replace(/\*+$/, '')))),
        )
        .flatMap((one) => call(one, { words: [], env }));
    const manager = words.findIndex(({ text }) => MANAGER.test(text));
    const at = words.findIndex(({ text }, index) => index > manager && !/^(?:run(?:-script)?|-s|--silent)$/.test(text));
    const called = words[at]?.text ?? '';
    if (manager < 0 || called === name || !Object.hasOwn(scripts, called))
      return first ? [{ words, env, through: [...trail, name] }] : [];
    return call(called, { words: words.slice(at + 1).filter(({ text }) => text !== '--'), env });
  });
  return [...call(`pre${name}`, { words: [], env: outer.env }), ...steps];
}

function invocationOf({ words, env }: Step): (Invocation & { before: string[] }) | undefined {
  const texts = textsOf(words);
  // These run the scripts of other packages.
  if (/^(?:turbo|nx|lerna|echo)$/.test(texts[0] ?? '')) return undefined;
  if (
    MANAGER.test(texts[0] ?? '') &&
    /^(?:-r|-F|-C|--(?:filter|recursive|prefix|dir|cwd)|workspaces?)\b/.test(texts[1] ?? '')
  )
    return undefined;
  for (const [index, text] of texts.entries()) {
    const program = programOf(text);
    const [before, args] = [texts.slice(0, index), words.slice(index + 1)];
    if (/^(?:node|tsx)$/.test(program) && texts.includes('--test', index))
      return { runner: 'node:test', program, nodeFlags: [], args, env, before };
    const viaSubcommand = args[0]?.text === 'test' ? TEST_SUBCOMMAND[program] : undefined;
    const runner = viaSubcommand ?? OWN_NAME[program];
    if (!runner || (/^(?:bench|init|list|typecheck)$/.test(args[0]?.text ?? '') && runner === 'vitest')) continue;
    const nodeFlags = before.includes('node') ? before.splice(before.indexOf('node')).slice(1) : [];
    return { runner, program, nodeFlags, args: args.slice(viaSubcommand ? 1 : 0), env, before };
  }
  return undefined;
}

function scriptedBy(script: string, scripts: Scripts, runner: string): Scripted | undefined {
  const steps = stepsOf(script, scripts, { words: [], env: {} }, []);
  const invocations = steps.map(invocationOf);
  const at = invocations.findIndex((one) => one?.runner === runner);
  const found = invocations[at];
  if (!found) return undefined;
  const { before, args, ...invocation } = found;
  const isMissed = (index: number): boolean =>
    invocations[index] ? index > at && invocations[index].runner === runner : index < at;
  const others = steps.filter((_, index) => isMissed(index)).map(({ words }) => textsOf(words).join(' '));
  const isWrapped = !before.some((text) => /^(?:c8|nyc)$/.test(text)) && before.some((text) => !PASSES_ON.test(text));
  // A flag goes with its computed value, or it would take the next word for one.
  const isUnknown = (word: Word, index: number): boolean =>
    word.isComputed || (/^-[^=]+$/.test(word.text) && args[index + 1]?.isComputed === true);
  const leftOut = [
    ...others.filter((text) => !CHECKS_ONLY.test(text)),
    isWrapped ? before.join(' ') : '',
    textsOf(args.filter(isUnknown)).join(' '),
  ].filter(Boolean);
  return {
    ...invocation,
    args: args.filter((word, index) => !isUnknown(word, index)),
    script,
    leftOut,
    through: steps[at]?.through ?? [],
  };
}

/** Each script that starts the runner, the one to follow first: `test`, then those not meant for watching or debugging. */
export function scriptsFor(runner: string, scripts: Scripts): Scripted[] {
  const rank = (name: string): number => (name === 'test' ? 0 : FOR_PEOPLE.test(name) ? 2 : 1);
  return Object.keys(scripts)
    .filter((name) => FOR_TESTS.test(name) && !/^(?:pre|post)/.test(name))
    .toSorted((one, other) => rank(one) - rank(other))
    .flatMap((name) => scriptedBy(name, scripts, runner) ?? []);
}

/** Whether a script is one that a full run might include. */
export function isUnattended({ script }: Scripted): boolean {
  return !FOR_PEOPLE.test(script);
}

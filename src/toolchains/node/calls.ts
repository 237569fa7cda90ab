/** The package scripts that a package manager or a task runner starts. */
import { globMatcher } from '../../host/globs.js';
import type { Layout } from '../../model/layout.js';
import { isWithin, pathFrom } from '../../model/paths.js';
import type { Call } from '../shell/commands.js';
import { shellLine } from '../shell/quote.js';
import { scriptsIn } from './packages.js';

const MANAGER_WORD = /^(?:npx|npm|pnpm|yarn|bun|turbo|lerna|nx|run|run-script|run-many|exec|foreach|-.*)$/;
const EVERY_PACKAGE = /^(?:-r|--recursive|-ws|--workspaces|workspaces|turbo|lerna|nx)$/;
const SOME_PACKAGES = /^(?:-F|--filter|--workspace|workspace|--scope)$/;
const WRAPPER = /^(?:nyc|c8|dotenv|dotenvx|env-cmd|timeout|corepack)$/;
const RUNS_SEVERAL = /^(?:run-[sp]|npm-run-all2?|concurrently|conc|start-server-and-test|start-test|server-test)$/;
const FOLDER_FLAG = /^(?:-C|--prefix|--dir|--cwd|--directory)$/;

function packagesBelow(layout: Layout, directory: string, filters: string[]): string[] {
  const matches = globMatcher(filters.map((filter) => filter.replaceAll(/^\.\/|^\.{3}|\.{3}$/g, '')).filter(Boolean));
  const isWanted = ({ name, directory: own }: { name?: string; directory: string }): boolean =>
    filters.every((filter) => /^!|\$/.test(filter)) || matches(own) || (name !== undefined && matches(name));
  return layout.projects
    .filter((one) => one.stack.startsWith('node') && one.directory !== directory && isWithin(directory, one.directory))
    .filter(isWanted)
    .map((one) => one.directory);
}

function packageScripts(layout: Layout, words: string[], from: string): Call[] {
  const rest = words.flatMap(
    (word) => /^(--(?:filter|workspace|scope|prefix|dir|cwd))=(.*)/.exec(word)?.slice(1) ?? word,
  );
  const isNpm = words[0] === 'npm';
  const [filters, free]: [string[], string[]] = [[], []];
  let [directory, isEvery] = [from, false];
  for (let word = rest.shift(); word !== undefined && word !== '--'; word = rest.shift()) {
    if (SOME_PACKAGES.test(word) || (isNpm && word === '-w')) filters.push(rest.shift() ?? '');
    else if (FOLDER_FLAG.test(word)) directory = pathFrom(directory, rest.shift() ?? '');
    else if (EVERY_PACKAGE.test(word)) isEvery = true;
    else if (!MANAGER_WORD.test(word) || (free.length > 0 && !isNpm)) free.push(word);
  }
  const [name = '', ...args] = [...free, ...rest];
  const folders = isEvery || filters.length > 0 ? packagesBelow(layout, directory, filters) : [directory];
  return folders.flatMap((folder) => {
    const scripts = scriptsIn(layout, folder);
    const own = scripts[name];
    if (own === undefined || (words[0] === 'npx' && !isEvery))
      return folder === from || words[0] === 'nx' ? [] : [{ text: shellLine([name, ...args]), directory: folder }];
    const texts = [scripts[`pre${name}`], `${own} ${shellLine(args)}`, scripts[`post${name}`]];
    return texts.flatMap((text) => (text === undefined ? [] : { text, directory: folder }));
  });
}

function severalScripts(layout: Layout, patterns: string[], directory: string): Call[] {
  const matches = globMatcher(patterns.map((pattern) => pattern.replace(/^p?npm:|^yarn:| .*/g, '')).filter(Boolean));
  return Object.keys(scriptsIn(layout, directory))
    .filter((name) => matches(name))
    .map((name) => ({ text: shellLine(['npm', 'run', name]), directory }));
}

/** The scripts that Nx or Turborepo runs in every package. Its filters go by the change, so they narrow nothing. */
function tasksOf(words: string[]): string[] {
  const at = words.slice(0, 3).findIndex((word) => word === 'nx' || word === 'turbo');
  if (at < 0) return [];
  const rest = words.slice(at + 1).flatMap((word) => word.replace(/^--targets?=/, '').split(','));
  return rest.filter((word) => !/^(?:-.*|run|run-many|affected)$/.test(word));
}

/** Undefined where the command is none of Node's tools. */
export function nodeCalls(layout: Layout, words: string[], directory: string): Call[] | undefined {
  const [program = '', ...args] = words;
  const wrapped = WRAPPER.test(program)
    ? words.findIndex((word) => /^(?:npm|pnpm|yarn|make|turbo|run-[sp])$/.test(word))
    : -1;
  if (wrapped > 0) return [{ text: shellLine(words.slice(wrapped)), directory }];
  const tasks = tasksOf(words);
  if (tasks.length > 0) return tasks.flatMap((task) => packageScripts(layout, ['nx', task], directory));
  if (/^(?:npx|npm|pnpm|yarn|bun|turbo|lerna|nx)$/.test(program)) return packageScripts(layout, words, directory);
  if (program === 'node' && args[0] === '--run') return packageScripts(layout, ['npm', ...args], directory);
  if (!RUNS_SEVERAL.test(program)) return undefined;
  const commands = args.filter((word) => word.includes(' ')).map((text) => ({ text, directory }));
  return [...severalScripts(layout, args, directory), ...commands];
}

/** What a command hands its work to: a package script, a shell script, a make target or tox. */
import { parse } from 'smol-toml';
import type { Layout } from '../../model/layout.js';
import { globMatcher } from '../../host/globs.js';
import { recordOf, stringsOf, valueAt } from '../manifests.js';
import { isWithin, nameOf, pathIn } from '../../model/paths.js';
import { dataOf, pathFrom, textOf } from '../read.js';
import { shellLine } from './quote.js';
import type { Script, Variables } from './words.js';

type Called = Omit<Script, 'variables'> & { variables?: Variables };

const MANAGER_WORD = /^(?:npx|npm|pnpm|yarn|bun|turbo|lerna|nx|run|run-script|run-many|exec|foreach|-.*)$/;
const EVERY_PACKAGE = /^(?:-r|--recursive|-ws|--workspaces|workspaces|turbo|lerna|nx)$/;
const SOME_PACKAGES = /^(?:-F|--filter|--workspace|workspace|--scope)$/;
const WRAPPER = /^(?:nyc|c8|dotenv|timeout)$/;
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

function packageScripts(layout: Layout, words: string[], from: string): Called[] {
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
    const scripts = recordOf(dataOf(layout, pathIn(folder, 'package.json')).scripts);
    const own = scripts[name];
    if (typeof own !== 'string' || (words[0] === 'npx' && !isEvery))
      return folder === from || words[0] === 'nx' ? [] : [{ text: shellLine([name, ...args]), directory: folder }];
    const texts = [scripts[`pre${name}`], `${own} ${shellLine(args)}`, scripts[`post${name}`]];
    return stringsOf(texts).map((text) => ({ text, directory: folder }));
  });
}

function severalScripts(layout: Layout, patterns: string[], directory: string): Called[] {
  const matches = globMatcher(patterns.map((pattern) => pattern.replace(/^npm:/, '')).filter(Boolean));
  return Object.keys(recordOf(dataOf(layout, pathIn(directory, 'package.json')).scripts))
    .filter((name) => matches(name))
    .map((name) => ({ text: shellLine(['npm', 'run', name]), directory }));
}

function makeTargets(layout: Layout, args: string[], from: string): Called[] {
  const at = args.findIndex((word) => FOLDER_FLAG.test(word));
  const directory = at < 0 ? from : pathFrom(from, args[at + 1] ?? '');
  const text = textOf(layout, pathIn(directory, 'Makefile')).replaceAll('\\\n', ' ');
  const settings = [...[text, ...args].join('\n').matchAll(/^(\w+) *[:?]?= *(.*)/gm)];
  const values = new Map([['MAKE', 'make'], ...settings.map(([, name, value]) => [name, value] as const)]);
  const fill = (line: string): string =>
    line.replaceAll(/(?<!\$)\$[({](\w+)[)}]/g, (_, name: string) => values.get(name) ?? '');
  const rules = [...text.matchAll(/^(\w[\w ./-]*):(?!=)([^#\n]*).*((?:\n(?:\t.*|#.*|$))*)/gm)];
  const targets = args.filter((word, index) => !/^-|=/.test(word) && (at < 0 || index !== at + 1));
  return (targets.length > 0 ? rules : rules.slice(0, 1))
    .filter(([, names = '']) => targets.length === 0 || names.split(' ').some((name) => targets.includes(name)))
    .flatMap(([, , needs = '', recipe = '']) => [needs.trim() && `make ${needs}`, ...recipe.split('\n')])
    .map((line) => ({ text: fill(fill(line.replace(/^\t[@+-]*/, ''))).replaceAll('$$', '$'), directory }));
}

/** The commands of tox's base environment. */
function toxCommands(layout: Layout, directory: string): Called[] {
  const section = /^\[testenv\]\n((?:[^[\n].*\n?|\n)*)/m.exec(textOf(layout, pathIn(directory, 'tox.ini')))?.[1];
  const lines = /^commands *=(.*(?:\n[ \t].*)*)/m.exec(section ?? '')?.[1] ?? tomlToxCommands(layout, directory);
  const text = lines
    .replaceAll(/\{(?:posargs|env:\w+):?([^}]*)\}/g, '$1')
    .replaceAll(/\{(?:toxinidir|tox_root)\}/g, '.');
  return [{ text, directory }];
}

function tomlToxCommands(layout: Layout, directory: string): string {
  try {
    const project = parse(textOf(layout, pathIn(directory, 'pyproject.toml')));
    const commands = valueAt(project, 'tool', 'tox', 'env_run_base', 'commands');
    return Array.isArray(commands) ? commands.map((words) => shellLine(stringsOf(words))).join('\n') : '';
  } catch {
    return '';
  }
}

function shellScript(layout: Layout, words: string[], directory: string): Called[] {
  const isHanded = /^(?:(?:ba|z)?sh|source|\.)$/.test(words[0] ?? '');
  if (isHanded && words[1] === '-c') return [{ text: words[2] ?? '', directory }];
  const [name = '', ...args] = isHanded ? words.slice(words.findIndex((word, at) => at > 0 && word[0] !== '-')) : words;
  const path = pathFrom(directory, name);
  if ((!isHanded && !name.includes('/')) || /^(?:gradlew|mvnw)$/.test(nameOf(path))) return [];
  const text = textOf(layout, path);
  if (!path.endsWith('.sh') && !/^#!.*\b(?:ba|z)?sh\b/.test(text)) return [];
  const variables = { ...Object.fromEntries(args.map((arg, index) => [index + 1, arg])), '@': args.join(' ') };
  return [{ text, directory, variables }];
}

/** The scripts that Nx or Turborepo runs in every package. Its filters go by the change, so they narrow nothing. */
function tasksOf(words: string[]): string[] {
  const at = words.slice(0, 3).findIndex((word) => word === 'nx' || word === 'turbo');
  if (at < 0) return [];
  const rest = words.slice(at + 1).flatMap((word) => word.replace(/^--targets?=/, '').split(','));
  return rest.filter((word) => !/^(?:-.*|run|run-many|affected)$/.test(word));
}

function calledBy(layout: Layout, words: string[], directory: string): Called[] {
  const [program = '', ...args] = words;
  const wrapped = WRAPPER.test(program) ? words.findIndex((word) => /^(?:npm|pnpm|yarn|make)$/.test(word)) : -1;
  if (wrapped > 0) return calledBy(layout, words.slice(wrapped), directory);
  const tasks = tasksOf(words);
  if (tasks.length > 0) return tasks.flatMap((task) => packageScripts(layout, ['nx', task], directory));
  if (/^(?:npx|npm|pnpm|yarn|bun|turbo|lerna|nx)$/.test(program)) return packageScripts(layout, words, directory);
  if (/^(?:run-[sp]|npm-run-all2?|concurrently)$/.test(program)) return severalScripts(layout, args, directory);
  if (program === 'make') return makeTargets(layout, args, directory);
  if (words.includes('tox') && !words.includes('install')) return toxCommands(layout, directory);
  return shellScript(layout, words, directory);
}

export function calledScripts(layout: Layout, words: string[], directory: string, variables: Variables): Script[] {
  return calledBy(layout, words, directory).map((one) => ({ ...one, variables: { ...variables, ...one.variables } }));
}

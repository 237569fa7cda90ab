/** Recognises the commands of pytest, unittest and Django, and says which files they take in. */
import { globMatcher } from '../../host/globs.js';
import type { Layout } from '../../model/layout.js';
import { isWithin, nameOf, pathFrom } from '../../model/paths.js';
import { namedBy, operandsOf, valuesOf } from '../arguments.js';
import { textOf } from '../read.js';

export type Runner = 'pytest' | 'unittest' | 'django';

export interface Start {
  runner: Runner;
  /** Relative to the root. */
  directory: string;
  /** The interpreter, and whatever wraps it. */
  before: string[];
  /** What the interpreter is given to start the runner: `-m pytest`, `manage.py test`. */
  entry: string[];
  args: string[];
}

const TAKES_VALUE =
  /^(?:-[kmcpnoWt]|--(?:cov|ignore|ignore-glob|deselect|rootdir|junit-?xml|basetemp|ds|settings|pythonpath|testrunner|(?:exclude-)?tag))$/;
const NO_RUN = /^(?:install|add|uninstall|show|mkdir|grep)$/;

/** A script with which a Django app sets itself up and runs its tests. */
export function isDjangoScript(layout: Layout, path: string): boolean {
  if (!/^run_?tests\.py$/.test(nameOf(path))) return false;
  const text = textOf(layout, path);
  return /\bdjango\b/.test(text) && !/\bpytest\b/.test(text);
}

export function startOf(
  layout: Layout,
  { words, directory }: { words: string[]; directory: string },
): Start | undefined {
  for (const [at, word] of words.entries()) {
    const name = nameOf(word);
    const start = (runner: Runner, entry: string[], length = 1): Start => {
      return { runner, directory, before: words.slice(0, at), entry, args: words.slice(at + length) };
    };
    if (NO_RUN.test(word)) return undefined;
    if (/^py\.?test$/.test(name)) return start('pytest', ['-m', 'pytest']);
    if (name === 'unittest') return start('unittest', ['-m', 'unittest']);
    if (isDjangoScript(layout, pathFrom(directory, word))) return start('django', [word]);
    if (words[at + 1] !== 'test') continue;
    if (name.endsWith('manage.py')) return start('django', [word, 'test'], 2);
    if (/^django(?:-admin)?$/.test(name)) return start('django', ['-m', 'django', 'test'], 2);
  }
  return undefined;
}

function matcherOf({ runner, directory }: Start, operand: string): (file: string) => boolean {
  const path = pathFrom(directory, operand.replace(/::.*/, ''));
  const module = pathFrom(directory, operand.replaceAll('.', '/'));
  const matches = globMatcher(runner === 'pytest' ? [path] : [path, module]);
  return (file) => matches(file) || (runner !== 'pytest' && isWithin(file.replace(/\.py$/, ''), module));
}

export function takenBy<File extends { file: string }>(layout: Layout, start: Start, files: readonly File[]): File[] {
  const { runner, directory, args } = start;
  const named = (operands: string[], among = files): File[] | undefined =>
    namedBy(operands, among, (operand) => matcherOf(start, operand));
  const below = files.filter(({ file }) => isWithin(directory, file));
  const settings = layout.projects.find((one) => one.directory === directory && one.stack === 'python')?.runnerSettings;
  const taken =
    named(operandsOf(args, TAKES_VALUE)) ?? named(runner === 'pytest' ? (settings?.testpaths ?? []) : [], below);
  const ignored = new Set(named(valuesOf(args, /^--ignore(?:-glob)?$/)));
  return (taken ?? below).filter((file) => !ignored.has(file));
}

/** The arguments that hold for any part of the tests: not those that name one of these files, nor coverage's. */
export function optionsOf(start: Start, files: readonly string[]): string[] {
  return start.args.filter((word, index) => {
    const flag = word.startsWith('-') ? word : (start.args[index - 1] ?? '');
    if (flag.startsWith('--cov') && (flag === word || !flag.includes('='))) return false;
    return flag === word || TAKES_VALUE.test(flag) || (word !== '.' && !files.some(matcherOf(start, word)));
  });
}

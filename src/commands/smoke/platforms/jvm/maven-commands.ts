/** Whether a Maven command line runs a file. */
import type { Layout } from '../../../../model/layout.js';
import { nameOf, pathIn } from '../../../../model/paths.js';
import { classesOf } from './classes.js';
import { folderAt } from './gradle-commands.js';
import { aggregatorsOf, isFailsafe, type Placed } from './modules.js';
import { codeOf, wildcard } from './sources.js';

const SUREFIRE_GOAL = /^(?:test|surefire:test|(?:prepare-)?package|(?:p\w+-)?integration-test|verify|install|deploy)$/;
const FAILSAFE_GOAL = /^(?:(?:failsafe:|post-)?integration-test|verify|install|deploy)$/;
const TAKES_VALUE = /^(?:-(?:f|pl|P|s|gs|T|t|rf|l|D)|--(?:file|projects|activate-profiles|settings|threads|define))$/;

function isListed(list: string, matches: (entry: string) => boolean): boolean {
  const entries = list.split(',').map((entry) => entry.trim());
  const wanted = entries.filter((entry) => !/^[!-]/.test(entry));
  const isRefused = entries.some((entry) => /^[!-]/.test(entry) && matches(entry.slice(1)));
  return !isRefused && (wanted.length === 0 || wanted.some((entry) => entry.startsWith('$') || matches(entry)));
}

/** The goal that runs the file, as `mvn verify`. */
export function mavenGoalRunning(
  layout: Layout,
  directory: string,
  words: readonly string[],
  placed: Placed,
): string | undefined {
  const option = (...flags: string[]): string | undefined =>
    words.find((_, index) => flags.includes(words[index - 1] ?? '')) ??
    words.find((word) => flags.some((flag) => word.startsWith(`${flag}=`)))?.replace(/^.*?=/, '');
  const isSet = (key: string): boolean => words.includes(`-D${key}`) || option(`-D${key}`) === 'true';
  const failsafe = isFailsafe(placed);
  if (isSet('skipTests') || isSet('maven.test.skip') || (failsafe && isSet('skipITs'))) return undefined;

  const start = folderAt(directory, option('-f', '--file')?.replace(/[^/]*\.xml$/, '') ?? '');
  const { module } = placed;
  if (!aggregatorsOf(layout, module.folder).includes(start)) return undefined;
  // `--also-make` adds modules by their dependencies, so any may run.
  const projects = words.includes('-am') || words.includes('--also-make') ? undefined : option('-pl', '--projects');
  const isModule = (entry: string): boolean => entry.endsWith(module.path) || folderAt(start, entry) === module.folder;
  if (projects && !isListed(projects, isModule)) return undefined;

  const selection = option(failsafe ? '-Dit.test' : '-Dtest');
  const isClass = (entry: string): boolean => {
    const pattern = wildcard(`*.${entry.replace(/#.*|\.java$|\*\*\//g, '').replaceAll('/', '.')}`);
    return classesOf(layout, placed.file).outer.some((type) => pattern.test(`.${type}`));
  };
  if (selection && !isListed(selection, isClass)) return undefined;
  if (!selection && !failsafe && /IT\.\w+$/.test(nameOf(placed.file.file)) && !module.code.includes('<include>')) {
    return undefined;
  }

  const given = words.filter((word, index) => !word.startsWith('-') && !TAKES_VALUE.test(words[index - 1] ?? ''));
  const byDefault = /<defaultGoal>([^<]*)/.exec(codeOf(layout, pathIn(start, 'pom.xml')))?.[1]?.split(/\s+/) ?? [];
  const goal = (given.length > 0 ? given : byDefault).find((word) =>
    (failsafe ? FAILSAFE_GOAL : SUREFIRE_GOAL).test(word),
  );
  return goal && `mvn ${goal}`;
}

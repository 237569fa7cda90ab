/** Whether a Maven command line runs a file. */
import type { Layout } from '../../../model/layout.js';
import { nameOf, pathFrom } from '../../../model/paths.js';
import { operandsOf, valuesOf } from '../../arguments.js';
import { classesOf } from '../classes.js';
import type { Placed } from '../modules.js';
import { wildcard } from '../text.js';
import { pomFolderAt, valuesIn } from './pom.js';
import { pomOf, reactorOf } from './reactor.js';
import { runsInFailsafe } from './select.js';

export const SUREFIRE_GOAL =
  /^(?:test|surefire:test|(?:prepare-)?package|(?:p\w+-)?integration-test|verify|install|deploy)$/;
const FAILSAFE_GOAL = /^(?:(?:failsafe:|post-)?integration-test|verify|install|deploy)$/;
export const TAKES_VALUE =
  /^(?:-(?:f|pl|P|s|gs|T|t|rf|l|D)|--(?:file|projects|activate-profiles|settings|threads|define))$/;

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
  const option = (flag: string): string | undefined => valuesOf(words, new RegExp(`^(?:${flag})$`))[0];
  const isSet = (key: string): boolean => words.includes(`-D${key}`) || option(`-D${key}`) === 'true';
  const failsafe = runsInFailsafe(placed);
  if (isSet('skipTests') || isSet('maven.test.skip') || (failsafe && isSet('skipITs'))) return undefined;

  const start = pomFolderAt(directory, option('-f|--file') ?? '');
  const { module } = placed;
  if (!reactorOf(layout, start).some(({ folder }) => folder === module.folder)) return undefined;
  // `--also-make` adds modules by their dependencies, so any may run.
  const projects = words.includes('-am') || words.includes('--also-make') ? undefined : option('-pl|--projects');
  const isModule = (entry: string): boolean => entry.endsWith(module.path) || pathFrom(start, entry) === module.folder;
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

  const given = operandsOf(words, TAKES_VALUE);
  const byDefault = valuesIn(pomOf(layout, start).code, 'defaultGoal')[0]?.split(/\s+/) ?? [];
  const goal = (given.length > 0 ? given : byDefault).find((word) =>
    (failsafe ? FAILSAFE_GOAL : SUREFIRE_GOAL).test(word),
  );
  return goal && `mvn ${goal}`;
}

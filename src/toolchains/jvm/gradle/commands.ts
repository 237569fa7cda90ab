/** Which tasks of a Gradle command line run a file. */
import { posix } from 'node:path';
import type { Layout } from '../../../model/layout.js';
import { isWithin, pathFrom } from '../../../model/paths.js';
import { classesOf } from '../classes.js';
import type { Placed } from '../modules.js';
import { wildcard } from '../text.js';
import { gradleBuildOf } from './settings.js';
import type { TestTask } from './tasks.js';

export const RUNNER_ARGUMENT = '-Pandroid.testInstrumentationRunnerArguments.';

const TAKES_VALUE =
  /^(?:-[xpIgbcPD]|--(?:tests|exclude-task|project-dir|init-script|gradle-user-home|console|warning-mode|max-workers|include-build))$/;
const NO_DEVICE = /^(?:assemble|install|uninstall|compile|package|lint|bundle|generate|merge|process|ksp|detekt)/;

export interface GradleCall {
  folder: string;
  tasks: { selector: string; filters: string[] }[];
  excluded: string[];
  /** The classes or packages that the instrumentation runner is limited to. */
  onDevice: string[];
}

export function readGradleCall(directory: string, words: readonly string[]): GradleCall {
  const call: GradleCall = { folder: directory, tasks: [], excluded: [], onDevice: [] };
  if (words.includes('--dry-run') || words.includes('-m')) return call;
  const rest = words.flatMap(
    (word) =>
      /^(--[\w-]+)=(.*)/
        .exec(word)
        ?.slice(1)
        .filter((_, at, [flag = '']) => at === 0 || TAKES_VALUE.test(flag)) ?? [word],
  );
  for (let word = rest.shift(); word !== undefined; word = rest.shift()) {
    const value = TAKES_VALUE.test(word) ? (rest.shift() ?? '') : '';
    if (word === '-x' || word === '--exclude-task') call.excluded.push(value);
    else if (word === '-p' || word === '--project-dir') call.folder = pathFrom(directory, value);
    else if (word === '--tests') call.tasks.at(-1)?.filters.push(value);
    else if (word.startsWith(RUNNER_ARGUMENT)) {
      call.onDevice.push(
        ...(/^(?:class|package)=([^$].*)/.exec(word.slice(RUNNER_ARGUMENT.length))?.[1]?.split(',') ?? []),
      );
    } else if (!word.startsWith('-')) call.tasks.push({ selector: word, filters: [] });
  }
  return call;
}

/** Gradle takes `testDemoDebug` and `tDDUT` for `testDemoDebugUnitTest`. */
function means(typed: string, task: string): boolean {
  if (task.startsWith('*'))
    return wildcard(task).test(typed) && !typed.startsWith('connected') && !NO_DEVICE.test(typed);
  if (typed === task) return true;
  if (!/^[a-z]+[A-Z]\w*$/.test(typed) || /^(?:testClasses|connectedAndroidTest)$/.test(typed)) return false;
  const humps = task.split(/(?=[A-Z])/);
  const typedHumps = typed.split(/(?=[A-Z])/);
  return typedHumps.every((hump, index) => humps[index]?.startsWith(hump));
}

/** The task's name, where the selector takes in the module. */
function taskFor(layout: Layout, { folder }: GradleCall, selector: string, { module }: Placed): string | undefined {
  const build = gradleBuildOf(layout, folder);
  const cut = selector.lastIndexOf(':');
  if (cut < 0) return build === module.build && isWithin(folder, module.folder) ? selector : undefined;
  const here = folder === build ? '' : `:${posix.relative(`/${build ?? ''}`, `/${folder}`).replaceAll('/', ':')}`;
  const path = selector.startsWith(':') ? selector.slice(0, cut) : `${here}:${selector.slice(0, cut)}`;
  const included = build === module.build ? '' : `:${posix.basename(module.build)}`;
  return path === included + module.path ? selector.slice(cut + 1) : undefined;
}

function passes(layout: Layout, { file }: Placed, filters: readonly string[]): boolean {
  if (filters.length === 0 || filters.some((filter) => filter.startsWith('$'))) return true;
  const names = classesOf(layout, file).exact.flatMap((type) => [type, type.slice(type.lastIndexOf('.') + 1)]);
  const methods = names.flatMap((type) => file.tests.map((test) => `${type}.${test.name}`));
  return filters.some((filter) => {
    const pattern = wildcard(filter.replace('#', '.'));
    return [...names, ...methods].some((known) => pattern.test(known) || known.startsWith(`${filter}.`));
  });
}

/** From each selector that runs the file to its task's full name. */
export function gradleTasksRunning(
  layout: Layout,
  call: GradleCall,
  placed: Placed,
  testTasks: readonly TestTask[],
): Map<string, string> {
  const excluded = call.excluded.flatMap((selector) => taskFor(layout, call, selector, placed) ?? []);
  const running = new Map<string, string>();
  for (const { selector, filters } of call.tasks) {
    const typed = taskFor(layout, call, selector, placed);
    if (typed === undefined) continue;
    const reached = testTasks
      .filter(({ onDevice }) => passes(layout, placed, onDevice ? call.onDevice : filters))
      .flatMap(({ routes }) => routes)
      .flatMap((route) => {
        const cut = route.findIndex((task) => excluded.some((word) => means(word, task)));
        return cut < 0 ? route : route.slice(0, cut);
      })
      .filter((task) => means(typed, task));
    const [first] = reached;
    if (first === undefined) continue;
    const task = reached.includes(typed) || first.startsWith('*') ? typed : first;
    running.set(selector, selector.slice(0, -typed.length) + task);
  }
  return running;
}

/** Whether a task's name says that it may run tests. */
export function soundsLikeTests(selector: string): boolean {
  const task = selector.slice(selector.lastIndexOf(':') + 1);
  return /^test|Test|\$/.test(task) && !NO_DEVICE.test(task) && !task.endsWith('Classes');
}

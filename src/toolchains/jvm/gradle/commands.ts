/** Which tasks of a Gradle command line run a file. */
import { posix } from 'node:path';
import type { Layout } from '../../../model/layout.js';
import { memoised } from '../../../model/memo.js';
import { isWithin, pathFrom } from '../../../model/paths.js';
import { textOf } from '../../read.js';
import { classesOf } from '../classes.js';
import type { Placed } from '../modules.js';
import { codeIn, wildcard } from '../text.js';
import { dependenciesOf } from './own-tasks.js';
import { gradleBuildOf, scriptIn } from './settings.js';
import { type TestTask, testTasksOf } from './tasks.js';

export const RUNNER_ARGUMENT = '-Pandroid.testInstrumentationRunnerArguments.';
export const COMPARES_IMAGES = /(?:verify|compare)\w*(?:Roborazzi|Paparazzi|Screenshot|Snapshot)/;

const TAKES_VALUE =
  /^(?:-[xpIgbcPD]|--(?:tests|exclude-task|project-dir|init-script|gradle-user-home|console|warning-mode|max-workers|include-build))$/;
const NO_DEVICE = /^(?:assemble|install|uninstall|compile|package|lint|bundle|generate|merge|process|ksp|detekt)/;
const SPANS_VARIANTS =
  /^(?:test|allTests|check|build(?:Needed)?|connected(?:AndroidTest|Check)|allDevicesCheck|\w+(?:Roborazzi|Paparazzi)|kover(?:\w+Report|Verify)|validateScreenshotTest)$/;

export interface GradleCall {
  folder: string;
  tasks: { selector: string; filters: string[] }[];
  excluded: string[];
  /** The classes or packages that the instrumentation runner is limited to. */
  onDevice: string[];
  /** Those that it leaves out. */
  notOnDevice: string[];
}

export function readGradleCall(directory: string, words: readonly string[]): GradleCall {
  const call: GradleCall = { folder: directory, tasks: [], excluded: [], onDevice: [], notOnDevice: [] };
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
    // Unknown words after a filter are taken for more filters.
    else if (word.startsWith('$') && call.tasks.at(-1)?.filters.length) call.tasks.at(-1)?.filters.push(word);
    else if (word.startsWith(RUNNER_ARGUMENT)) {
      const [, key = '', list] =
        /^(class|package|notClass|notPackage)=([^$].*)/.exec(word.slice(RUNNER_ARGUMENT.length)) ?? [];
      (key.startsWith('not') ? call.notOnDevice : call.onDevice).push(...(list?.split(',') ?? []));
    } else if (!word.startsWith('-')) call.tasks.push({ selector: word, filters: [] });
  }
  return call;
}

/** Gradle takes `testDemoDebug` and `tDDUT` for `testDemoDebugUnitTest`. */
function means(typed: string, task: string): boolean {
  if (task.includes('*')) {
    const isOtherKind = typed.startsWith('connected') !== task.startsWith('connected') || SPANS_VARIANTS.test(typed);
    return wildcard(task).test(typed) && soundsLikeTests(typed) && !isOtherKind;
  }
  if (typed === task) return true;
  if (!/^[a-z]+[A-Z]\w*$/.test(typed) || /^(?:testClasses|connectedAndroidTest)$/.test(typed)) return false;
  const humps = task.split(/(?=[A-Z])/);
  const typedHumps = typed.split(/(?=[A-Z])/);
  return typedHumps.every((hump, index) => humps[index]?.startsWith(hump));
}

/** The tasks that lead to the test task, and that the typed name means. */
const reachedBy = memoised(({ routes }: TestTask, typed: string, ...excluded: string[]): string[] =>
  routes.flatMap((route) => {
    const cut = route.findIndex((task) => excluded.some((word) => means(word, task)));
    return (cut < 0 ? route : route.slice(0, cut)).filter((task) => means(typed, task));
  }),
);

/** The task's name, where the selector takes in the module. */
function taskFor(layout: Layout, { folder }: GradleCall, selector: string, { module }: Placed): string | undefined {
  const build = gradleBuildOf(layout, folder);
  const cut = selector.lastIndexOf(':');
  if (cut < 0) return build === module.build && isWithin(folder, module.folder) ? selector : undefined;
  if (selector.slice(0, cut).includes('$')) return selector.slice(cut + 1);
  const here = folder === build ? '' : `:${posix.relative(`/${build ?? ''}`, `/${folder}`).replaceAll('/', ':')}`;
  const path = selector.startsWith(':') ? selector.slice(0, cut) : `${here}:${selector.slice(0, cut)}`;
  const included = build === module.build ? '' : `:${posix.basename(module.build)}`;
  // Gradle forgives the case of a project's name.
  return path.toLowerCase() === (included + module.path).toLowerCase() ? selector.slice(cut + 1) : undefined;
}

function passes(layout: Layout, { file }: Placed, filters: readonly string[]): boolean {
  if (filters.length === 0 || filters.some((filter) => /(?:^|\W)\$/.test(filter))) return true;
  const names = classesOf(layout, file).exact.flatMap((type) => [type, type.slice(type.lastIndexOf('.') + 1)]);
  const methods = names.flatMap((type) => file.tests.map((test) => `${type}.${test.name}`));
  return filters.some((filter) => {
    const pattern = wildcard(filter.replace('#', '.'));
    return [...names, ...methods].some((known) => pattern.test(known) || known.startsWith(`${filter}.`));
  });
}

function isLeftOut(layout: Layout, { file }: Placed, names: readonly string[]): boolean {
  const isNamed = (type: string): boolean => names.some((name) => `${type}.`.startsWith(`${name}.`));
  return names.length > 0 && classesOf(layout, file).outer.every(isNamed);
}

/** How a command comes to run a file. */
export interface GradleRun {
  file: string;
  /** The selector, with an abbreviation written out. */
  name: string;
  /** The task that runs the tests. */
  test: TestTask | undefined;
  /** How the command names that task, or one that belongs to its variant alone. */
  namedBy: 'name' | 'path' | undefined;
  /** The command's task is not understood, so it only may run the file. */
  isGuess: boolean;
  /** The task would run the file, but a filter names it as one to leave out. */
  isLeftOut?: boolean;
}

/** A task that a command starts. `selector` has the module whose script names it, and `name` is as it is written. */
interface Started {
  selector: string;
  name: string;
  startsOthers: boolean;
}

/** A selector, and the tasks that it starts. What a module's script names without a path is that module's alone. */
function startedBy(layout: Layout, call: GradleCall, selector: string, placed: readonly Placed[]): Started[] {
  const root = codeIn(textOf(layout, scriptIn(layout, gradleBuildOf(layout, call.folder) ?? '', 'build') ?? ''));
  const modules = [...new Map(placed.map((entry) => [entry.module, entry])).values()];
  const started = new Map([[selector, { selector, name: selector, startsOthers: false }]]);
  for (const one of started.values()) {
    const cut = one.selector.lastIndexOf(':') + 1;
    const [prefix, task] = [one.selector.slice(0, cut), one.selector.slice(cut)];
    const scripts = modules
      .filter((entry) => taskFor(layout, call, one.selector, entry) !== undefined)
      .map(({ module }) => ({ code: module.code, owner: prefix || (module.path && `${module.path}:`) }));
    for (const { code, owner } of [{ code: root, owner: prefix }, ...scripts]) {
      for (const next of code.includes(task) ? dependenciesOf(code, task) : []) {
        one.startsOthers = true;
        const [full, name] = next.includes(':') ? [next, next] : [owner + next, one.name.slice(0, -task.length) + next];
        if (!started.has(full)) started.set(full, { selector: full, name, startsOthers: false });
      }
    }
  }
  return [...started.values()];
}

/** A path with a variable in it may be any module's, so it shows of none that it has the task. */
function namingOf(selector: string): GradleRun['namedBy'] {
  if (!selector.includes(':')) return 'name';
  return /\$.*:/.test(selector) ? undefined : 'path';
}

function runsBy(
  layout: Layout,
  call: GradleCall,
  { selector, name }: Started,
  filters: string[],
  placed: Placed,
): GradleRun[] {
  const typed = taskFor(layout, call, selector, placed);
  if (typed === undefined) return [];
  const excluded = call.excluded.flatMap((word) => taskFor(layout, call, word, placed) ?? []);
  return testTasksOf(placed).flatMap((test) => {
    const reached = reachedBy(test, typed, ...excluded);
    const [first] = reached;
    if (first === undefined || !passes(layout, placed, test.onDevice ? call.onDevice : filters)) return [];
    const task = reached.includes(typed) || first.includes('*') ? typed : first;
    const isNamed = test.isLifecycle ? first.includes('*') : !SPANS_VARIANTS.test(task);
    const namedBy = isNamed ? namingOf(selector) : undefined;
    const run = { file: placed.file.file, name: name.slice(0, -typed.length) + task, test, namedBy, isGuess: false };
    return [{ ...run, isLeftOut: test.onDevice && isLeftOut(layout, placed, call.notOnDevice) }];
  });
}

/** Whether a module is known to have the task, whichever tests it holds. */
function isUnderstood(layout: Layout, call: GradleCall, selector: string, placed: Placed): boolean {
  const typed = taskFor(layout, call, selector, placed);
  if (typed === undefined) return false;
  const tasks = [placed.sourceSet, 'test'].flatMap((sourceSet) => testTasksOf({ ...placed, sourceSet }));
  return SPANS_VARIANTS.test(typed) || tasks.some((test) => reachedBy(test, typed).length > 0);
}

/** A task that is not understood may run any test of its kind in the modules that it takes in. */
function guessesAt(layout: Layout, call: GradleCall, selector: string, placed: Placed): GradleRun[] {
  const typed = taskFor(layout, call, selector, placed);
  const [usual] = testTasksOf(placed);
  if (typed === undefined || !usual || (usual.onDevice ? /UnitTest/ : /^connected|AndroidTest/).test(typed)) return [];
  // The module may have variants that were not read, and then lacks the tasks that were.
  const isVariant =
    /^(?:test\w+UnitTest|connected\w+AndroidTest)$/.test(typed) && /\w(?:Unit|Android)Test$/.test(usual.task);
  const task = usual.onDevice ? 'connectedAndroidTest' : 'test';
  const test = isVariant ? { ...usual, task, knownBy: 'build' as const, isLifecycle: true } : undefined;
  return [{ file: placed.file.file, name: selector, test, namedBy: namingOf(selector), isGuess: true }];
}

export function gradleRuns(layout: Layout, call: GradleCall, placed: readonly Placed[]): GradleRun[] {
  return call.tasks.flatMap(({ selector, filters }) => {
    const started = startedBy(layout, call, selector, placed);
    // A task that is followed to others needs no guess.
    const unknown = started.filter(
      (one) =>
        !one.startsOthers &&
        soundsLikeTests(one.selector) &&
        !placed.some((entry) => isUnderstood(layout, call, one.selector, entry)),
    );
    return placed.flatMap((entry) => [
      ...started.flatMap((one) =>
        runsBy(layout, call, one, filters, entry).map((run) =>
          one.selector === selector || run.namedBy ? run : { ...run, name: selector },
        ),
      ),
      ...unknown.flatMap((one) => guessesAt(layout, call, one.selector, entry)),
    ]);
  });
}

/** Whether a command starts a task that may run tests, and that is not known to run any of these files. */
export function startsOtherTests(layout: Layout, call: GradleCall, placed: readonly Placed[]): boolean {
  return call.tasks
    .flatMap(({ selector }) => startedBy(layout, call, selector, placed))
    .filter((one) => !one.startsOthers && (soundsLikeTests(one.selector) || COMPARES_IMAGES.test(one.selector)))
    .some((one) => placed.every((entry) => runsBy(layout, call, one, [], entry).length === 0));
}

/** Whether a task's name says that it may run tests. */
export function soundsLikeTests(selector: string): boolean {
  const task = selector.slice(selector.lastIndexOf(':') + 1);
  return /^test|Test|^\$|^connected|^jacoco|Coverage/.test(task) && !NO_DEVICE.test(task) && !task.endsWith('Classes');
}

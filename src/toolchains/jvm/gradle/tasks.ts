/** The Gradle tasks that run a source set. */
import { memoised } from '../../../model/memo.js';
import type { Module, Placed } from '../modules.js';
import { captures } from '../text.js';
import { buildTypesIn, testBuildTypeIn, type Variant, variantsIn } from './variants.js';

export interface TestTask {
  task: string;
  variant?: Variant;
  onDevice: boolean;
  /**
   * What shows that the module has it: its `build` files; a command that runs it by `name`; or only a command that
   * gives the module's `path` as well.
   */
  knownBy: 'build' | 'name' | 'path';
  /** It always exists, and starts whichever test tasks the module has. */
  isLifecycle: boolean;
  /** Chains of tasks, each of which depends on the one before. The first of a chain runs the tests. `*` is any text. */
  routes: string[][];
}

type Source = Omit<Placed, 'file'>;

const DEVICE_SET = /^android(?:Instrumented|Device)?Test/;
const LIFECYCLE = ['check', 'build', 'buildNeeded'];
const JVM_PLUGIN = /^(?:java(?:-library|-gradle-plugin)?|application|groovy|scala|war|kotlin(?:-dsl)?|.*kotlin\.jvm)$/;

function hasAndroidPlugin({ plugins }: Module, kinds: string): boolean {
  return plugins.some((id) => new RegExp(`^(?:com\\.)?android\\.(?:${kinds})$`).test(id));
}

function isAndroid(module: Module): boolean {
  return hasAndroidPlugin(module, 'application|library|test|dynamic.feature') || /^android\s*\{/m.test(module.code);
}

function isMultiplatform({ module, sourceSet }: Source): boolean {
  return (
    module.plugins.some((id) => /kotlin.multiplatform/.test(id)) ||
    /\bcommonMain\b/.test(module.code) ||
    (/^(?:common|jvm|androidHost|androidDevice)Test$/.test(sourceSet) && !isAndroid(module) && !isJvm(module))
  );
}

function isJvm({ plugins }: Module): boolean {
  return plugins.some((id) => JVM_PLUGIN.test(id));
}

function plainTask(task: string, ...routes: string[][]): TestTask {
  const chains = routes.map((route) => [task, ...route]);
  return { task, onDevice: false, knownBy: 'build', isLifecycle: false, routes: chains };
}

/** `others` are the names that the tasks behind it may have. */
function lifecycleTask(task: string, above: string[], ...others: string[]): TestTask {
  const routes = [[task, ...above], ...others.map((other) => [other])];
  return { task, onDevice: task.startsWith('connected'), knownBy: 'build', isLifecycle: true, routes };
}

function knownBy(module: Module, { isTested, mayBeOff }: Variant): TestTask['knownBy'] {
  // A variant that CI tests is the app's, while a library may lack it.
  if (mayBeOff) return hasAndroidPlugin(module, 'application') ? 'name' : 'path';
  return isTested ? 'build' : 'name';
}

function unitTask(module: Module, variant: Variant): TestTask {
  const { name } = variant;
  const tools = ['Roborazzi', 'Paparazzi'].filter((tool) =>
    module.plugins.some((id) => id.includes(tool.toLowerCase())),
  );
  const task = plainTask(
    `test${name}UnitTest`,
    ['test', ...LIFECYCLE],
    ['allTests'],
    [`create${name}UnitTestCoverageReport`],
    ...[`jacocoTest${name}UnitTest*`, `jacoco${name}*Report`, `test${name}UnitTestCoverage`].map((report) => [report]),
    ...['XmlReport', 'HtmlReport', 'Verify'].map((goal) => [`kover${goal}${name}`, `kover${goal}`]),
    ...['verify', 'record', 'compare', 'verifyAndRecord'].flatMap((verb) =>
      tools.map((tool) => [verb + tool + name, verb + tool]),
    ),
  );
  return { ...task, variant, knownBy: knownBy(module, variant) };
}

/** `*` stands for a managed device or a group of them. */
function deviceTask(module: Module, variant: Variant): TestTask {
  const { name } = variant;
  const { task, routes } = plainTask(
    `connected${name}AndroidTest`,
    ['connectedAndroidTest', 'connectedCheck'],
    [`create${name}AndroidTestCoverageReport`, `create${name}CoverageReport`],
  );
  routes.push([`*${name}AndroidTest`, 'allDevicesCheck']);
  return { task, variant, onDevice: true, knownBy: knownBy(module, variant), isLifecycle: false, routes };
}

/** Without one task that is sure to exist, the lifecycle task comes last. */
function orLifecycle(tasks: TestTask[], task: string, above: string[], ...others: string[]): TestTask[] {
  if (tasks.some((known) => known.knownBy === 'build')) return tasks;
  return [...tasks, lifecycleTask(task, above, ...(tasks.length > 0 ? [] : others))];
}

function variantsOf({ code, mayBeConfigured }: Module, suffix: string, only?: string[]): Variant[] {
  if (mayBeConfigured) return [];
  const tested = testBuildTypeIn(code);
  return variantsIn(code, suffix, only ?? buildTypesIn(code), only ?? (tested ? [tested] : []));
}

function deviceTasks({ module, sourceSet }: Source): TestTask[] {
  const tested = testBuildTypeIn(module.code);
  let variants: Variant[];
  if (hasAndroidPlugin(module, 'test')) {
    const hasProfiles = module.plugins.some((id) => id.endsWith('baselineprofile'));
    const own = buildTypesIn(module.code).includes('Benchmark') ? 'Benchmark' : 'Debug';
    variants = variantsOf(module, '', hasProfiles ? ['BenchmarkRelease', 'NonMinifiedRelease'] : [own]);
  } else variants = variantsOf(module, sourceSet.replace(DEVICE_SET, ''), tested ? [tested] : undefined);
  const tasks = variants.map((variant) => deviceTask(module, variant));
  return orLifecycle(tasks, 'connectedAndroidTest', ['connectedCheck'], 'connected*AndroidTest', '*AndroidTest');
}

function unitTasks(module: Module, suffix: string): TestTask[] {
  return variantsOf(module, suffix).map((variant) => unitTask(module, variant));
}

function multiplatformTasks({ module, sourceSet }: Source): TestTask[] {
  if (sourceSet === 'androidDeviceTest') {
    const task = plainTask('connectedAndroidDeviceTest', ['connectedAndroidTest', 'connectedCheck']);
    return [{ ...task, onDevice: true, routes: [...task.routes, [task.task, 'androidConnectedCheck']] }];
  }
  if (DEVICE_SET.test(sourceSet)) return deviceTasks({ module, sourceSet });
  const ofTarget = (task: string): TestTask => plainTask(task, ['allTests', ...LIFECYCLE], ['koverXmlReport']);
  const targets = captures(module.code, /(?<![\w.])jvm\s*(?:\{|\(\s*(?:\)|(?:name\s*=\s*)?["'](\w+)))/g);
  const onJvm = [...new Set(targets)]
    .map((target) => `${target || 'jvm'}Test`)
    .filter((task) => sourceSet === task || sourceSet === 'commonTest');
  const onHost = /\bwithHostTest/.test(module.code) && /^(?:common|androidHost)Test$/.test(sourceSet);
  const suffix = /^(?:commonTest$|androidUnitTest(.*))/.exec(sourceSet);
  const tasks = [
    ...[...onJvm, ...(onHost ? ['testAndroidHostTest'] : [])].map(ofTarget),
    ...(suffix && isAndroid(module) ? unitTasks(module, suffix[1] ?? '') : []),
  ];
  // A shared source set runs on whichever targets there are.
  const own = /^(?:jvm|js|wasm\w+|desktop)Test$/.test(sourceSet) ? [sourceSet] : ['*Test'];
  return orLifecycle(tasks, 'allTests', LIFECYCLE, ...own);
}

function androidTasks({ module, sourceSet }: Source): TestTask[] {
  if (sourceSet === 'screenshotTest') {
    const tasks = variantsOf(module, '', ['Debug']).map((variant) => ({
      ...plainTask(`validate${variant.name}ScreenshotTest`, ['validateScreenshotTest']),
      variant,
      knownBy: knownBy(module, variant),
    }));
    return orLifecycle(tasks, 'validateScreenshotTest', [], 'validate*ScreenshotTest');
  }
  const suffix = /^(?:test|sharedTest|commonTest)(.*)/.exec(sourceSet)?.[1];
  return suffix === undefined ? [] : orLifecycle(unitTasks(module, suffix), 'test', LIFECYCLE, 'test*');
}

/** A source set of the project's own has a task only if the build declares one, or else adds its folder to `test`. */
function ownSetTasks({ module: { code }, sourceSet }: Source): TestTask[] {
  if (!/^\w+$/.test(sourceSet) || !code.includes(sourceSet)) return [];
  const declared = [
    `(?:register|create|task)(?:<\\w+>)?\\(\\s*["']${sourceSet}["']`,
    `\\btask ${sourceSet}\\b`,
    `\\bval ${sourceSet}\\b.* by (?:tasks\\.|registering\\(Jvm)`,
    `\\b${sourceSet}\\(JvmTestSuite`,
    `\\btestSets\\s*\\{[^}]*\\b${sourceSet}\\b`,
  ];
  const outsideSets = code.replace(/\bsourceSets\.(?:register|create)\(/g, '');
  const isChecked = new RegExp(`\\bcheck\\b[^}]{0,120}\\b${sourceSet}\\b`).test(code);
  const task = plainTask(sourceSet, isChecked ? LIFECYCLE : []);
  if (new RegExp(declared.join('|')).test(outsideSets)) return [task];
  return [{ ...task, knownBy: 'name' }, lifecycleTask('test', LIFECYCLE)];
}

function tasksOf(source: Source): TestTask[] {
  const { module, sourceSet } = source;
  if (!module.isIncluded || sourceSet.includes('/')) return [];
  if (hasAndroidPlugin(module, 'test')) return deviceTasks(source);
  if (sourceSet === 'testFixtures' || /^main$|Main$/.test(sourceSet)) return [];
  if (isMultiplatform(source)) return multiplatformTasks(source);
  // In a module of unknown kind, no variant can be named.
  const read = isAndroid(module) ? source : { sourceSet, module: { ...module, mayBeConfigured: true } };
  if (DEVICE_SET.test(sourceSet)) return deviceTasks(read);
  const android = isAndroid(module) || (module.mayBeAndroid && !isJvm(module)) ? androidTasks(read) : [];
  if (android.length > 0) return android;
  if (sourceSet === 'test') return [plainTask('test', LIFECYCLE, ['koverXmlReport'], ['koverHtmlReport'])];
  return ownSetTasks(source);
}

const tasksIn = memoised((module: Module, sourceSet: string): TestTask[] => tasksOf({ module, sourceSet }));

/** The usual choice is the first that the build is known to have. Empty when no task can be named. */
export function testTasksOf({ module, sourceSet }: Source): TestTask[] {
  return tasksIn(module, sourceSet);
}

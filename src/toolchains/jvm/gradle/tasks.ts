/** The Gradle tasks that run a source set. */
import { flavourSetsIn } from './flavours.js';
import type { Module, Placed } from '../modules.js';
import { capitalised } from '../text.js';

export interface TestTask {
  task: string;
  onDevice: boolean;
  /** Such as `DemoDebug`; empty outside Android. */
  variant: string;
  /** Chains of tasks, each of which depends on the one before. The first of a chain runs the tests. */
  routes: string[][];
}

const DEVICE_SET = /^android(?:Instrumented|Device)?Test/;
const LIFECYCLE = ['check', 'build', 'buildNeeded'];

function isAndroid({ plugins, code }: Module): boolean {
  return (
    plugins.some((id) => /^(?:com\.)?android\.(?:application|library|test|dynamic.feature)$/.test(id)) ||
    /^android\s*\{/m.test(code)
  );
}

/** The variants that compile a source set with this suffix. */
function variantsOf(module: Module, suffix: string, buildTypes: string[]): string[] {
  const sets = flavourSetsIn(module.code).map((set) => set.map(capitalised));
  const variants = sets.flatMap((set) =>
    buildTypes
      .filter((type) => ['', type, set.join(''), set.join('') + type, ...set].includes(suffix))
      .map((type) => set.join('') + type),
  );
  if (variants.length > 0 || suffix === '') return variants;
  // The suffix is a flavour whose declaration was not read, or else a build type of the project's own.
  if (sets.length === 0) return [/(?:Debug|Release)$/.test(suffix) ? suffix : `${suffix}Debug`];
  return sets.map((set) => set.join('') + suffix);
}

function unitTask({ plugins }: Module, variant: string): TestTask {
  const tools = ['Roborazzi', 'Paparazzi'].filter((tool) => plugins.some((id) => id.includes(tool.toLowerCase())));
  const task = `test${variant}UnitTest`;
  const routes = [
    [task, 'test', ...LIFECYCLE],
    [task, 'allTests'],
    [task, `create${variant}UnitTestCoverageReport`],
    ...['', 'Xml', 'Html'].map((format) => [task, format ? `kover${format}Report${variant}` : `koverVerify${variant}`]),
    ...['verify', 'record', 'compare', 'verifyAndRecord'].flatMap((verb) =>
      tools.map((tool) => [task, verb + tool + variant, verb + tool]),
    ),
  ];
  return { task, onDevice: false, variant, routes };
}

/** `*` stands for a managed device or a group of them. */
function deviceTask(variant: string): TestTask {
  const task = `connected${variant}AndroidTest`;
  const routes = [
    [task, 'connectedAndroidTest', 'connectedCheck'],
    [task, `create${variant}AndroidTestCoverageReport`, `create${variant}CoverageReport`],
    [`*${variant}AndroidTest`, 'allDevicesCheck'],
  ];
  return { task, onDevice: true, variant, routes };
}

function plainTask(task: string, ...routes: string[][]): TestTask {
  return { task, onDevice: false, variant: '', routes: routes.map((route) => [task, ...route]) };
}

function androidTasks(module: Module, sourceSet: string): TestTask[] | undefined {
  if (module.plugins.some((id) => /^(?:com\.)?android\.test$/.test(id))) {
    const own = /["']benchmark["']|\bbenchmark\s*\{/.test(module.code) ? 'Benchmark' : 'Debug';
    const hasProfiles = module.plugins.some((id) => id.endsWith('baselineprofile'));
    return variantsOf(module, '', hasProfiles ? ['BenchmarkRelease', 'NonMinifiedRelease'] : [own]).map(deviceTask);
  }
  if (DEVICE_SET.test(sourceSet)) {
    const tested = capitalised(/\btestBuildType\s*=?\s*["'](\w+)/.exec(module.code)?.[1] ?? 'debug');
    return variantsOf(module, sourceSet.replace(DEVICE_SET, ''), [tested]).map(deviceTask);
  }
  if (sourceSet === 'screenshotTest') {
    return variantsOf(module, '', ['Debug']).map((variant) =>
      plainTask(`validate${variant}ScreenshotTest`, ['validateScreenshotTest']),
    );
  }
  const suffix = /^(?:test|androidUnitTest|sharedTest|commonTest)(.*)/.exec(sourceSet)?.[1];
  return suffix === undefined
    ? undefined
    : variantsOf(module, suffix, ['Debug', 'Release']).map((variant) => unitTask(module, variant));
}

/** The usual choice comes first. Empty when no task can be named. */
export function testTasksOf({ module, sourceSet }: Placed<unknown>): TestTask[] {
  if (sourceSet === 'testFixtures') return [];
  const ofTarget = (task: string): TestTask[] => [plainTask(task, ['allTests', ...LIFECYCLE])];
  const hasJvmTarget = /\bjvm\s*[({]/.test(module.code);
  if (sourceSet === 'androidHostTest') return ofTarget('testAndroidHostTest');
  if (sourceSet === 'androidDeviceTest') return [{ ...deviceTask(''), task: 'connectedAndroidDeviceTest' }];
  if (sourceSet === 'jvmTest' || (sourceSet === 'commonTest' && hasJvmTarget)) return ofTarget('jvmTest');
  const android = isAndroid(module) || DEVICE_SET.test(sourceSet) ? androidTasks(module, sourceSet) : undefined;
  if (android) return android;
  if (sourceSet === 'test') return [plainTask('test', LIFECYCLE, ['koverXmlReport'], ['koverHtmlReport'])];
  if (sourceSet === 'main' || !module.code.includes(sourceSet) || !/^\w+$/.test(sourceSet)) return [];
  if (module.plugins.some((id) => id.endsWith('multiplatform')) || module.code.includes('"multiplatform"')) return [];
  const isChecked = new RegExp(`\\bcheck\\b[^}]{0,120}\\b${sourceSet}\\b`).test(module.code);
  return [plainTask(sourceSet, isChecked ? LIFECYCLE : [])];
}

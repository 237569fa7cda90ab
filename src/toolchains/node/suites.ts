/** The suites of the Node packages. A suite is one of a package's scripts, run whole, or a runner that no script starts. */
import type { Layout } from '../../model/layout.js';
import { isWithin } from '../../model/paths.js';
import type { Project } from '../../model/project.js';
import type { Suite } from '../adapter.js';
import { testFilesOf } from '../suites.js';
import { runnersOfFile } from './files.js';
import { isConfigured, runsMember } from './members.js';
import { RUNNERS } from './runners.js';
import { type PackageScript, type Start, testScripts } from './scripts.js';

export interface NodeSuite extends Suite {
  /** Missing where the runner is started directly. */
  script?: string;
  starts: Start[];
  parts: NodeSuite[];
}

interface TestFile {
  path: string;
  project: Project;
  runners: string[];
}

const NEED_A_BROWSER = new Set(['playwright', 'cypress']);
const found = new WeakMap<Layout, NodeSuite[]>();

function directStart(runner: string, directory: string): Start {
  const program = RUNNERS.find(({ id }) => id === runner)!.starts[0]!.split(' ');
  return { runner, program, before: [], args: [], directory, isBare: true };
}

function isReached(layout: Layout, start: Start, { path, project, runners }: TestFile): boolean {
  if (!(runners.length === 0 || runners.includes(start.runner)) || !isWithin(start.directory, path)) return false;
  if (isWithin(project.directory, start.directory)) return true;
  const root = layout.projectOf(`${start.directory}/index.js`.replace(/^\//, ''));
  return root !== undefined && runsMember(layout, root, start, project);
}

/** A program that is no known runner is taken to run the tests below it, where no runner is seen to. */
function isLeftTo({ starts, unknownIn }: PackageScript, { path, runners }: TestFile): boolean {
  const isBlind = (folder: string): boolean => !starts.some(({ directory }) => isWithin(folder, directory));
  return unknownIn.some((folder) => isWithin(folder, path) && isBlind(folder)) && !NEED_A_BROWSER.has(runners[0] ?? '');
}

/** The `test` script first. Then, for each runner that has files left, the best script that starts it. */
function suitesOfPackage(layout: Layout, project: Project, files: readonly TestFile[]): NodeSuite[] {
  const { directory, frameworks } = project;
  const scripts = testScripts(layout, directory);
  const suites: NodeSuite[] = [];
  let left = files;
  const add = (runner: string, script: PackageScript | undefined): void => {
    const starts = script?.starts ?? [directStart(runner, directory)];
    const isTaken = (file: TestFile): boolean =>
      starts.some((start) => isReached(layout, start, file)) || (script !== undefined && isLeftTo(script, file));
    const taken = new Set(left.filter(isTaken));
    left = left.filter((file) => !taken.has(file));
    suites.push({
      project,
      runner,
      testFiles: [...taken].map(({ path }) => path),
      script: script?.name,
      starts,
      parts: [],
    });
  };
  const main = scripts.find(({ name, starts, unknownIn }) => name === 'test' && starts.length + unknownIn.length > 0);
  if (main) add(main.starts[0]?.runner ?? frameworks.find((id) => !NEED_A_BROWSER.has(id)) ?? 'script', main);
  for (const { id } of RUNNERS) {
    const script = scripts.find(({ starts }) =>
      starts.some((start) => start.runner === id && start.directory === directory),
    );
    const isSetUp = script !== undefined || isConfigured(project, id, layout);
    const start = script?.starts.find(({ runner }) => runner === id) ?? directStart(id, directory);
    const hasFiles = left.some(
      (file) => file.runners.includes(id) && (file.project === project || (isSetUp && isReached(layout, start, file))),
    );
    const isEmpty =
      files.length === 0 && suites.length === 0 && (isSetUp || (directory === '' && frameworks.join() === id));
    if ((hasFiles || isEmpty) && (!script || !suites.some((suite) => suite.script === script.name))) add(id, script);
  }
  return suites;
}

/** The outermost suite that runs a file has it. A member's script that an outer one calls is a part of that. */
export function nodeSuites(layout: Layout): NodeSuite[] {
  let suites = found.get(layout);
  if (suites) return suites;
  found.set(layout, (suites = []));
  const packages = layout.projects.filter(({ stack }) => stack.startsWith('node'));
  const files = packages.flatMap((project) =>
    (testFilesOf(layout).get(project) ?? []).map((path) => ({ path, project, runners: runnersOfFile(layout, path) })),
  );
  const owners = new Map<string, NodeSuite>();
  for (const project of packages.toSorted((one, other) => one.directory.length - other.directory.length)) {
    const below = files.filter(({ path }) => isWithin(project.directory, path));
    for (const suite of suitesOfPackage(layout, project, below)) {
      const own = suite.testFiles.filter((path) => !owners.has(path));
      const caller = suites.find((outer) => outer.project !== project && calls(outer, suite));
      if (caller && own.length === 0) caller.parts.push(suite);
      else if (own.length > 0 || (suite.testFiles.length === 0 && standsAlone(suite, below, suites))) {
        suites.push(Object.assign(suite, { testFiles: own }));
        for (const path of own) owners.set(path, suite);
      }
    }
  }
  return suites;
}

function calls({ starts }: NodeSuite, { script, project }: NodeSuite): boolean {
  return script !== undefined && starts.some(({ directory }) => directory === project.directory);
}

/** A suite with no known test file counts, unless it may be another way to run those of a workspace. */
function standsAlone({ project }: NodeSuite, below: readonly TestFile[], others: readonly NodeSuite[]): boolean {
  const isInner = others.some(
    (outer) => outer.project !== project && isWithin(outer.project.directory, project.directory),
  );
  return !isInner && below.every((file) => file.project === project);
}

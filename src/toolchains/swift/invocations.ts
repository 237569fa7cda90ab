/** Which target each test file is run in, and which targets one command can run together. */
import { groupBy } from '../../model/group.js';
import { folderOf, isWithin, nameOf } from '../../model/paths.js';
import { type Build, findTarget, reachOf } from './build.js';
import type { Scheme } from './xcode/scheme.js';
import { isProject, type System, type TestTarget } from './target.js';

export interface Invocation {
  /** The .xcworkspace, .xcodeproj or package folder. */
  container: string;
  /** The folder that a plan's `container:` paths start from. */
  base: string;
  /** Null for a package that no project takes in. */
  system: System | null;
  /** Null when no shared scheme tests its targets. */
  scheme: string | null;
  targets: TestTarget[];
}

/** A file in several targets goes to an iOS one, then to a package's, and then to the first. */
export function targetOf({ targets }: Build, file: string): TestTarget | undefined {
  const holders = targets.filter((target) => target.holds(file));
  return holders.find(({ system }) => system === 'iOS') ?? holders.find(({ system }) => system === null) ?? holders[0];
}

function testedBy(build: Build, scheme: Scheme): (TestTarget | undefined)[] {
  const planned = build.plans.filter(({ path }) => scheme.plans.includes(path)).flatMap(({ testables }) => testables);
  return [...scheme.testables, ...planned].map(({ target }) => findTarget(build, target, scheme.base));
}

function bestScheme(build: Build, container: string, targets: TestTarget[]): string | null {
  const reach = reachOf(build, container);
  const ranked = build.schemes
    .filter((scheme) => reach.has(scheme.container))
    .map((scheme) => {
      const tested = testedBy(build, scheme);
      return { name: scheme.name, count: targets.filter((target) => tested.includes(target)).length };
    })
    .filter(({ count }) => count > 0)
    .toSorted((a, b) => b.count - a.count || a.name.length - b.name.length);
  return ranked[0]?.name ?? null;
}

/** A project with pods builds only through its workspace. */
function openedThrough({ workspaces }: Build, project: string): string {
  const holders = workspaces.filter(({ members }) => members.has(project));
  return (holders.find(({ path }) => folderOf(path) === folderOf(project)) ?? holders[0])?.path ?? project;
}

export function invocationsOf(build: Build, targets: readonly TestTarget[]): Invocation[] {
  const groups = groupBy(
    targets.filter(({ container }) => isProject(container)),
    ({ container, system }) => `${container}\0${system}`,
  );
  const invocations = [...groups.values()]
    .map((group): Invocation => {
      const { container: project, system } = group[0]!;
      const container = openedThrough(build, project);
      return {
        container,
        base: folderOf(container),
        system,
        scheme: bestScheme(build, container, group),
        targets: group,
      };
    })
    .toSorted((a, b) => Number(b.system === 'iOS') - Number(a.system === 'iOS'));

  const packages = groupBy(
    targets.filter(({ container }) => !isProject(container)),
    ({ container }) => container,
  );
  for (const [container, group] of packages) {
    // A project inside the package's folder is an example of its use, and no home for its tests.
    const app = invocations.find(
      (each) => reachOf(build, each.container).has(container) && !isWithin(container, each.container),
    );
    if (app) app.targets.push(...group);
    else invocations.push({ container, base: container, system: null, scheme: null, targets: group });
  }
  return invocations;
}

/** Xcode names the scheme that it makes up after the project. */
export function schemeName({ scheme, container, targets }: Invocation): string {
  return scheme ?? nameOf(targets[0]?.container ?? container).replace(/\.xcodeproj$/, '');
}

/** Without its destination. */
export function xcodebuildCommand(invocation: Invocation, plan: string): string[] {
  const opened = [isProject(invocation.container) ? '-project' : '-workspace', invocation.container];
  return ['xcodebuild', 'test', ...opened, '-scheme', schemeName(invocation), '-testPlan', plan];
}

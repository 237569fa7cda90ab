/** Everything that says how a repository's Swift tests are built and run. */
import type { Layout } from '../../../../model/layout.js';
import { folderOf, upwardsFrom } from '../../../../model/paths.js';
import { readProject, type XcodeProject } from './pbxproj.js';
import { ownFiles } from './read.js';
import { locate, readScheme, readWorkspace, type Scheme, type XcodeWorkspace } from './scheme.js';
import { readPackage } from './swift-package.js';
import type { TargetReference, TestTarget } from './target.js';
import { readTestPlan, type TestPlan } from './test-plan.js';

export interface Build {
  projects: XcodeProject[];
  workspaces: XcodeWorkspace[];
  /** The folders of the packages. */
  packages: string[];
  targets: TestTarget[];
  schemes: Scheme[];
  plans: TestPlan[];
}

export function readBuild(layout: Layout): Build {
  const readAll = <Item>(pattern: RegExp, read: (layout: Layout, path: string) => Item): Item[] =>
    ownFiles(layout, pattern).map((path) => read(layout, path));
  const projects = readAll(/\.xcodeproj\/project\.pbxproj$/, readProject);
  const manifests = ownFiles(layout, /(?:^|\/)Package\.swift$/);
  return {
    projects,
    workspaces: readAll(
      /^(?!.*\.(?:xcodeproj|swiftpm|playground)\/).*\.xcworkspace\/contents\.xcworkspacedata$/,
      readWorkspace,
    ),
    packages: manifests.map(folderOf),
    targets: [...projects.flatMap(({ targets }) => targets), ...manifests.flatMap((path) => readPackage(layout, path))],
    schemes: readAll(/\/xcshareddata\/xcschemes\/[^/]+\.xcscheme$/, readScheme),
    plans: readAll(/\.xctestplan$/, readTestPlan),
  };
}

/** A reference's path starts at the scheme's container, which is `near` or a folder above it. */
export function findTarget({ targets }: Build, reference: TargetReference, near: string): TestTarget | undefined {
  const alike = [
    ...targets.filter(({ identifier }) => identifier === reference.identifier),
    ...targets.filter(({ name }) => name === reference.name),
  ];
  const containers = upwardsFrom(near).map((base) => locate(base, reference.containerPath));
  return containers.flatMap((path) => alike.filter(({ container }) => container === path))[0] ?? alike[0];
}

/** The container, with the projects and packages that it takes in. */
export function reachOf({ workspaces, projects }: Build, container: string): Set<string> {
  const reach = new Set([container]);
  for (const path of reach) {
    const holder = [...workspaces, ...projects].find((each) => each.path === path);
    for (const member of holder?.members ?? []) reach.add(member);
  }
  return reach;
}

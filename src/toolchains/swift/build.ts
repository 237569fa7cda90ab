/** Everything that says how a repository's Swift tests are built and run. */
import type { Layout } from '../../model/layout.js';
import { memoised } from '../../model/memo.js';
import { folderOf, pathIn, upwardsFrom } from '../../model/paths.js';
import { readProject, type XcodeProject } from './xcode/pbxproj.js';
import { locate, readScheme, readWorkspace, type Scheme, type XcodeWorkspace } from './xcode/scheme.js';
import { readPackage, type SwiftPackage } from './package.js';
import { isProject, type TargetReference, type TestTarget } from './target.js';
import { readTestPlan, type TestPlan } from './xcode/test-plan.js';
import { type GeneratedProject, readXcodeGen } from './xcode/xcodegen.js';

export interface Build {
  layout: Layout;
  projects: XcodeProject[];
  generated: GeneratedProject[];
  workspaces: XcodeWorkspace[];
  packages: SwiftPackage[];
  targets: TestTarget[];
  schemes: Scheme[];
  plans: TestPlan[];
}

const FETCHED = /(?:^|\/)(?:Pods|Carthage|\.build|DerivedData|SourcePackages|node_modules)\//;

/** The repository's own files whose paths match, without those of its dependencies. */
export function ownFiles(layout: Layout, pattern: RegExp): string[] {
  return layout.files.filter((path) => pattern.test(path) && !FETCHED.test(path));
}

export const readBuild = memoised((layout: Layout): Build => {
  const readAll = <Item>(pattern: RegExp, read: (layout: Layout, path: string) => Item): Item[] =>
    ownFiles(layout, pattern).map((path) => read(layout, path));
  const projects = readAll(/\.xcodeproj\/project\.pbxproj$/, readProject);
  const packages = readAll(/(?:^|\/)Package\.swift$/, readPackage);
  // Of several specs for one project, the one with the most targets counts.
  const specs = readAll(/(?:^|\/)project\.ya?ml$/, readXcodeGen)
    .flat()
    .toSorted((a, b) => a.targets.length - b.targets.length);
  const generated = [...new Map(specs.map((project) => [project.path, project])).values()];
  return {
    layout,
    projects,
    generated,
    workspaces: readAll(
      /^(?!.*\.(?:xcodeproj|swiftpm|playground)\/).*\.xcworkspace\/contents\.xcworkspacedata$/,
      readWorkspace,
    ),
    packages,
    targets: [...projects, ...generated, ...packages].flatMap(({ targets }) => targets),
    schemes: [
      ...readAll(/\/xcshareddata\/xcschemes\/[^/]+\.xcscheme$/, readScheme),
      ...generated.flatMap(({ schemes }) => schemes),
    ],
    plans: readAll(/\.xctestplan$/, readTestPlan),
  };
});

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

/** A project with pods builds only through its workspace, which `pod install` writes if it is not in git. */
export function openedThrough({ layout, workspaces }: Build, container: string): string {
  if (!isProject(container)) return container;
  const holders = workspaces.filter(({ members }) => members.has(container));
  const holder = holders.find(({ path }) => folderOf(path) === folderOf(container)) ?? holders[0];
  const hasPods = layout.has(pathIn(folderOf(container), 'Podfile'));
  return holder?.path ?? (hasPods ? container.replace(/xcodeproj$/, 'xcworkspace') : container);
}

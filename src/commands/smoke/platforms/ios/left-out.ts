/** The tests that the app's jobs leave out. */
import { folderOf, isWithin, pathIn } from '../../../../model/paths.js';
import type { Build } from '../../../../toolchains/swift/build.js';
import { isDeveloperTool, systemOf } from '../../../../toolchains/swift/invocations.js';
import { isProject } from '../../../../toolchains/swift/target.js';
import type { Home } from './homes.js';
import type { Today } from './today.js';

/** For a file that no known run selects: whether the build says so, or a project or scheme may only be out of sight. */
export function isLeftOut({ targets, packages, projects, generated, schemes, plans }: Build, file: string): boolean {
  const holders = targets.filter(({ holds }) => holds(file));
  if (holders.length === 0) {
    const folders = [
      ...packages.map(({ folder }) => pathIn(folder, 'Tests')),
      ...[...projects, ...generated].map(({ path }) => folderOf(path)),
    ];
    return folders.some((folder) => isWithin(folder, file));
  }
  // Xcode makes up a scheme for a target that no shared one lists.
  const inUse = plans.filter(
    ({ path, isGenerated }) => !isGenerated && schemes.some((each) => each.plans.includes(path)),
  );
  const listed = new Set([...schemes, ...inUse].flatMap(({ testables }) => testables.map(({ target }) => target.name)));
  return holders.every(({ container, name }) => !isProject(container) || listed.has(name));
}

/** The files of developer tools beside an iOS app, which no CI step or scheme tests. */
export function toolTests({ build, runs }: Today, homes: readonly Home[]): string[] {
  const hasApp =
    homes.some(({ run }) => systemOf(run) === 'iOS') || build.targets.some(({ system }) => system === 'iOS');
  const tested = runs.flatMap(({ run, site }) => (site.isOwn ? [] : run.parts.map(({ target }) => target.container)));
  return homes
    .filter(
      ({ run }) => hasApp && !run.scheme && !tested.includes(run.container) && isDeveloperTool(build, run.container),
    )
    .flatMap(({ tests }) => [...tests].map(({ file }) => file));
}

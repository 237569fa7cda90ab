import { posix } from 'node:path';
import picomatch from 'picomatch';
import type { Layout } from '../../model/layout.js';
import { type Manifests, recordOf, stringsOf, valueAt } from '../manifests.js';
import { isWithin, pathIn } from '../../model/paths.js';
import type { Suite } from '../adapter.js';
import { suitesOf } from '../suites.js';
import { manifestsOf } from '../manifests-of.js';

const INLINE_TEST = /#\[(?:cfg\(test\)|(?:\w+::)*\w*test\b)|^[ \t]*\/\/[/!] *```/m;

/** One suite for each workspace, and one for each crate that is in none. */
export function cargoSuites(layout: Layout): Suite[] {
  const crates = suitesOf(layout, 'cargo', ({ stack }) => stack === 'rust');
  if (crates.length === 0) return [];
  const manifests = manifestsOf(layout);
  const taken = new Set<Suite>();
  return crates.flatMap((crate) => {
    if (taken.has(crate)) return [];
    const members = membersOf(crate, crates, manifests);
    for (const member of members) taken.add(member);
    const testFiles = members.flatMap((member) => filesWithTests(member, layout, manifests));
    return testFiles.length === 0 && isFuzzCrate(crate, manifests) ? [] : [{ ...crate, testFiles }];
  });
}

function isFuzzCrate({ project }: Suite, manifests: Manifests): boolean {
  return valueAt(manifests.toml(pathIn(project.directory, 'Cargo.toml')), 'package', 'metadata', 'cargo-fuzz') === true;
}

/** Unit tests and doc tests live in source files. */
function filesWithTests({ project, testFiles }: Suite, layout: Layout, manifests: Manifests): string[] {
  const inline = manifests.tree
    .codeBelow(project.directory, 'rust')
    .filter((file) => layout.projectOf(file) === project && layout.roleOf(file) !== 'test')
    .filter((file) => INLINE_TEST.test(manifests.text(file)));
  return [...testFiles, ...inline];
}

/** The root, the crates that it lists, and the crates below it that those depend on by path. */
function membersOf(root: Suite, crates: readonly Suite[], manifests: Manifests): Suite[] {
  const manifestOf = ({ project }: Suite): unknown => manifests.toml(pathIn(project.directory, 'Cargo.toml'));
  const workspace = valueAt(manifestOf(root), 'workspace');
  if (!workspace) return [root];
  const { directory } = root.project;
  const listed = (key: string): string[] => stringsOf(valueAt(workspace, key)).map((path) => below(directory, path));
  const isListed = picomatch(listed('members'));
  const candidates = crates.filter(({ project }) => {
    if (!isWithin(directory, project.directory)) return false;
    if (listed('members').includes(project.directory)) return true;
    return !listed('exclude').some((excluded) => isWithin(excluded, project.directory));
  });
  const members = new Set([root, ...candidates.filter(({ project }) => isListed(project.directory))]);
  for (const member of members) {
    const paths = dependencyPaths(manifestOf(member)).map((path) => below(member.project.directory, path));
    for (const crate of candidates) if (paths.includes(crate.project.directory)) members.add(crate);
  }
  return [...members];
}

function below(directory: string, path: string): string {
  return posix.join(directory, path, '.').replace(/\/$/, '');
}

function dependencyPaths(table: unknown): string[] {
  return Object.entries(recordOf(table)).flatMap(([key, value]) =>
    key.endsWith('dependencies')
      ? Object.values(recordOf(value)).flatMap((dependency) => stringsOf(valueAt(dependency, 'path')))
      : dependencyPaths(value),
  );
}

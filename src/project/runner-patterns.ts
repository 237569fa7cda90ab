import { posix } from 'node:path';
import type { Project } from '../model/project.js';
import { areTestsOf, type Family, familyOf, isNamedLikeTest } from './file-names.js';
import { globMatcher, type Matcher } from './globs.js';
import type { Manifests } from './manifests.js';
import { folderOf, upwardsFrom } from './paths.js';

/** Whether a runner's own settings name a file as a test. A workspace's settings reach its members. */
export function runnerMatcher(projects: readonly Project[], manifests: Manifests): Matcher {
  const own = new Map<string, Matcher>();
  for (const project of projects) {
    if (Object.keys(project.runnerSettings).length === 0) continue;
    const family: Family = project.stack === 'python' ? 'python' : 'node';
    own.set(`${family}:${project.directory}`, matcherOf(project, family, manifests));
  }
  if (own.size === 0) return () => false;
  const inherited = new Map<string, Matcher[]>();
  return (path) => {
    const [family, folder] = [familyOf(path), folderOf(path)];
    let matchers = inherited.get(`${family}:${folder}`);
    if (!matchers) {
      matchers = upwardsFrom(folder).flatMap((above) => own.get(`${family}:${above}`) ?? []);
      inherited.set(`${family}:${folder}`, matchers);
    }
    return matchers.some((matches) => matches(path));
  };
}

function matcherOf({ directory, runnerSettings }: Project, family: Family, manifests: Manifests): Matcher {
  const setting = (name: string): string[] => runnerSettings[name] ?? [];
  // Runners are also pointed at the sources, when the tests lie among them.
  const isTestFolder = (folder: string): boolean => {
    const path = posix.join(directory, folder, '/').slice(0, -1);
    if (/^(?:\.|src|app|lib)\/$/.test(posix.join(folder, '/'))) return false;
    const code = manifests.tree.codeBelow(path, family);
    const mayBePackage =
      manifests.tree.has(`${path}/__init__.py`) && code.filter(isNamedLikeTest).length * 2 < code.length;
    return !mayBePackage && !areTestsOf(code, code);
  };
  // A pattern for every file would turn production code into tests.
  const pythonFiles = setting('python_files').filter((glob) => !/^\*(?:\.py)?$/.test(glob));
  const matchesGlob = globMatcher([
    ...[...pythonFiles, ...setting('testMatch').filter((glob) => !glob.includes('/'))].map((glob) => `**/${glob}`),
    ...['include', 'testMatch', 'spec', 'specPattern'].flatMap(setting).map((glob) => glob.replace('<rootDir>/', '')),
    ...['testDir', 'testpaths'].flatMap(setting).filter(isTestFolder),
  ]);
  const expressions = setting('testRegex').flatMap((source) => {
    try {
      return [new RegExp(source)];
    } catch {
      manifests.warnings.add(`${directory || '.'}: testRegex ${source} is not a regular expression`);
      return [];
    }
  });
  const start = directory === '' ? 0 : directory.length + 1;
  return (path) => matchesGlob(path.slice(start)) || expressions.some((regex) => regex.test(`/${path}`));
}

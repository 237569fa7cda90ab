import { posix } from 'node:path';
import type { Project } from '../model/project.js';
import { type Family, familyOf } from './file-names.js';
import { globMatcher, type Matcher } from './globs.js';
import { folderOf, upwardsFrom } from './paths.js';

/** Whether a runner's own settings name a file as a test. A workspace's settings reach its members. */
export function runnerMatcher(projects: readonly Project[], warnings: Set<string>): Matcher {
  const own = new Map<string, Matcher>();
  for (const project of projects) {
    if (Object.keys(project.runnerSettings).length === 0) continue;
    const family: Family = project.stack === 'python' ? 'python' : 'node';
    own.set(`${family}:${project.directory}`, matcherOf(project, warnings));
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

function matcherOf({ directory, runnerSettings }: Project, warnings: Set<string>): Matcher {
  const setting = (name: string): string[] => runnerSettings[name] ?? [];
  // A pattern for every file would turn production code into tests.
  const pythonFiles = setting('python_files').filter((glob) => !/^\*(?:\.py)?$/.test(glob));
  const matchesGlob = globMatcher([
    ...[...pythonFiles, ...setting('testMatch').filter((glob) => !glob.includes('/'))].map((glob) => `**/${glob}`),
    ...['include', 'testMatch', 'spec', 'specPattern'].flatMap(setting).map((glob) => glob.replace('<rootDir>/', '')),
    ...setting('testDir')
      .map((folder) => posix.join(folder, '/'))
      .filter((folder) => !/^(?:\.|src|app|lib)?\/$/.test(folder)),
  ]);
  const expressions = setting('testRegex').flatMap((source) => {
    try {
      return [new RegExp(source)];
    } catch {
      warnings.add(`${directory || '.'}: testRegex ${source} is not a regular expression`);
      return [];
    }
  });
  const start = directory === '' ? 0 : directory.length + 1;
  return (path) => matchesGlob(path.slice(start)) || expressions.some((regex) => regex.test(`/${path}`));
}

import { posix } from 'node:path';
import type { Project } from '../model/project.js';
import { byFolder } from './by-folder.js';
import { areTestsOf, type Family, familyOf, isNamedLikeTest } from '../model/file-names.js';
import { globMatcher, LONGEST_PATTERN, type Matcher } from '../host/globs.js';
import type { Manifests } from '../toolchains/manifests.js';
import { folderOf } from '../model/paths.js';

function familyOfProject({ stack }: Project): Family | undefined {
  return stack === 'python' ? 'python' : stack.startsWith('node') ? 'node' : undefined;
}

/** The test files that the runners' own settings name. A workspace's settings reach its members. */
export class RunnerPatterns {
  readonly #projects: Map<string, Project>;
  readonly #manifests: Manifests;
  readonly #reaching = byFolder((folder, family): Matcher[] => {
    const outer = folder === '' ? [] : this.#reaching(folderOf(folder), family);
    const project = this.#projects.get(`${family}:${folder}`);
    if (!project || Object.keys(project.runnerSettings).length === 0) return outer;
    return [matcherOf(project, family, this.#manifests), ...outer];
  });

  constructor(projects: readonly Project[], manifests: Manifests) {
    this.#projects = new Map(projects.map((project) => [`${familyOfProject(project)}:${project.directory}`, project]));
    this.#manifests = manifests;
  }

  name(path: string): boolean {
    return this.#reaching(folderOf(path), familyOf(path)).some((matches) => matches(path));
  }

  /** Reads a project's settings now, so that their faults are among the manifests' warnings. */
  read(project: Project): void {
    const family = familyOfProject(project);
    if (family) this.#reaching(project.directory, family);
  }
}

function matcherOf({ directory, runnerSettings }: Project, family: Family, manifests: Manifests): Matcher {
  const fits = (pattern: string): boolean => pattern.length <= LONGEST_PATTERN;
  const setting = (name: string): string[] => runnerSettings[name]?.filter(fits) ?? [];
  for (const [name, patterns] of Object.entries(runnerSettings)) {
    if (!patterns.every(fits)) manifests.warnings.add(`${directory || '.'}: a value of ${name} is too long to read`);
  }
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
  const globs = (): string[] => [
    ...[...pythonFiles, ...setting('testMatch').filter((glob) => !glob.includes('/'))].map((glob) => `**/${glob}`),
    ...['include', 'testMatch', 'spec', 'specPattern'].flatMap(setting).map((glob) => glob.replace('<rootDir>/', '')),
    ...['testDir', 'testpaths'].flatMap(setting).filter(isTestFolder),
  ];
  let matchesGlob: Matcher | undefined;
  const expressions = setting('testRegex').flatMap((source) => {
    try {
      return [new RegExp(source)];
    } catch {
      manifests.warnings.add(`${directory || '.'}: testRegex ${source} is not a regular expression`);
      return [];
    }
  });
  const start = directory === '' ? 0 : directory.length + 1;
  return (path) =>
    (matchesGlob ??= globMatcher(globs()))(path.slice(start)) || expressions.some((regex) => regex.test(`/${path}`));
}

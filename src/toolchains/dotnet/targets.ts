/** What `dotnet test` is pointed at: each solution, and each test project that no solution holds. */
import { posix } from 'node:path';
import { globMatcher } from '../../host/globs.js';
import type { Layout } from '../../model/layout.js';
import { folderOf, isWithin } from '../../model/paths.js';
import type { Suite } from '../adapter.js';
import { textOf } from '../read.js';
import { linkedFiles } from './msbuild.js';
import { type SetUp, setUpOf } from './set-up.js';

export interface DotnetSuite extends Suite {
  /** The solution or project file. */
  file: string;
  setUp: SetUp;
}

interface Target {
  file: string;
  /** Its project files. */
  members: string[];
}

function membersOf(layout: Layout, solution: string): string[] {
  return [...textOf(layout, solution).matchAll(/"([^"\n]+\.(?:cs|fs|vb)proj)"/g)].map(([, path = '']) =>
    posix.join(folderOf(solution), path.replaceAll('\\', '/')),
  );
}

/** Of several solutions in a folder, the one with the most projects. */
function targetIn(layout: Layout, directory: string): Target | undefined {
  const files = layout.filesIn(directory);
  const solutions = files
    .filter((file) => /\.slnx?$/.test(file))
    .map((file) => ({ file, members: membersOf(layout, file) }));
  const projects = files.filter((file) => file.endsWith('.csproj'));
  const file = projects.find((path) => /test/i.test(posix.basename(path))) ?? projects[0];
  return (
    solutions.toSorted((a, b) => b.members.length - a.members.length)[0] ??
    (file ? { file, members: [file] } : undefined)
  );
}

function holdsAny(project: string, files: readonly string[]): boolean {
  return files.some((path) => isWithin(folderOf(project), path));
}

/** What one command can ask of all its test projects. Nothing where they need different commands, and can run apart. */
function sharedSetUp(layout: Layout, { file, members }: Target, testFiles: readonly string[]): SetUp | undefined {
  const setUpAt = (member: string): SetUp => setUpOf(layout, member, folderOf(file));
  const tested = members
    .filter((member) => holdsAny(member, testFiles))
    .map((member) => ({ member, ...setUpAt(member) }));
  const all = tested.some(({ isTestProject }) => isTestProject)
    ? tested.filter(({ isTestProject }) => isTestProject)
    : tested;
  const [first = setUpAt(members[0] ?? file)] = all;
  const agree = (key: keyof SetUp): boolean => all.every((each) => each[key] === first[key]);
  const canPart =
    all.every(({ member }) => targetIn(layout, folderOf(member))?.file === member) &&
    members.every((member) => member.endsWith('.csproj'));
  if (canPart && !(agree('mode') && agree('report'))) return undefined;
  // VSTest only warns of a collector that a project lacks.
  const hasCoverage =
    first.mode === 'vstest' ? all.some((each) => each.hasCoverage) : first.hasCoverage && agree('hasCoverage');
  return { ...first, hasCoverage, filter: agree('filter') ? first.filter : undefined };
}

export function dotnetSuites(layout: Layout): DotnetSuite[] {
  const candidates = layout.projects
    .flatMap((project) => {
      const target = project.stack === 'dotnet' ? targetIn(layout, project.directory) : undefined;
      return target ? [{ project, ...target, isSolution: !target.file.endsWith('.csproj') }] : [];
    })
    .toSorted((a, b) => Number(b.isSolution) - Number(a.isSolution) || b.members.length - a.members.length);
  if (candidates.length === 0) return [];
  const tests = layout.files.filter((path) => path.endsWith('.cs') && layout.roleOf(path) === 'test');
  const taken = new Set<string>();
  const suites: DotnetSuite[] = [];
  for (const { project, file, members, isSolution } of candidates) {
    const free = members.filter((member) => !taken.has(member));
    const folders = free.map(folderOf);
    const isLinked = globMatcher(free.flatMap((member) => linkedFiles(layout, member)));
    const testFiles = tests.filter(
      (path) => folders.includes(layout.projectOf(path)?.directory ?? '/') || isLinked(path),
    );
    const isFirst = isSolution && !suites.some((suite) => isWithin(suite.project.directory, project.directory));
    if (folders.length === 0 || (testFiles.length === 0 && !isFirst && project.frameworks.length === 0)) continue;
    const setUp = sharedSetUp(layout, { file, members }, testFiles);
    // Without a shared set-up, each member that holds tests is left to be a suite.
    for (const member of members) if (setUp || !holdsAny(member, testFiles)) taken.add(member);
    if (setUp) suites.push({ project, runner: 'dotnet', testFiles, file, setUp });
  }
  return suites;
}

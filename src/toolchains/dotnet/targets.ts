/** What `dotnet test` is pointed at: each solution, and each test project that no solution holds. */
import { join, posix } from 'node:path';
import type { Layout } from '../../model/layout.js';
import { folderOf, isWithin } from '../../model/paths.js';
import type { Suite } from '../adapter.js';
import { textOf } from '../reports.js';

export interface Target {
  file: string;
  /** Its project files. */
  members: string[];
}

function membersOf(layout: Layout, solution: string): string[] {
  return [...textOf(join(layout.root, solution)).matchAll(/"([^"\n]+\.(?:cs|fs|vb)proj)"/g)].map(([, path = '']) =>
    posix.join(folderOf(solution), path.replaceAll('\\', '/')),
  );
}

/** Of several solutions in a folder, the one with the most projects. */
export function targetIn(layout: Layout, directory: string): Target | undefined {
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

export function dotnetSuites(layout: Layout): Suite[] {
  const candidates = layout.projects
    .flatMap((project) => {
      const target = project.stack === 'dotnet' ? targetIn(layout, project.directory) : undefined;
      return target ? [{ project, ...target, isSolution: !target.file.endsWith('.csproj') }] : [];
    })
    .toSorted((a, b) => Number(b.isSolution) - Number(a.isSolution) || b.members.length - a.members.length);
  if (candidates.length === 0) return [];
  const tests = layout.files.filter((path) => path.endsWith('.cs') && layout.roleOf(path) === 'test');
  const taken = new Set<string>();
  const suites: Suite[] = [];
  for (const { project, members, isSolution } of candidates) {
    const folders = members.filter((member) => !taken.has(member)).map(folderOf);
    const testFiles = tests.filter((path) => folders.includes(layout.projectOf(path)?.directory ?? '/'));
    const isFirst = isSolution && !suites.some((suite) => isWithin(suite.project.directory, project.directory));
    if (folders.length === 0 || (testFiles.length === 0 && !isFirst && project.frameworks.length === 0)) continue;
    for (const member of members) taken.add(member);
    suites.push({ project, runner: 'dotnet', testFiles });
  }
  return suites;
}

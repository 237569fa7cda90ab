/** How a project's dependencies are installed on a fresh machine. */
import type { Layout } from '../../model/layout.js';
import { pathIn } from '../../model/paths.js';
import { recordOf, valueAt } from '../manifests.js';
import { tomlOf } from '../read.js';
import type { CommandLine } from '../selection.js';
import { managerOf } from './environment.js';
import { setupOf } from './runner.js';

const PIP = ['python', '-m', 'pip', 'install'];
const PIP_WITH_GROUPS = 'pip>=25.1';
const FOR_TESTS = '(?:dev|tests?|testing)';
const REQUIREMENTS = [
  new RegExp(`^(?:${FOR_TESTS}[-_])?requirements(?:[-_]${FOR_TESTS})?\\.txt$`),
  new RegExp(`^requirements/${FOR_TESTS}\\.txt$`),
];

function namesForTests(table: unknown): string[] {
  return Object.keys(recordOf(table)).filter((name) => new RegExp(`^${FOR_TESTS}$`).test(name));
}

export function installsIn(layout: Layout, directory: string): CommandLine[] {
  const project = tomlOf(layout, pathIn(directory, 'pyproject.toml'));
  const extras = namesForTests(valueAt(project, 'project', 'optional-dependencies'));
  const groups = namesForTests(project['dependency-groups']).flatMap((name) => ['--group', name]);
  const manager = managerOf(layout, directory);
  if (manager) {
    // The other managers install every group unasked.
    const parts = manager.name === 'uv' ? [...groups, ...extras.flatMap((name) => ['--extra', name])] : [];
    return [
      { directory: '', words: ['pipx', 'install', manager.name] },
      { directory, words: [manager.name, ...manager.install, ...parts] },
    ];
  }
  const lists = [directory, pathIn(directory, 'requirements')]
    .flatMap((folder) => layout.filesIn(folder))
    .map((path) => path.slice(pathIn(directory, '').length))
    .filter((path) => REQUIREMENTS.some((pattern) => pattern.test(path)));
  const isPackage = 'project' in project || 'build-system' in project || layout.has(pathIn(directory, 'setup.py'));
  const wanted = [
    ...(setupOf(layout, directory).start.runner === 'pytest' ? ['pytest'] : []),
    ...lists.flatMap((path) => ['-r', path]),
    ...groups,
    ...(isPackage ? ['-e', extras.length > 0 ? `.[${extras.join(',')}]` : '.'] : []),
  ];
  const upgrade = groups.length > 0 ? [{ directory: '', words: [...PIP, PIP_WITH_GROUPS] }] : [];
  return wanted.length > 0 ? [...upgrade, { directory, words: [...PIP, ...wanted] }] : [];
}

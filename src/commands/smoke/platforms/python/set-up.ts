/** How a Python project's dependencies are installed, and its interpreter started. */
import type { Layout } from '../../../../model/layout.js';
import { pathIn, upwardsFrom } from '../../../../model/paths.js';
import { textOf } from '../../../../toolchains/read.js';
import { stepOf } from '../../ci/selection.js';
import { type CommandLine } from '../../../../toolchains/selection.js';
import type { WorkflowStep } from '../support.js';

const PIP = ['python', '-m', 'pip', 'install'];
const MANAGERS = [
  { lock: 'uv.lock', name: 'uv', install: ['sync'] },
  { lock: 'poetry.lock', name: 'poetry', install: ['install'] },
  { lock: 'pdm.lock', name: 'pdm', install: ['install'] },
  { lock: 'Pipfile.lock', name: 'pipenv', install: ['sync', '--dev'] },
];
const FOR_TESTS = '(?:dev|tests?|testing)';
const REQUIREMENTS = [
  new RegExp(`^(?:${FOR_TESTS}[-_])?requirements(?:[-_]${FOR_TESTS})?\\.txt$`),
  new RegExp(`^requirements/${FOR_TESTS}\\.txt$`),
];

function managerOf(layout: Layout, directory: string): (typeof MANAGERS)[number] | undefined {
  return upwardsFrom(directory).flatMap((folder) => MANAGERS.filter(({ lock }) => layout.has(pathIn(folder, lock))))[0];
}

export function pythonIn(layout: Layout, directory: string): string[] {
  const manager = managerOf(layout, directory);
  return manager ? [manager.name, 'run', 'python'] : ['python'];
}

function installsIn(layout: Layout, directory: string, runner: string): CommandLine[] {
  const manager = managerOf(layout, directory);
  if (manager)
    return [
      { directory: '', words: ['pipx', 'install', manager.name] },
      { directory, words: [manager.name, ...manager.install] },
    ];
  const lists = [directory, pathIn(directory, 'requirements')]
    .flatMap((folder) => layout.filesIn(folder))
    .map((path) => path.slice(pathIn(directory, '').length))
    .filter((path) => REQUIREMENTS.some((pattern) => pattern.test(path)));
  const project = textOf(layout, pathIn(directory, 'pyproject.toml'));
  const isPackage = /^\[(?:project|build-system)\]/m.test(project) || layout.has(pathIn(directory, 'setup.py'));
  const optional = project.split(/^(?=\[)/m).find((table) => table.startsWith('[project.optional-dependencies]'));
  const extras = optional?.match(new RegExp(`^${FOR_TESTS}(?= *=)`, 'gm'));
  const wanted = [
    ...(runner === 'pytest' ? ['pytest'] : []),
    ...lists.flatMap((path) => ['-r', path]),
    ...(isPackage ? ['-e', extras ? `.[${extras.join(',')}]` : '.'] : []),
  ];
  return wanted.length > 0 ? [{ directory, words: [...PIP, ...wanted] }] : [];
}

export function setUpFor(layout: Layout, projects: { directory: string; runner: string }[]): WorkflowStep[] {
  const version: Record<string, string> = layout.has('.python-version')
    ? { 'python-version-file': '.python-version' }
    : { 'python-version': '3.x' };
  const installs = projects.flatMap(({ directory, runner }) => installsIn(layout, directory, runner));
  return [{ uses: 'actions/setup-python@v6', with: version }, ...stepOf('Install', installs)];
}

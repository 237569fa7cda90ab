/** How a project's dependencies are installed on a fresh machine. */
import type { Layout } from '../../model/layout.js';
import { pathIn } from '../../model/paths.js';
import { textOf } from '../read.js';
import type { CommandLine } from '../selection.js';
import { managerOf } from './environment.js';
import { setupOf } from './runner.js';

const PIP = ['python', '-m', 'pip', 'install'];
const FOR_TESTS = '(?:dev|tests?|testing)';
const REQUIREMENTS = [
  new RegExp(`^(?:${FOR_TESTS}[-_])?requirements(?:[-_]${FOR_TESTS})?\\.txt$`),
  new RegExp(`^requirements/${FOR_TESTS}\\.txt$`),
];

export function installsIn(layout: Layout, directory: string): CommandLine[] {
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
    ...(setupOf(layout, directory).start.runner === 'pytest' ? ['pytest'] : []),
    ...lists.flatMap((path) => ['-r', path]),
    ...(isPackage ? ['-e', extras ? `.[${extras.join(',')}]` : '.'] : []),
  ];
  return wanted.length > 0 ? [{ directory, words: [...PIP, ...wanted] }] : [];
}

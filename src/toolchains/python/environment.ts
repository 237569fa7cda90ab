/** Which environment a project's tests run in, and how a package gets into it. */
import { delimiter, dirname, isAbsolute, join, resolve } from 'node:path';
import { exists } from '../../host/exists.js';
import { findProgram } from '../../host/programs.js';
import type { Layout } from '../../model/layout.js';
import { pathIn, upwardsFrom } from '../../model/paths.js';
import { textOf } from '../reports.js';
import { shellLine } from '../shell/quote.js';

const FOLDERS = ['.venv', 'venv', 'env', '.env'];
const INTERPRETERS = ['bin/python', 'Scripts/python.exe', 'python.exe'];
/** `isOutside`: it keeps its environments outside the project, and is asked to start the interpreter. */
const MANAGERS = [
  { lock: 'uv.lock', name: 'uv', install: ['sync'], add: ['add', '--dev'] },
  { lock: 'poetry.lock', name: 'poetry', install: ['install'], add: ['add', '--group', 'dev'], isOutside: true },
  { lock: 'pdm.lock', name: 'pdm', install: ['install'], add: ['add', '--dev'] },
  { lock: 'Pipfile.lock', name: 'pipenv', install: ['sync', '--dev'], add: ['install', '--dev'], isOutside: true },
];

export type Manager = (typeof MANAGERS)[number];

export interface Environment {
  /** The command for its interpreter. */
  python: string[];
  /** False where it is only whatever the PATH has. */
  isOwn: boolean;
  /** What activating it does, so that the tests find its programs. */
  variables: Record<string, string>;
  /** A sentence that says how to install a package, or with none the project's dependencies. */
  advice(name?: string): string;
}

export function managerOf(layout: Layout, directory: string): Manager | undefined {
  return upwardsFrom(directory).flatMap((folder) => MANAGERS.filter(({ lock }) => layout.has(pathIn(folder, lock))))[0];
}

/** The interpreter's command on a machine that has only installed the project. */
export function portablePython(manager: Manager | undefined): string[] {
  return manager ? [manager.name, 'run', 'python'] : ['python'];
}

function interpretersIn(prefix: string | undefined): string[] {
  return prefix ? INTERPRETERS.map((path) => join(prefix, path)) : [];
}

/** The nearest first. */
function ownPython(layout: Layout, directory: string, manager: Manager | undefined): string[] | undefined {
  const names = [...(manager?.name === 'uv' ? [process.env.UV_PROJECT_ENVIRONMENT || []].flat() : []), ...FOLDERS];
  const inProject = upwardsFrom(directory).flatMap((folder) => [
    ...(manager?.name === 'pdm' ? [textOf(join(layout.root, folder, '.pdm-python')).trim()].filter(isAbsolute) : []),
    ...names.flatMap((name) => interpretersIn(resolve(layout.root, folder, name))),
  ]);
  const interpreter = [...inProject, ...interpretersIn(process.env.VIRTUAL_ENV)].find(exists);
  if (interpreter) return [interpreter];
  return manager?.isOutside && findProgram(manager.name) ? portablePython(manager) : undefined;
}

function installLine(python: string, name: string): string {
  const program = isAbsolute(python) ? python : (findProgram(python) ?? python);
  const prefix = dirname(program).replace(/[\\/](?:bin|Scripts)$/, '');
  if (exists(join(prefix, 'conda-meta'))) return shellLine(['conda', 'install', '--prefix', prefix, name]);
  const settings = textOf(join(prefix, 'pyvenv.cfg'));
  if (/^uv *=/m.test(settings)) return shellLine(['uv', 'pip', 'install', '--python', program, name]);
  const pip = shellLine([python, '-m', 'pip', 'install', name]);
  const lacksPip = settings !== '' && !findProgram('pip3', [dirname(program)])?.startsWith(prefix);
  return lacksPip ? `${shellLine([python, '-m', 'ensurepip'])} && ${pip}` : pip;
}

export function environmentOf(layout: Layout, directory: string): Environment {
  const manager = managerOf(layout, directory);
  const own = ownPython(layout, directory, manager);
  const python = own ?? [findProgram('python3') || !findProgram('python') ? 'python3' : 'python'];
  const program = python[0]!;
  return {
    python,
    isOwn: own !== undefined,
    variables: isAbsolute(program)
      ? { PATH: [dirname(program), process.env.PATH].filter(Boolean).join(delimiter) }
      : {},
    advice(name) {
      if (!manager) {
        return name
          ? `Run: ${installLine(program, name)}`
          : 'Install the project and its test dependencies in its environment.';
      }
      const install = `Run \`${shellLine([manager.name, ...manager.install])}\``;
      return name ? `${install}, or add it: ${shellLine([manager.name, ...manager.add, name])}` : `${install}.`;
    },
  };
}

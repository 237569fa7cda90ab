import { delimiter, dirname, isAbsolute, join } from 'node:path';
import { exists } from '../../host/exists.js';
import { findProgram } from '../../host/programs.js';
import type { Layout } from '../../model/layout.js';
import { pathIn, upwardsFrom } from '../../model/paths.js';

const ENVIRONMENTS = ['.venv', 'venv', 'env', '.env'];
const INTERPRETERS = ['bin/python', 'Scripts/python.exe'];
/** These keep their environments outside the project. */
const MANAGERS = { 'poetry.lock': 'poetry', 'Pipfile.lock': 'pipenv' };

/** The command for the interpreter of the project's own environment, the nearest first. */
export function ownPython(layout: Layout, directory: string): string[] | undefined {
  const folders = upwardsFrom(directory);
  const environments = folders.flatMap((folder) => ENVIRONMENTS.map((name) => join(layout.root, folder, name)));
  const interpreter = [...environments, process.env.VIRTUAL_ENV]
    .flatMap((environment) => (environment ? INTERPRETERS.map((path) => join(environment, path)) : []))
    .find(exists);
  if (interpreter) return [interpreter];
  const manager = Object.entries(MANAGERS).find(
    ([lock, program]) => folders.some((folder) => layout.has(pathIn(folder, lock))) && findProgram(program),
  );
  return manager && [manager[1], 'run', 'python'];
}

export function systemPython(): string[] {
  return [findProgram('python3') || !findProgram('python') ? 'python3' : 'python'];
}

/** What activating the environment does, so that the tests find its programs. */
export function activated([program = '']: readonly string[]): Record<string, string> {
  if (!isAbsolute(program)) return {};
  return { PATH: [dirname(program), process.env.PATH].filter(Boolean).join(delimiter) };
}

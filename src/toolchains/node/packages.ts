/** A package's manifest, and the tools that are installed for it. */
import { dirname, join } from 'node:path';
import { exists } from '../../host/exists.js';
import { readSource } from '../../host/text.js';
import { UnreadableError } from '../../model/errors.js';
import { recordOf, stringsOf } from '../manifests.js';

const INSTALLERS: [lockFile: string, manager: string][] = [
  ['pnpm-lock.yaml', 'pnpm'],
  ['yarn.lock', 'yarn'],
  ['bun.lock', 'bun'],
  ['package-lock.json', 'npm'],
];

/** Empty for a file that cannot be read, which the layout has warned of or the runner will. */
export function textAt(path: string): string {
  try {
    return readSource(path);
  } catch (error) {
    if (error instanceof UnreadableError) return '';
    throw error;
  }
}

export function manifestIn(directory: string): Record<string, unknown> {
  try {
    return recordOf(JSON.parse(textAt(join(directory, 'package.json'))));
  } catch {
    return {};
  }
}

export function scriptsIn(directory: string): Record<string, string> {
  return Object.fromEntries(Object.entries(recordOf(manifestIn(directory).scripts)).map(([k, v]) => [k, String(v)]));
}

export function foldersUpFrom(directory: string): string[] {
  const above = dirname(directory);
  return above === directory ? [directory] : [directory, ...foldersUpFrom(above)];
}

function nearest(directory: string, path: string): string | undefined {
  return foldersUpFrom(directory)
    .map((folder) => join(folder, path))
    .find(exists);
}

function dependsOn(directory: string, name: string): boolean {
  const { dependencies, devDependencies } = manifestIn(directory);
  return name in recordOf(dependencies) || name in recordOf(devDependencies);
}

/** Under Yarn's Plug'n'Play nothing is in node_modules, and only Yarn can start a tool. */
export function plugAndPlayRoot(directory: string): string | undefined {
  const loader = nearest(directory, '.pnp.cjs') ?? nearest(directory, '.pnp.js');
  return loader && dirname(loader);
}

export function isInstalled(directory: string, name: string): boolean {
  const root = plugAndPlayRoot(directory);
  if (root) return dependsOn(directory, name) || dependsOn(root, name);
  return nearest(directory, join('node_modules', name, 'package.json')) !== undefined;
}

/** Undefined where the installed version cannot be read. */
export function isAtLeast(directory: string, name: string, version: string): boolean | undefined {
  const path = nearest(directory, join('node_modules', name));
  if (!path) return undefined;
  return String(manifestIn(path).version).localeCompare(version, 'en', { numeric: true }) >= 0;
}

export function managerOf(directory: string): string {
  const found = foldersUpFrom(directory).flatMap((folder) => INSTALLERS.filter(([lock]) => exists(join(folder, lock))));
  return found[0]?.[1] ?? 'npm';
}

export function addCommand(directory: string, name: string): string {
  const manager = managerOf(directory);
  return `${manager} ${manager === 'npm' ? 'install' : 'add'} -D ${name}`;
}

/** The words that start a program of the project's; undefined when it is not installed. */
export function commandFor(directory: string, program: string, nodeFlags: string[] = []): string[] | undefined {
  const isPlugAndPlay = plugAndPlayRoot(directory) !== undefined;
  if (program === 'node') return isPlugAndPlay ? ['yarn', 'node'] : ['node'];
  const name = program === 'playwright' && isInstalled(directory, '@playwright/test') ? '@playwright/test' : program;
  if (isPlugAndPlay) {
    if (!isInstalled(directory, name)) return undefined;
    return ['yarn', 'run', ...(dependsOn(directory, name) ? [] : ['--top-level']), '--binaries-only', program];
  }
  // pnpm's launcher sets the module path that its layout needs. On Windows a launcher needs a shell.
  const launcher = nearest(directory, join('node_modules', '.bin', program));
  if (launcher && nodeFlags.length === 0 && process.platform !== 'win32') return [launcher];
  const folder = nearest(directory, join('node_modules', name));
  const { bin } = folder ? manifestIn(folder) : {};
  const [script] = stringsOf(typeof bin === 'string' ? bin : recordOf(bin)[program]);
  return folder && script ? ['node', ...nodeFlags, join(folder, script)] : undefined;
}

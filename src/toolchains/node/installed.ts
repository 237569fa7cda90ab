/** The programs that are installed for a package. Folders are absolute. */
import { dirname, join } from 'node:path';
import { exists } from '../../host/exists.js';
import { findProgram } from '../../host/programs.js';

function foldersUpFrom(directory: string): string[] {
  const above = dirname(directory);
  return above === directory ? [directory] : [directory, ...foldersUpFrom(above)];
}

export function binFolders(directory: string): string[] {
  return foldersUpFrom(directory)
    .map((folder) => join(folder, 'node_modules', '.bin'))
    .filter(exists);
}

/** Under Yarn's Plug'n'Play nothing is in node_modules, and only Yarn can start a program. */
export function isPlugAndPlay(directory: string): boolean {
  return foldersUpFrom(directory).some((folder) => exists(join(folder, '.pnp.cjs')) || exists(join(folder, '.pnp.js')));
}

export function isInstalled(directory: string, program: string): boolean {
  return isPlugAndPlay(directory) || findProgram(program, binFolders(directory)) !== undefined;
}

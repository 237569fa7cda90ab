import type { Layout } from '../../../../model/layout.js';
import { pathIn, upwardsFrom } from '../../../../model/paths.js';

interface Manager {
  /** Where its lock file is. */
  directory: string;
  install: string[];
  /** Starts an installed program. Empty where the manager would hand the arguments to a shell: `binPath` serves then. */
  exec: string[];
}

const BUN = { install: ['bun', 'install', '--frozen-lockfile'], exec: [] };
const BY_LOCK_FILE: Record<string, Omit<Manager, 'directory'>> = {
  'pnpm-lock.yaml': { install: ['pnpm', 'install', '--frozen-lockfile'], exec: ['pnpm', 'exec'] },
  'yarn.lock': { install: ['yarn', 'install', '--frozen-lockfile'], exec: ['yarn', 'run'] },
  'bun.lock': BUN,
  'bun.lockb': BUN,
  'package-lock.json': { install: ['npm', 'ci'], exec: [] },
};

/** A line that lets a script find installed programs from any of these folders, hoisted or not. */
export function binPath(directories: string[]): string {
  const depth = Math.max(1, ...[...new Set(directories)].map((directory) => upwardsFrom(directory).length));
  const folders = Array.from({ length: depth }, (_, up) => `${'../'.repeat(up)}node_modules/.bin`);
  return `export PATH="${folders.join(':')}:$PATH"`;
}

export function managerOf(layout: Layout, from: string): Manager {
  for (const directory of upwardsFrom(from)) {
    const found = Object.entries(BY_LOCK_FILE).find(([lock]) => layout.has(pathIn(directory, lock)));
    if (found) return { directory, ...found[1] };
  }
  return { directory: from, install: ['npm', 'install'], exec: [] };
}

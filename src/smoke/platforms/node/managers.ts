import type { Layout } from '../../../model/layout.js';
import { pathIn, upwardsFrom } from '../../../project/paths.js';

interface Manager {
  /** Where its lock file is. */
  directory: string;
  install: string[];
  /** Starts an installed program, and fetches none. */
  exec: string[];
}

const NPX = ['npx', '--no', '--'];
const BUN = { install: ['bun', 'install', '--frozen-lockfile'], exec: ['bun', 'run'] };
const BY_LOCK_FILE: Record<string, Omit<Manager, 'directory'>> = {
  'pnpm-lock.yaml': { install: ['pnpm', 'install', '--frozen-lockfile'], exec: ['pnpm', 'exec'] },
  'yarn.lock': { install: ['yarn', 'install', '--frozen-lockfile'], exec: ['yarn', 'run'] },
  'bun.lock': BUN,
  'bun.lockb': BUN,
  'package-lock.json': { install: ['npm', 'ci'], exec: NPX },
};

export function managerOf(layout: Layout, from: string): Manager {
  for (const directory of upwardsFrom(from)) {
    const found = Object.entries(BY_LOCK_FILE).find(([lock]) => layout.has(pathIn(directory, lock)));
    if (found) return { directory, ...found[1] };
  }
  return { directory: from, install: ['npm', 'install'], exec: NPX };
}

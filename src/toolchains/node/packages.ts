/** A package's manifest, and the manager that runs its scripts. */
import type { Layout } from '../../model/layout.js';
import { pathIn, upwardsFrom } from '../../model/paths.js';
import { recordOf } from '../manifests.js';
import { textOf } from '../read.js';

export interface Manager {
  name: string;
  /** Where it installs, relative to the root. */
  directory: string;
  /** The command that installs exactly what the lock file names. */
  install: string[];
}

const BY_LOCK_FILE = {
  'pnpm-lock.yaml': 'pnpm',
  'yarn.lock': 'yarn',
  'bun.lock': 'bun',
  'bun.lockb': 'bun',
  'package-lock.json': 'npm',
  'pnpm-workspace.yaml': 'pnpm',
};

/** Empty for one that cannot be read, which the layout has warned of. */
export function manifestIn(layout: Layout, directory: string): Record<string, unknown> {
  try {
    return recordOf(JSON.parse(textOf(layout, pathIn(directory, 'package.json'))));
  } catch {
    return {};
  }
}

export function scriptsIn(layout: Layout, directory: string): Record<string, string> {
  const entries = Object.entries(recordOf(manifestIn(layout, directory).scripts));
  return Object.fromEntries(entries.map(([name, text]) => [name, String(text)]));
}

export function managerOf(layout: Layout, from: string): Manager {
  for (const directory of upwardsFrom(from)) {
    const declared = /^(?:npm|pnpm|yarn|bun)(?=@)/.exec(String(manifestIn(layout, directory).packageManager))?.[0];
    const locked = Object.entries(BY_LOCK_FILE).find(([lock]) => layout.has(pathIn(directory, lock)))?.[1];
    const name = declared ?? locked;
    if (!name) continue;
    const exactly = name === 'npm' ? ['ci'] : ['install', '--frozen-lockfile'];
    return { name, directory, install: [name, ...(locked ? exactly : ['install'])] };
  }
  return { name: 'npm', directory: from, install: ['npm', 'install'] };
}

export function addCommand({ name }: Manager, packageName: string): string {
  return `${name} ${name === 'npm' ? 'install' : 'add'} -D ${packageName}`;
}

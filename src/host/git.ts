import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';

/** Git sets these for its hooks, and they would point every command at the hook's repository. */
const REPOSITORY_VARIABLES = ['GIT_DIR', 'GIT_WORK_TREE', 'GIT_INDEX_FILE', 'GIT_COMMON_DIR'];

/** What a git command prints, or undefined when it fails or git is not installed. */
export function git(directory: string, args: readonly string[]): string | undefined {
  const env: NodeJS.ProcessEnv = { ...process.env, GIT_OPTIONAL_LOCKS: '0', LC_ALL: 'C' };
  for (const name of REPOSITORY_VARIABLES) delete env[name];
  // A repository's `core.fsmonitor` names a program, and nothing of the project's may run.
  const result = spawnSync('git', ['-c', 'core.fsmonitor=false', ...args], {
    cwd: directory,
    env,
    encoding: 'utf8',
    maxBuffer: Infinity,
    stdio: ['ignore', 'pipe', 'ignore'],
  });
  return result.status === 0 ? result.stdout : undefined;
}

/** The top level of the checkout that holds a folder. It needs no git to be installed. */
export function topLevelOf(directory: string): string | undefined {
  if (existsSync(join(directory, '.git'))) return directory;
  const parent = dirname(directory);
  return parent === directory ? undefined : topLevelOf(parent);
}

export interface CheckoutListing {
  /** Tracked regular files that are still there. */
  files: string[];
  /** Untracked paths, links and sparse entries: only the disk tells what they are. */
  unverified: string[];
}

/** What git does not ignore below a folder, without submodules and nested checkouts. */
export function listCheckout(directory: string): CheckoutListing | undefined {
  const output = git(directory, [
    'ls-files',
    '-z',
    '-t',
    '--stage',
    '--cached',
    '--deleted',
    '--others',
    '--exclude-standard',
    '--exclude=node_modules',
  ]);
  if (output === undefined) return undefined;
  const files = new Set<string>();
  const unverified = new Set<string>();
  for (const entry of output.split('\0')) {
    if (entry === '' || entry.endsWith('/')) continue;
    if (entry.startsWith('?')) {
      unverified.add(entry.slice(2));
      continue;
    }
    const path = entry.slice(entry.indexOf('\t') + 1);
    if (entry.startsWith('H 100')) files.add(path);
    else if (entry.startsWith('R')) files.delete(path);
    else unverified.add(path);
  }
  return { files: [...files], unverified: [...unverified] };
}

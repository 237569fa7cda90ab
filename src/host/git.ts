import { spawn, spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';

/** Git sets these for its hooks, and they would point every command at the hook's repository. */
export const REPOSITORY_VARIABLES = ['GIT_DIR', 'GIT_WORK_TREE', 'GIT_INDEX_FILE', 'GIT_COMMON_DIR'];

/** A repository's `core.fsmonitor` names a program, and nothing of the project's may run. */
const SAFELY = ['-c', 'core.fsmonitor=false'];
/** A partial clone would fetch what it lacks. */
const OFFLINE = { GIT_NO_LAZY_FETCH: '1', GIT_ALLOW_PROTOCOL: '' };

function optionsIn(cwd: string): { cwd: string; env: NodeJS.ProcessEnv; stdio: ['ignore', 'pipe', 'ignore'] } {
  const env: NodeJS.ProcessEnv = { ...process.env, ...OFFLINE, GIT_OPTIONAL_LOCKS: '0', LC_ALL: 'C' };
  for (const name of REPOSITORY_VARIABLES) delete env[name];
  return { cwd, env, stdio: ['ignore', 'pipe', 'ignore'] };
}

/** What a git command prints, or undefined when it fails or git is not installed. */
export function git(directory: string, args: readonly string[], env?: NodeJS.ProcessEnv): string | undefined {
  const options = optionsIn(directory);
  const result = spawnSync('git', [...SAFELY, ...args], {
    ...options,
    env: { ...options.env, ...env },
    encoding: 'utf8',
    maxBuffer: Infinity,
  });
  return result.status === 0 ? result.stdout : undefined;
}

/** The bytes that a git command prints for this input, also when it fails halfway. */
export function gitBytes(directory: string, args: readonly string[], input: string): Buffer {
  const options = { ...optionsIn(directory), stdio: 'pipe', input, maxBuffer: Infinity } as const;
  return spawnSync('git', [...SAFELY, ...args], options).stdout ?? Buffer.alloc(0);
}

/** As `git`, while the caller does something else. */
export function gitMeanwhile(directory: string, args: readonly string[]): Promise<string | undefined> {
  const output = new Promise<string | undefined>((resolve, reject) => {
    const chunks: Buffer[] = [];
    const child = spawn('git', [...SAFELY, ...args], optionsIn(directory)).on('error', reject);
    child.stdout.on('data', (chunk: Buffer) => chunks.push(chunk));
    child.on('close', (status) => resolve(status === 0 ? Buffer.concat(chunks).toString() : undefined));
  });
  return output.catch(() => undefined);
}

/** The top level of the checkout that holds a folder. It needs no git to be installed. */
export function topLevelOf(directory: string): string | undefined {
  if (existsSync(join(directory, '.git'))) return directory;
  const parent = dirname(directory);
  return parent === directory ? undefined : topLevelOf(parent);
}

/** Lists the files that git neither tracks nor ignores, each ending in a NUL. A nested checkout ends in a slash. */
export const LIST_UNTRACKED = ['ls-files', '-z', '--others', '--exclude-standard', '--exclude=node_modules'];

interface Tracked {
  /** Regular files that are still there. */
  files: string[];
  /** Links, submodules, conflicts and sparse entries: only the disk tells what they are. */
  unverified: string[];
  /** Those that a sparse checkout may lack. */
  sparse: string[];
}

const LIST_STAGED = ['ls-files', '-z', '-t', '--stage', '--cached'];
const LIST_DELETED = ['ls-files', '-z', '--deleted'];

/** The commands that together list a checkout, the slowest first. Apart, none waits for another's output to be read. */
export const LIST_CHECKOUT = [LIST_UNTRACKED, LIST_DELETED, LIST_STAGED];

export function trackedIn(staged: string, deleted: string): Tracked {
  const files: string[] = [];
  const unverified: string[] = [];
  const sparse: string[] = [];
  for (let start = 0, end; (end = staged.indexOf('\0', start)) >= 0; start = end + 1) {
    const path = staged.slice(staged.indexOf('\t', start) + 1, end);
    (staged.startsWith('H 100', start) ? files : unverified).push(path);
    if (staged.startsWith('S ', start)) sparse.push(path);
  }
  if (deleted === '') return { files, unverified, sparse };
  const gone = new Set(deleted.split('\0'));
  return { files: files.filter((path) => !gone.has(path)), unverified, sparse };
}

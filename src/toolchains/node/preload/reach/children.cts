/** Carries the recorder into child processes and worker threads, and keeps it out of the environment that code sees. */
import children = require('node:child_process');
import path = require('node:path');
import url = require('node:url');
import threads = require('node:worker_threads');
import log = require('./log.cjs');
import opened = require('./opened.cjs');
import runtime = require('./runtime.cjs');

export const LINK = 'TESTWORTH_PARENT';
/** Ends the id of a child below a test. Any runner in it is that test's business. */
const BELOW_TEST = '+';
/** Programs that run no JavaScript of the project's, unless through a Node that inherits the recorder. */
const HARMLESS = /^(?:watchman|ps|pgrep|kill|echo|rm|mkdir|chmod|sleep|true|which|uname|getconf|ldd|openssl)$/;
/** So do these, but they may read its source unseen. */
const READERS = /^(?:esbuild|git|hg|sl|find|ls|cat|cp|mv|tar)$/;
const ASKS_GIT = /^(?:--version|rev-parse|describe|config|log|branch|tag|remote|symbolic-ref|rev-list)$/;

type Env = NodeJS.ProcessEnv;

function flagOf({ folder }: log.Settings): string {
  return `--require ${JSON.stringify(path.join(folder, 'preload.cjs'))}`;
}

export function optionsWith(settings: log.Settings, env: Env): string {
  return `${flagOf(settings)} ${env.NODE_OPTIONS ?? ''}`.trim();
}

export function isBelowTest(parent: string | undefined): boolean {
  return parent?.endsWith(BELOW_TEST) ?? false;
}

/** The id that the parent knows this thread by. */
export function takeLink(settings: log.Settings): string | undefined {
  const link = threads.isMainThread ? process.env[LINK] : (threads.getEnvironmentData(LINK) as string | undefined);
  threads.setEnvironmentData(LINK, undefined as never);
  delete process.env[LINK];
  const options = process.env.NODE_OPTIONS?.replace(flagOf(settings), '').trim();
  if (options) process.env.NODE_OPTIONS = options;
  else delete process.env.NODE_OPTIONS;
  return link;
}

/** A shell's line as the commands in it. */
function commandsIn(command: string[]): string[][] {
  const lines = command[1] === '-c' && command[0] !== process.execPath ? command[2]!.split(/[;&|\n`(]+/) : undefined;
  return lines?.filter((line) => line.trim()).map((line) => line.trim().split(/\s+/)) ?? [command];
}

function mayHideReach([program = '', ...args]: string[], folder: string, settings: log.Settings): boolean {
  const name = path.basename(program, '.exe');
  if (program === process.execPath || HARMLESS.test(name) || (name === 'git' && ASKS_GIT.test(args[0] ?? '')))
    return false;
  if (!READERS.test(name)) return true;
  // To `prove`, only what may run the source matters.
  if (settings.origin && name !== 'esbuild') return false;
  const isInProject = (word: string): boolean =>
    (path.resolve(folder, word) + path.sep).startsWith(settings.root + path.sep);
  // A loader compiles with esbuild too, and a runner asks git.
  return ['', ...args].some(isInProject) && opened.isCalledByProject(settings, __filename) === true;
}

export function watch(settings: log.Settings, parent: string | undefined): void {
  carry(settings, (command, folder = '') => {
    const isBelow = runtime.hostsTests() || isBelowTest(parent);
    const id = log.newId() + (isBelow ? BELOW_TEST : '');
    // The other steps of a test script, such as a compiler, are not started by the project's code.
    const isDoubted = command
      ? (isBelow || runtime.keysHit().length > 0) &&
        commandsIn(command).some((one) => mayHideReach(one, folder, settings))
      : isBelow;
    if (isDoubted) log.write({ doubted: id });
    return [id, runtime.adopt(id)];
  });
}

function folderOf(cwd: unknown): string | undefined {
  return cwd instanceof URL ? url.fileURLToPath(cwd) : typeof cwd === 'string' ? cwd : undefined;
}

/** Has each child load the folder's preload. `announce` gives it its link. A thread has no command. */
export function carry(
  settings: log.Settings,
  announce: (command?: string[], folder?: string) => [link: string, release: () => void],
): void {
  const carrying = (env: Env): Env => ({ ...env, NODE_OPTIONS: optionsWith(settings, env) });

  type Spawning = { file: string; args: string[]; cwd?: unknown; envPairs?: string[] };
  const prototype = children.ChildProcess.prototype as children.ChildProcess & { spawn(options: Spawning): unknown };
  const { spawn } = prototype;
  prototype.spawn = function (options): unknown {
    const [id, release] = announce([options.file, ...(options.args ?? []).slice(1)], folderOf(options.cwd));
    const env = Object.fromEntries((options.envPairs ?? []).map((pair) => pair.split(/=(.*)/s, 2))) as Env;
    options.envPairs = Object.entries({ ...carrying(env), [LINK]: id }).map((pair) => pair.join('='));
    this.once('close', release);
    return spawn.call(this, options);
  };

  const own = children as unknown as Record<string, (...args: unknown[]) => unknown>;
  for (const name of ['spawnSync', 'execSync', 'execFileSync']) {
    own[name] = new Proxy(own[name]!, {
      apply(target, self, [program, ...rest]: unknown[]): unknown {
        const args = Array.isArray(rest[0]) ? (rest[0] as string[]) : [];
        const given = rest.find((one) => one && one !== args) ?? {};
        if (typeof given !== 'object') return Reflect.apply(target, self, [program, ...rest]);
        const { env = process.env, shell, cwd } = given as children.SpawnSyncOptions;
        const words = [String(program), ...args.map(String)];
        const command = name === 'execSync' || shell ? ['sh', '-c', words.join(' ')] : words;
        const [id, release] = announce(command, folderOf(cwd));
        const options = { ...given, env: { ...carrying(env ?? process.env), [LINK]: id } };
        try {
          return Reflect.apply(target, self, name === 'execSync' ? [program, options] : [program, args, options]);
        } finally {
          release();
        }
      },
    });
  }

  (threads as { Worker: unknown }).Worker = new Proxy(threads.Worker, {
    construct(target, [file, given = {}]: [unknown, threads.WorkerOptions?], heir): object {
      const [id, release] = announce();
      const { env, execArgv } = given;
      // With neither, it inherits this thread's options, the preload among them.
      const inherits = env === threads.SHARE_ENV || (!env && !execArgv);
      const options = inherits ? given : { ...given, env: carrying((env as Env | undefined) ?? process.env) };
      threads.setEnvironmentData(LINK, id);
      try {
        return (Reflect.construct(target, [file, options], heir) as threads.Worker).once('exit', release);
      } finally {
        threads.setEnvironmentData(LINK, undefined as never);
      }
    },
  });
}

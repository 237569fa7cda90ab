/**
 * Part of testworth. Gets code into the test runners that a script starts, without changing the script: every Node process
 * below it preloads this, and the one that turns out to be a runner hands its arguments to the hooks.
 */
import children = require('node:child_process');
import fs = require('node:fs');
import path = require('node:path');
import threads = require('node:worker_threads');

/** A runner that is about to read its arguments. A hook changes them in place. */
export interface Start {
  runner: string;
  /** The runner's own file. */
  entry: string;
  args: string[];
  /** Node's own flags, and a program to run it all under. A change to either starts the process again. */
  nodeFlags: string[];
  wrapper: string[];
  /** For the hooks' own files. */
  folder: string;
}

/** A module that exports `hook(start, settings)`, and those settings. With `meetsSteps`, its `step(settings)` is called in the script's other processes. */
export type Hook = [module: string, settings: unknown, meetsSteps?: boolean];

/** By the end of the real path of a process's first file. */
const ENTRIES: [runner: string, entry: RegExp, subcommand?: RegExp][] = [
  ['vitest', /\/vitest\/(?:vitest\.mjs|dist\/cli\.m?js)$/, /^(?!(?:bench|init|list)$)/],
  ['jest', /\/jest(?:-cli|-expo)?\/bin\/jest\.js$/],
  [
    'jest',
    /\/(?:react-scripts\/bin\/react-scripts|craco\/(?:dist\/)?bin\/craco|react-app-rewired\/bin\/index)\.js$/,
    /^test$/,
  ],
  ['mocha', /\/mocha\/bin\/_?mocha(?:\.js)?$/],
  ['playwright', /\/(?:playwright|@playwright\/test)\/cli\.js$/, /^test$/],
  ['cypress', /\/cypress\/bin\/cypress$/, /^run$/],
  ['jasmine', /\/jasmine\/bin\/jasmine\.js$/],
  ['ava', /\/ava\/(?:entrypoints\/)?cli\.m?js$/],
  ['tap', /\/(?:tap\/(?:bin|dist\/esm)\/run\.m?js|tape\/bin\/tape)$/],
  ['qunit', /\/qunit\/bin\/qunit\.js$/],
  ['uvu', /\/uvu\/bin\.js$/],
  ['coverage', /\/(?:c8\/bin\/c8|nyc\/bin\/nyc)\.js$/],
];
/** A task runner would replay an earlier run from its cache, or keep a narrowed run for a whole one. */
const UNCACHED = { TURBO_CACHE: 'local:,remote:', NX_SKIP_NX_CACHE: 'true', NX_DAEMON: 'false' };
const IMPORTS_NODE_TEST = /(?:from|require\()\s*['"]node:test['"]/;

function preloadFlag(folder: string): string {
  return `--require ${JSON.stringify(path.join(folder, 'preload.cjs'))}`;
}

/** The two variables that carry the preload, with it or without it. */
function carrying(env: NodeJS.ProcessEnv, folder: string, isOn: boolean): Record<string, string> {
  const bin = path.join(folder, 'bin');
  const key = Object.keys(env).find((name) => name.toUpperCase() === 'PATH') ?? 'PATH';
  const options = (env.NODE_OPTIONS ?? '').replaceAll(preloadFlag(folder), '').trim();
  const folders = (env[key] ?? '').split(path.delimiter).filter((one) => one !== bin);
  return {
    NODE_OPTIONS: isOn ? `${options} ${preloadFlag(folder)}`.trim() : options,
    [key]: [...(isOn ? [bin] : []), ...folders].join(path.delimiter),
  };
}

/** Writes a file into the folder, and returns its path. */
export function writeIn(folder: string, name: string, text: string): string {
  const file = path.join(folder, name);
  fs.mkdirSync(path.dirname(file), { recursive: true });
  // Several runners may start at once.
  fs.writeFileSync(`${file}.${process.pid}`, text, { mode: 0o755 });
  fs.renameSync(`${file}.${process.pid}`, file);
  return file;
}

/** A script that sets NODE_OPTIONS itself drops the preload. A `node` that comes first on the PATH puts it back. */
function nodeShim(folder: string): string {
  const quoted = (text: string): string => `'${text.replaceAll("'", String.raw`'\''`)}'`;
  return `#!/bin/sh
flag=${quoted(preloadFlag(folder))}
case $NODE_OPTIONS in *"$flag"*) ;; *) export NODE_OPTIONS="$NODE_OPTIONS $flag" ;; esac
set -f; IFS=:; next=
for folder in $PATH; do
  if [ "$folder" = ${quoted(path.join(folder, 'bin'))} ]; then next=1
  elif [ -n "$next" ] && [ -f "$folder/node" ] && [ -x "$folder/node" ]; then exec "$folder/node" "$@"; fi
done
exec ${quoted(process.execPath)} "$@"
`;
}

/** Fills an empty folder, and returns the variables to start a command with. */
export function install(folder: string, hooks: Hook[], env: NodeJS.ProcessEnv): Record<string, string> {
  const call = `require(${JSON.stringify(__filename)}).attach(${JSON.stringify(folder)}, ${JSON.stringify(hooks)});\n`;
  writeIn(folder, 'preload.cjs', call);
  if (process.platform !== 'win32') writeIn(folder, 'bin/node', nodeShim(folder));
  return { ...UNCACHED, ...carrying(env, folder, true) };
}

/** Package managers and wrappers build a new environment for what they start. */
function passOn(folder: string): void {
  const prototype = children.ChildProcess.prototype as unknown as { spawn(options: { envPairs?: string[] }): unknown };
  const { spawn } = prototype;
  prototype.spawn = function (options): unknown {
    const env = Object.fromEntries((options.envPairs ?? []).map((pair) => pair.split(/=(.*)/s, 2)));
    options.envPairs = Object.entries({ ...env, ...carrying(env, folder, true) }).map((pair) => pair.join('='));
    return spawn.call(this, options);
  };
}

function recognise(): Pick<Start, 'runner' | 'entry'> | undefined {
  const [, first = '', subcommand = ''] = process.argv;
  if (process.execArgv.includes('--test')) return { runner: 'node:test', entry: '' };
  if (!fs.statSync(first, { throwIfNoEntry: false })?.isFile()) return undefined;
  const entry = fs.realpathSync(first);
  const spelt = entry.replaceAll('\\', '/');
  const [runner] = ENTRIES.find(([, file, command]) => file.test(spelt) && (command?.test(subcommand) ?? true)) ?? [];
  if (runner) return { runner, entry };
  const isTestFile = !spelt.includes('/node_modules/') && IMPORTS_NODE_TEST.test(fs.readFileSync(entry, 'utf8'));
  return isTestFile ? { runner: 'node:test', entry } : undefined;
}

export function attach(folder: string, hooks: Hook[]): void {
  if (!threads.isMainThread) return;
  const found = recognise();
  // The tests, and any runner that they start themselves, see the environment as the script made it.
  if (found && found.runner !== 'coverage') {
    Object.assign(process.env, carrying(process.env, folder, false));
    if (process.env.NODE_OPTIONS === '') delete process.env.NODE_OPTIONS;
  } else passOn(folder);
  if (!found) {
    for (const [module, settings, meetsSteps] of hooks)
      if (meetsSteps) (require(module) as { step(given: unknown): void }).step(settings);
    return;
  }
  const head = process.argv.slice(1, found.entry ? 2 : 1);
  const args = process.argv.slice(1 + head.length);
  const start: Start = { ...found, args, nodeFlags: [...process.execArgv], wrapper: [], folder };
  for (const [module, settings] of hooks)
    (require(module) as { hook(...given: unknown[]): void }).hook(start, settings);
  const isSame = found.entry && start.wrapper.length === 0 && start.nodeFlags.join() === process.execArgv.join();
  if (isSame) return void process.argv.splice(2, Infinity, ...start.args);
  const [program = '', ...words] = [...start.wrapper, process.execPath, ...start.nodeFlags, ...head, ...start.args];
  end(children.spawnSync(program, words, { stdio: 'inherit' }));
}

/** Ends this process as another ended. */
export function end({ status, signal, error }: children.SpawnSyncReturns<unknown>): never {
  if (error) process.stderr.write(`${error.message}\n`);
  if (signal) process.kill(process.pid, signal);
  process.exit(status ?? 1);
}

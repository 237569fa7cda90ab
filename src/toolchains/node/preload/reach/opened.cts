/** Notices source being read as text, as by a test of its style, and files that one test may leave for another. */
import fs = require('node:fs');
import path = require('node:path');
import url = require('node:url');
import instrument = require('./instrument.cjs');
import type { Settings } from './log.cjs';
import runtime = require('./runtime.cjs');

/** These read source to run it or to quote it in a message, or look at files only to remove them. */
const OWN_READERS =
  /^node:(?:assert|internal\/(?:modules|assert|source_map|errors|test_runner|fs\/rimraf))|[\\/]node_modules[\\/](?:mocha|@?vitest|vite(?:-node)?|@jest|jest(?:-[\w-]+)?|(?:@cspotcode[\\/])?source-map-support)[\\/]/;
const FRAMES = 50;
const INSTALLED = /[\\/]node_modules[\\/][^.]/;
const { O_APPEND, O_RDONLY, O_RDWR, O_TRUNC, O_WRONLY } = fs.constants;
const EMPTIED = O_WRONLY | O_TRUNC;
/** How each call opens its first argument, unless it is given flags, and its second. */
const CALLS: Record<string, number[]> = {
  open: [O_RDONLY],
  readFile: [O_RDONLY],
  createReadStream: [O_RDONLY],
  writeFile: [EMPTIED],
  createWriteStream: [EMPTIED],
  appendFile: [O_WRONLY | O_APPEND],
  ...Object.fromEntries(['copyFile', 'cp', 'rename', 'link'].map((name) => [name, [O_RDONLY, EMPTIED]])),
};

/** These learn only that a file is there, or what a folder holds. */
const LOOKS = { exists: 'isFile', stat: 'isFile', lstat: 'isFile', access: 'isFile', readdir: 'isDirectory' } as const;

// Taken now: tests may replace them.
const { existsSync, statSync } = fs;
const { cwd } = process;
const { isAbsolute, join } = path;

/** Tells the listener of each call, where the owner has such a function. */
export function before(owner: object, name: string, listener: (args: unknown[], self: unknown) => void): void {
  const own = owner as Record<string, (...args: unknown[]) => unknown>;
  own[name] &&= new Proxy(own[name], {
    apply(target, self, args): unknown {
      try {
        listener(args, self);
      } catch {
        // The call itself says what is wrong with its arguments.
      }
      return Reflect.apply(target, self, args);
    },
  });
}

function callers(): string[] {
  const { prepareStackTrace, stackTraceLimit } = Error;
  const holder: { stack?: string[] } = {};
  Error.stackTraceLimit = FRAMES;
  Error.prepareStackTrace = (_, frames): string[] => frames.map((frame) => frame.getFileName() ?? '');
  Error.captureStackTrace(holder);
  const { stack = [] } = holder;
  Object.assign(Error, { prepareStackTrace, stackTraceLimit });
  return stack;
}

/** False where a loader or the runner is the nearer caller, and undefined where neither they nor the project call. */
export function isCalledByProject(settings: Settings, watcher = __filename): boolean | undefined {
  const isLoader = (frame: string): boolean => OWN_READERS.test(frame) || frame.startsWith(path.dirname(__dirname));
  const first = callers().find(
    (frame) => frame !== __filename && frame !== watcher && (isLoader(frame) || instrument.ownFile(settings, frame)),
  );
  return first === undefined ? undefined : !isLoader(first);
}

/** As a number, from a call's arguments after the path. */
function flagsIn(call: string, [second, third]: unknown[]): number | undefined {
  const options = (call.endsWith('File') && call !== 'readFile' ? third : second) as
    | Record<string, unknown>
    | undefined;
  const flags = call === 'open' ? second : (options?.flag ?? options?.flags);
  if (typeof flags !== 'string') return typeof flags === 'number' ? flags : undefined;
  return (
    (flags.includes('+') ? O_RDWR : flags.includes('r') ? O_RDONLY : O_WRONLY) | (flags.includes('w') ? O_TRUNC : 0)
  );
}

/** `isBelowTest` holds in a process that a test started. */
export function watch(settings: Settings, isBelowTest: boolean): void {
  // A library may read in a callback, with no frame of the project's below it.
  const isForProject = (): boolean => isCalledByProject(settings) ?? (isBelowTest || runtime.isInTest());
  const started = statSync(join(settings.folder, 'preload.cjs')).ctimeMs;
  const fileOf = (given: unknown): string | undefined => {
    const name = (given as URL | undefined)?.protocol === 'file:' ? url.fileURLToPath(String(given)) : given;
    if (typeof name !== 'string') return undefined;
    const file = isAbsolute(name) ? join(name) : join(cwd(), name);
    return file.startsWith(settings.root) && INSTALLED.test(file.slice(settings.root.length)) ? undefined : file;
  };
  const note = (file: string | undefined, flags: number): void => {
    // A stack trace is slow, so it comes last.
    if (!file || runtime.openings.has(`${flags} ${file}`) || !isForProject()) return;
    runtime.openings.add(`${flags} ${file}`);
    const isNew = (flags & O_TRUNC) > 0 || !existsSync(file);
    if (flags & (O_WRONLY | O_RDWR)) {
      runtime.use(file, 'written');
      if (isNew) runtime.made.add(file);
    }
    if (flags & O_WRONLY) return;
    if (instrument.ownFile(settings, file)) runtime.use(file, 'reads');
    if (!isNew && !runtime.made.has(file)) runtime.use(file, 'found');
  };
  const look = (file: string | undefined, kind: 'isFile' | 'isDirectory'): void => {
    if (!file || runtime.made.has(file) || runtime.openings.has(`${kind} ${file}`)) return;
    const state = statSync(file, { throwIfNoEntry: false });
    if (!state?.[kind]() || state.ctimeMs < started || !isForProject()) return;
    runtime.openings.add(`${kind} ${file}`);
    runtime.use(file, 'found');
  };
  const patch = (call: string, listener: (args: unknown[]) => void): void => {
    for (const [owner, name] of [
      [fs, call],
      [fs, `${call}Sync`],
      [fs.promises, call],
    ] as const)
      before(owner, name, listener);
  };
  for (const [call, [first, second]] of Object.entries(CALLS))
    patch(call, ([one, ...rest]) => {
      note(fileOf(one), flagsIn(call, rest) ?? first!);
      if (second) note(fileOf(rest[0]), second);
    });
  for (const [call, kind] of Object.entries(LOOKS)) patch(call, ([one]) => look(fileOf(one), kind));
}

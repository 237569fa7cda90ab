/** Notices source being read as text, as by a test of its style, and files that one test may leave for another. */
import fs = require('node:fs');
import path = require('node:path');
import url = require('node:url');
import instrument = require('./instrument.cjs');
import type { Settings } from './log.cjs';
import runtime = require('./runtime.cjs');

/** These read source to run it, or to quote it in a message. */
const OWN_READERS =
  /^node:(?:assert|internal\/(?:modules|assert|source_map|errors|test_runner))|[\\/]node_modules[\\/](?:mocha|@?vitest|vite(?:-node)?|@jest|jest(?:-[\w-]+)?|(?:@cspotcode[\\/])?source-map-support)[\\/]/;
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

// Taken now: tests may replace them.
const { existsSync } = fs;
const { cwd } = process;
const { isAbsolute, join } = path;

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
  const note = (given: unknown, flags: number): void => {
    const name = (given as URL | undefined)?.protocol === 'file:' ? url.fileURLToPath(String(given)) : given;
    if (typeof name !== 'string') return;
    const file = isAbsolute(name) ? join(name) : join(cwd(), name);
    const isInstalled = file.startsWith(settings.root) && INSTALLED.test(file.slice(settings.root.length));
    // A stack trace is slow, so it comes last.
    if (isInstalled || runtime.openings.has(`${flags} ${file}`) || !isForProject()) return;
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
  const patch = (owner: object, name: string, call: string): void => {
    const own = owner as Record<string, (...args: unknown[]) => unknown>;
    const [first, second] = CALLS[call]!;
    own[name] &&= new Proxy(own[name], {
      apply(target, self, args): unknown {
        try {
          note(args[0], flagsIn(call, args.slice(1)) ?? first!);
          if (second) note(args[1], second);
        } catch {
          // The call itself says what is wrong with the path.
        }
        return Reflect.apply(target, self, args);
      },
    });
  };
  for (const call of Object.keys(CALLS)) {
    patch(fs, call, call);
    patch(fs, `${call}Sync`, call);
    patch(fs.promises, call, call);
  }
}

/** Notices the project's source being read as text, as by a test of its style or its layers. */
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

/** `isBelowTest` holds in a process that a test started. */
export function watch(settings: Settings, isBelowTest: boolean): void {
  const note = (given: unknown): void => {
    const name = (given as URL | undefined)?.protocol === 'file:' ? url.fileURLToPath(String(given)) : given;
    const file = typeof name === 'string' && instrument.ownFile(settings, path.resolve(name));
    if (!file) return;
    const frames = callers().filter((frame) => frame !== __filename);
    const isLoader = (frame: string): boolean => OWN_READERS.test(frame) || frame.startsWith(path.dirname(__dirname));
    const first = frames.find((frame) => isLoader(frame) || instrument.ownFile(settings, frame));
    // A library may read in a callback, with no frame of the project's below it.
    if (first === undefined ? isBelowTest || runtime.isInTest() : !isLoader(first)) runtime.read(file);
  };
  const patch = (owner: object, names: string[]): void => {
    const own = owner as Record<string, (...args: unknown[]) => unknown>;
    for (const name of names)
      own[name] = new Proxy(own[name]!, {
        apply(target, self, args): unknown {
          try {
            note(args[0]);
          } catch {
            // The call itself says what is wrong with the path.
          }
          return Reflect.apply(target, self, args);
        },
      });
  };
  patch(fs, ['readFileSync', 'readFile', 'openSync', 'open', 'createReadStream', 'copyFileSync', 'copyFile']);
  patch(fs.promises, ['readFile', 'open', 'copyFile']);
}

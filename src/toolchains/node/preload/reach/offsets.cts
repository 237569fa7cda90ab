/** V8's coverage counts offsets in the code that ran. This takes the probes out of them, so that the project's own coverage holds. */
import fs = require('node:fs');
import inspector = require('node:inspector');
import path = require('node:path');
import threads = require('node:worker_threads');
import instrument = require('./instrument.cjs');
import type { Settings } from './log.cjs';
import type { Insertion } from './probes.cjs';
import runtime = require('./runtime.cjs');

interface Coverage {
  result?: inspector.Profiler.ScriptCoverage[];
  'source-map-cache'?: Record<string, unknown>;
}

const wrappers = new Map<string, number>();

export function noteWrapper(file: string, length: number): void {
  wrappers.set(file, length);
}

function unshifted(offset: number, insertions: Insertion[], wrapper: number): number {
  let rest = offset;
  for (const [at, text] of insertions) {
    if (rest <= at + wrapper) break;
    rest = Math.max(rest - text.length, at + wrapper);
  }
  return rest;
}

function mend(settings: Settings, coverage: Coverage): Coverage {
  const scripts = runtime.keysHit().map((key) => instrument.scriptOf(settings, key));
  const byFile = new Map(scripts.map(({ file, insertions }) => [file, insertions]));
  for (const { url, functions } of coverage.result ?? []) {
    const file = instrument.ownFile(settings, url) ?? '';
    const insertions = byFile.get(file);
    // With a source map, Node also reports the lengths of the lines as they ran.
    if (!insertions || coverage['source-map-cache']?.[url]) continue;
    for (const range of functions.flatMap(({ ranges }) => ranges))
      for (const side of ['startOffset', 'endOffset'] as const)
        range[side] = unshifted(range[side], insertions, wrappers.get(file) ?? 0);
  }
  return coverage;
}

/** Node writes its file after the last line of JavaScript, so the counts are taken a moment before. */
function mendFiles(settings: Settings, folder: string): void {
  if (runtime.keysHit().length === 0) return;
  (require('node:v8') as typeof import('node:v8')).takeCoverage();
  if (!fs.existsSync(folder)) return;
  const own = new RegExp(String.raw`^coverage-${process.pid}-\d+-${threads.threadId}\.json$`);
  for (const name of fs.readdirSync(folder).filter((one) => own.test(one))) {
    const file = path.join(folder, name);
    const mended = mend(settings, JSON.parse(fs.readFileSync(file, 'utf8')) as Coverage);
    // Node's last file would take this name within the same millisecond.
    fs.writeFileSync(file.replace(/\.json$/, '0.json'), JSON.stringify(mended));
    fs.rmSync(file);
  }
}

export function keepCoverage(settings: Settings): void {
  const prototype = inspector.Session.prototype as unknown as { post(method: string, ...rest: unknown[]): void };
  const { post } = prototype;
  prototype.post = function (method, ...rest): void {
    const done = rest.at(-1);
    if (method === 'Profiler.takePreciseCoverage' && typeof done === 'function')
      rest[rest.length - 1] = (error: unknown, coverage?: Coverage) =>
        done(error, coverage && mend(settings, coverage));
    post.call(this, method, ...rest);
  };
  const folder = process.env.NODE_V8_COVERAGE && path.resolve(process.env.NODE_V8_COVERAGE);
  if (!folder) return;
  process.on('exit', () => mendFiles(settings, folder));
  // Node also writes the file when a process signals itself.
  const { kill } = process;
  process.kill = (pid, signal): true => {
    if (pid === process.pid && signal !== 0) mendFiles(settings, folder);
    return kill.call(process, pid, signal);
  };
}

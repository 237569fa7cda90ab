/** Instruments a project's file as it is about to run, after the project's own compilers and their caches. */
import crypto = require('node:crypto');
import fs = require('node:fs');
import path = require('node:path');
import url = require('node:url');
import switches = require('../prove/sites.cjs');
import type { Script, Settings } from './log.cjs';
import probes = require('./probes.cjs');
import regions = require('./regions.cjs');
import sites = require('./sites.cjs');

const { appendFileSync, existsSync, readFileSync, renameSync, writeFileSync } = fs;
const { parse, stringify } = JSON;
const { random } = Math;
const NOT_OWN = /(?:^|[\\/])(?:node_modules|\.yarn|\.pnp\.[\w.]+)(?:[\\/]|$)/;
const scripts = new Map<string, Script>();

/** The path of a script's name or URL, if that is the project's own code. */
export function ownFile({ root, folder, origin }: Settings, name: unknown): string | undefined {
  if (typeof name !== 'string') return undefined;
  const file = path.normalize(
    name.startsWith('file:///') ? url.fileURLToPath(name) : name.replace(/^mock:|\?[^/]*$/g, ''),
  );
  const isIn = (place: string): boolean => file.startsWith(path.join(place, path.sep));
  const home = origin && !isIn(root) ? origin : root;
  if (!isIn(home) || !/\.(?:[cm]?[jt]s|[jt]sx)$|[\\/][^.\\/]+$/.test(file)) return undefined;
  const isOurs = isIn(path.dirname(folder)) || isIn(path.dirname(__dirname));
  return isOurs || NOT_OWN.test(file.slice(home.length)) ? undefined : file;
}

function describe(compiled: regions.Compiled, key: string): Script {
  const { file, code } = compiled;
  try {
    const text = readFileSync(file, 'utf8');
    const originals = sites.sitesOf(file, text);
    const own = code === text ? originals : sites.sitesOf(file, code);
    const marks = code === text ? own.map((_, index) => [index]) : regions.marksOf(compiled, own, text, originals);
    const insertions = probes.probesFor(key, own, (index) => marks[index]!.length > 0);
    return { file, regions: regions.regionsOf(originals, text), marks, insertions };
  } catch {
    return { file, marks: [], insertions: [] };
  }
}

/** Throws where no thread has instrumented it. */
export function scriptOf({ folder }: Settings, key: string): Script {
  if (!scripts.has(key)) scripts.set(key, parse(readFileSync(path.join(folder, `${key}.json`), 'utf8')) as Script);
  return scripts.get(key)!;
}

/** Lists the files that ran in a switched copy, each with whether it had switches. */
function noteLoaded({ folder }: Settings, file: string, code: string): void {
  try {
    appendFileSync(path.join(folder, 'loaded'), `${stringify([file, code.includes(switches.SWITCH)])}\n`);
  } catch {
    // A test has mocked the file system, or the run is over.
  }
}

export function instrument(settings: Settings, file: string, code: string, sourceMap?: string): string {
  if (settings.origin) {
    noteLoaded(settings, file, code);
    return code;
  }
  if (code.includes(`${probes.PROBE}("`)) return code;
  const key = crypto.createHash('sha256').update(`${file}\0${code}`).digest('hex').slice(0, 12);
  const table = path.join(settings.folder, `${key}.json`);
  try {
    if (!scripts.has(key) && !existsSync(table)) {
      const [script, draft] = [describe({ file, code, sourceMap }, key), `${table}.${random()}`];
      writeFileSync(draft, stringify(script));
      renameSync(draft, table);
      scripts.set(key, script);
    }
    return probes.inserted(code, scriptOf(settings, key).insertions);
  } catch {
    // A test has mocked the file system, or the run is over.
    return code;
  }
}

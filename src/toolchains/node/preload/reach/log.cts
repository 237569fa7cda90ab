/** What the processes of a run leave in the recorder's folder: a log for each thread, and a table for each script. */
import fs = require('node:fs');
import path = require('node:path');
import type * as reach from '../../../../model/reach.js';
import type { Region, Trace } from '../../../../model/reach.js';
import type { Insertion } from './probes.cjs';

export interface Settings {
  /** The real path of the repository. */
  root: string;
  folder: string;
  /** Set where the root is a copy of this folder, with switches that report by themselves. No probes go in. */
  origin?: string;
}

/** One compiled form of a file. Without `regions`, it ran unwatched. */
export interface Script {
  file: string;
  regions?: Region[];
  /** For each site, the regions that it stands for. */
  marks: number[][];
  insertions: Insertion[];
}

/** What was done with a file, by the name that a trace has for it. */
export const USES = { reads: -1, written: -2, found: -3 } as const;

/** The model's, which CommonJS cannot import. */
export const DATABASE: typeof reach.DATABASE = 'a database';
export const SERVER: typeof reach.SERVER = 'a server';

export type Test = NonNullable<Trace['test']>;

/** What ran while one set of tests was running. */
export interface Span {
  /** Counts the module registries of the thread. Missing for what outlasts them all. */
  scope?: number;
  tests: Test[];
  /** Later tests depend on it too. */
  isShared: boolean;
  /** Below 0, the key is a file, and the site is one of `USES`. */
  hits: [key: string, site: number][];
  /** The processes and threads that were alive. */
  children: string[];
}

export type Line =
  | { parent: string | undefined }
  /** A test file that uses the scope. Null stands for the whole suite. */
  | { scope: number; testFile: string | null }
  /** A child that may run the project's code unwatched, unless it writes a log. */
  | { doubted: string }
  /** A switched function, and a type that it returned. */
  | { returned: [site: string, type: string] }
  | Span;

// Taken now: tests may replace them.
const { openSync, writeSync } = fs;
const { stringify } = JSON;
const { random } = Math;
let descriptor: number | undefined;
let unwritten = '';

export function newId(): string {
  return `${process.pid}-${random().toString(36).slice(2)}`;
}

export function open({ folder }: Settings, parent: string | undefined): void {
  descriptor = openSync(path.join(folder, `${newId()}.log`), 'a');
  write({ parent });
}

/** At once, since runners kill their workers. */
export function write(line: Line): void {
  unwritten += `${stringify(line)}\n`;
  try {
    writeSync(descriptor!, unwritten);
    unwritten = '';
  } catch {
    // A test has mocked the file system. This goes out with the next line.
  }
}

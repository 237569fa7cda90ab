/** Turns the recorder's logs into traces. */
import { join, relative } from 'node:path';
import { exists } from '../../host/exists.js';
import { namesIn } from '../../host/files.js';
import { readJson, readLines } from '../../host/stream.js';
import type { Recording, Region, Trace } from '../../model/reach.js';
import type { TestResult } from '../../model/results.js';
import { withEmbeddedDatabase } from './embedded.js';
import { entryOf } from './journal.js';
import { type Line, type Script, type Settings, type Span, type Test, USES } from './preload/reach/log.cjs';

interface Thread {
  parent?: string;
  spans: Span[];
  returned: [site: string, type: string][];
  /** By scope. */
  testFiles: Map<number | undefined, Set<string | null>>;
}

/** A trace in the making. */
interface Reach extends Pick<Trace, 'test' | 'testFiles'> {
  spans: Span[];
}

function readThread(path: string, doubted: Set<string>): Thread {
  const thread: Thread = { spans: [], returned: [], testFiles: new Map() };
  readLines(path, (text) => {
    const line = entryOf<Line>(text);
    if (!line) return;
    if ('hits' in line) thread.spans.push(line);
    else if ('returned' in line) thread.returned.push(line.returned);
    else if ('doubted' in line) doubted.add(line.doubted);
    else if ('testFile' in line)
      thread.testFiles.set(line.scope, (thread.testFiles.get(line.scope) ?? new Set()).add(line.testFile));
    else thread.parent = line.parent;
  });
  return thread;
}

/** A file is known only if every form of it that ran was watched, and all came from one text. */
function regionsOf(scripts: Iterable<Script>): Map<string, Region[]> {
  const regions = new Map<string, Region[] | undefined>();
  for (const { file, regions: own } of scripts) {
    const agrees = !regions.has(file) || JSON.stringify(regions.get(file)) === JSON.stringify(own);
    regions.set(file, agrees ? own : undefined);
  }
  return new Map([...regions].flatMap(([file, own]) => (own && exists(file) ? [[file, own]] : [])));
}

function reachesOf(threads: Thread[]): Reach[] {
  const reaches = new Map<string, Reach>();
  const add = (owner: Omit<Reach, 'spans'>, span: Span): void => {
    const key = JSON.stringify(owner);
    if (!reaches.has(key)) reaches.set(key, { ...owner, spans: [] });
    reaches.get(key)!.spans.push(span);
  };
  for (const { spans, testFiles } of threads) {
    for (const span of spans) {
      for (const test of span.tests) add({ test }, span);
      const files = [...(testFiles.get(span.scope) ?? [null])];
      if (span.isShared) add(files.includes(null) ? {} : { testFiles: files as string[] }, span);
    }
  }
  return [...reaches.values()];
}

export function idOf({ file, suite, name }: Test): string {
  return JSON.stringify([file, suite, name]);
}

/** What the threads of a run have logged. */
export interface Logs {
  /** Each with the spans of the children that worked for it. */
  reaches: (Reach & Pick<Trace, 'isIncomplete'>)[];
  returned: Thread['returned'];
}

/** Undefined where no runner was followed. */
export function readLogs(folder: string): Logs | undefined {
  const doubted = new Set<string>();
  const threads = (namesIn(folder) ?? [])
    .filter((name) => name.endsWith('.log'))
    .map((name) => readThread(join(folder, name), doubted));
  if (!threads.some(({ testFiles }) => testFiles.size > 0)) return undefined;
  // A thread that runs tests speaks for itself. Any other works for whoever was running in its parent.
  const isHelper = ({ parent, testFiles }: Thread): boolean => parent !== undefined && testFiles.size === 0;
  const helpers = new Map<string | undefined, Thread[]>();
  for (const thread of threads) {
    if (thread.parent) doubted.delete(thread.parent);
    if (isHelper(thread)) helpers.set(thread.parent, [...(helpers.get(thread.parent) ?? []), thread]);
  }
  const reaches = reachesOf(threads.filter((thread) => !isHelper(thread))).map(({ spans, ...owner }) => {
    const children = new Set(spans.flatMap((span) => span.children));
    const all = [...spans];
    for (const child of children) {
      for (const span of (helpers.get(child) ?? []).flatMap((helper) => helper.spans)) {
        all.push(span);
        for (const id of span.children) children.add(id);
      }
    }
    return { ...owner, spans: all, isIncomplete: [...children].some((id) => doubted.has(id)) || undefined };
  });
  return { reaches, returned: threads.flatMap(({ returned }) => returned) };
}

/** `root` is the repository as the launch spells it, which may be through a link. */
export function readRecording(settings: Settings, root: string, results: TestResult[]): Recording | undefined {
  const reaches = readLogs(settings.folder)?.reaches;
  if (!reaches) return undefined;
  const scripts = new Map<string, Script>();
  for (const name of namesIn(settings.folder)!.filter((one) => one.endsWith('.json'))) {
    const script = readJson(join(settings.folder, name)) as Script;
    scripts.set(name.replace('.json', ''), { ...script, file: join(root, relative(settings.root, script.file)) });
  }
  const regions = regionsOf(scripts.values());
  const traceOf = ({ spans, ...owner }: Logs['reaches'][number]): Trace => {
    const hits = new Map<string, Set<number>>();
    const all = spans.flatMap((span) => span.hits);
    const filesOf = (use: number): string[] => [...new Set(all.flatMap(([key, site]) => (site === use ? key : [])))];
    for (const [key, site] of all) {
      const { file = '', marks = [] } = scripts.get(key) ?? {};
      if (!regions.has(file)) continue;
      if (!hits.has(file)) hits.set(file, new Set());
      for (const region of marks[site] ?? []) hits.get(file)!.add(region);
    }
    return {
      ...owner,
      hits: new Map([...hits].map(([file, own]) => [file, [...own].toSorted((one, other) => one - other)])),
      reads: filesOf(USES.reads).map((file) => join(root, relative(settings.root, file))),
      written: filesOf(USES.written),
      found: filesOf(USES.found),
    };
  };
  // Runners also announce the tests that they skip, whose reach is unknown and not empty.
  const ran = new Set(results.filter(({ status }) => status !== 'skipped').map(idOf));
  const traces = reaches.filter(({ test }) => !test || ran.has(idOf(test))).map(traceOf);
  return { regions, traces: withEmbeddedDatabase(traces, [...regions.keys()]) };
}

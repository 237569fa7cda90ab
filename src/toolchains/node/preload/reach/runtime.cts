/** Takes the probes' hits, and logs them with the tests that are running. */
import log = require('./log.cjs');
import probes = require('./probes.cjs');

const running = new Map<unknown, log.Test>();
const children = new Set<string>();
/** By script and site, the last span that hit it. */
const seen = new Map<string, number[]>();
const seenOutside = new Set<string>();
/** The files that the running test has made or emptied, so that they hold nothing of another's. */
export const made = new Set<string>();
/** How each file has been opened in this span. */
export const openings = new Set<string>();
let hits: log.Span['hits'] = [];
let span = 1;
let scope = 0;
let testFile: string | null | undefined;
let lastKey = '';
let lastSeen: number[] = [];
let loading = 0;
let settingUp = 0;
let sharesAll = false;
let poll: (() => void) | undefined;

function writeSpan(): void {
  const tests = [...running.values()];
  if (hits.length + tests.length + children.size === 0) return;
  const isShared = tests.length === 0 || loading + settingUp > 0 || sharesAll;
  log.write({ scope, tests, isShared, hits, children: [...children] });
  hits = [];
}

/** Comes before each change of who a hit belongs to. */
export function endSpan(): void {
  poll?.();
  writeSpan();
  openings.clear();
  span++;
}

export function beforeSpanEnds(listener: () => void): void {
  poll = listener;
}

/** A module loads once, for the test that is running and for all that follow. */
function countLoading(step: 1 | -1): void {
  const next = Math.max(loading + step, 0);
  if (running.size > 0 && loading * next === 0) endSpan();
  loading = next;
}

export function hit(key: string, site: number): void {
  if (key !== lastKey) {
    if (!seen.has(key)) seen.set(key, []);
    lastSeen = seen.get(key)!;
    lastKey = key;
  }
  if (site <= 0) countLoading(site === probes.LOADED ? -1 : 1);
  if (site < 0 || lastSeen[site] === span) return;
  lastSeen[site] = span;
  hits.push([key, site]);
  // With no test to end, nothing else is sure to come before the process is killed.
  if (running.size === 0) writeSpan();
}

export function use(file: string, how: keyof typeof log.USES): void {
  hits.push([file, log.USES[how]]);
  if (running.size === 0) writeSpan();
}

export function isInTest(): boolean {
  return running.size > 0;
}

/** For code that outlasts every scope, such as a Jest environment. */
export function hitOutside(key: string, site: number): void {
  if (site < 0 || seenOutside.has(`${key} ${site}`)) return;
  seenOutside.add(`${key} ${site}`);
  log.write({ tests: [], isShared: true, hits: [[key, site]], children: [] });
}

export function keysHit(): string[] {
  return [...seen.keys()];
}

export function hostsTests(): boolean {
  return testFile !== undefined;
}

/** Says who depends on what the scope shares. Null is the whole suite. */
export function serve(file: string | null): void {
  if (file !== testFile) log.write({ scope, testFile: file });
  testFile = file;
}

/** The thread goes on with a module registry that is empty. */
export function newScope(): void {
  endSpan();
  running.clear();
  made.clear();
  scope++;
  sharesAll = false;
  if (testFile) testFile = '';
}

/** For a scope in which one test may run code on behalf of another. */
export function shareAll(): void {
  sharesAll = true;
}

export function countSetUp(step: 1 | -1): void {
  endSpan();
  settingUp += step;
}

export function begin(handle: unknown, test: log.Test): void {
  endSpan();
  // A module that threw never said that it had loaded.
  if (running.size === 0) loading = 0;
  running.set(handle, test);
  made.clear();
}

export function end<Handle>(hasEnded: (handle: Handle) => boolean = () => true): void {
  const ended = [...running.keys()].filter((handle) => hasEnded(handle as Handle));
  if (ended.length === 0) return;
  endSpan();
  made.clear();
  for (const handle of ended) running.delete(handle);
}

/** From now on, code may run unwatched in this thread. */
export function doubt(): void {
  const id = log.newId();
  log.write({ doubted: id });
  adopt(id);
}

/** What a child runs belongs to everything that runs while it lives. Returns the call for its end. */
export function adopt(id: string): () => void {
  children.add(id);
  writeSpan();
  return () => {
    writeSpan();
    children.delete(id);
  };
}

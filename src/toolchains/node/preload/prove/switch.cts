/** Turns breaks on and off in this thread, and in the processes and threads that it starts meanwhile. */
import fs = require('node:fs');
import modules = require('node:module');
import path = require('node:path');
import children = require('../reach/children.cjs');
import log = require('../reach/log.cjs');
import realms = require('./realms.cjs');
import sites = require('./sites.cjs');

export interface Outcome {
  hit: string[];
  isRunaway: boolean;
}

/** The link of a child for which no break is on. Any other names a file with the breaks. */
const OFF = 'off';
const RUNAWAY = 'runaway';
const ENDLESS = 'testworth ended a loop that a break had made endless';
/** So often may a child's code catch the error that ends its loop. */
const PATIENCE = 1000;
const STEPS_PER_CLOCK = 4096;
// Taken now: tests may replace them.
const { closeSync, openSync, readFileSync, unlinkSync, writeSync } = fs;
const { parse, stringify } = JSON;
const { kill, pid } = process;
const now = performance.now.bind(performance);

let folder: string | undefined;
/** By site, the break that is on, and how often its code has run. */
let on = new Map<string, { id: string; count: number }>();
let limit = Infinity;
/** How many more switches the running test may pass. A break can make a loop endless that it is not in. */
let steps = Infinity;
/** By `now`. A loop that grows slower takes long to use up its steps. */
let deadline = Infinity;
let sinceClock = 0;
let link: string | undefined;
/** The breaks are those of a parent, which reads the hits from the link's file. */
let isInherited = false;

function append(file: string, value: unknown): void {
  const descriptor = openSync(file, 'a');
  writeSync(descriptor, `${stringify(value)}\n`);
  closeSync(descriptor);
}

function linesOf(file: string): unknown[] {
  return readFileSync(file, 'utf8')
    .split('\n')
    .slice(0, -1)
    .map((line) => parse(line) as unknown);
}

function isOn(site: string): boolean {
  if (++sinceClock % STEPS_PER_CLOCK === 0 && now() > deadline) steps = 0;
  if (--steps < 0) throw new Error(ENDLESS);
  const own = on.get(site);
  if (!own) return false;
  const count = own.count++;
  if (count === 0 && isInherited) report(own.id);
  if (count < limit) return true;
  if (isInherited && count === limit) report(RUNAWAY);
  if (isInherited && count > limit + PATIENCE) kill(pid, 'SIGKILL');
  throw new Error(ENDLESS);
}

export function allow(count: number, milliseconds = Infinity): void {
  [steps, deadline, sinceClock] = [count, now() + milliseconds, 0];
}

function report(word: string): void {
  try {
    append(link!, word);
  } catch {
    // A test has mocked the file system, or the trial is over.
  }
}

/** Returns the link for a process that is to have the breaks on from its start. */
export function writeLink(place: string, breaks: readonly string[], hitLimit: number): string {
  const file = path.join(place, `${log.newId()}.trial`);
  append(file, [breaks, Math.min(hitLimit, Number.MAX_SAFE_INTEGER)]);
  return file;
}

/** What the processes with this link have reported. */
export function readLink(file: string): Outcome {
  const words = new Set(linesOf(file).slice(1) as string[]);
  const isRunaway = words.delete(RUNAWAY);
  return { hit: [...words], isRunaway };
}

/** A break whose code runs more than `hitLimit` times throws from then on. */
export function turnOn(breaks: readonly string[], hitLimit: number): void {
  on = new Map(breaks.map((id) => [sites.siteOf(id), { id, count: 0 }]));
  limit = Math.ceil(hitLimit);
  allow(Infinity);
  link = undefined;
  isInherited = false;
}

export function turnOff(): Outcome {
  const below = link && !isInherited ? readLink(link) : { hit: [], isRunaway: false };
  if (link && !isInherited) unlinkSync(link);
  const own = [...on.values()].filter(({ count }) => count > 0);
  const isRunaway = below.isRunaway || own.some(({ count }) => count > limit);
  turnOn([], Infinity);
  return { hit: [...new Set([...own.map(({ id }) => id), ...below.hit])], isRunaway };
}

function inherit(given: string): void {
  try {
    turnOn(...(linesOf(given)[0] as [string[], number]));
    link = given;
    isInherited = true;
  } catch {
    // The trial is over.
  }
}

/** For the preload of each thread. Code that a runner loads as its own copy finds the controls on the switch itself. */
export function start(settings: log.Settings): void {
  if (folder) return;
  ({ folder } = settings);
  const given = children.takeLink(settings);
  if (given && given !== OFF) inherit(given);
  const saw = <Value,>(_id: string, value: Value): Value => value;
  const standInAt = (site: string): number => sites.standInOf(on.get(site)?.id ?? site);
  const own = { isOn, standInAt, saw, loads(): void {}, turnOn, turnOff };
  realms.supply(own);
  children.carry(settings, () => {
    const ids = Array.from(on.values(), ({ id }) => id);
    if (ids.length > 0) link ??= writeLink(settings.folder, ids, limit);
    return [link ?? OFF, (): void => {}];
  });
  modules.syncBuiltinESMExports();
}

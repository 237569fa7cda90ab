/** Switched code is compiled once: the survey notes which steps of the test script build it, and later runs skip them. */
import crypto = require('node:crypto');
import fs = require('node:fs');
import path = require('node:path');
import inject = require('../inject.cjs');
import sites = require('./sites.cjs');

export interface Builds {
  root: string;
  /** For the notes. */
  builds: string;
  /** It grows while a runner works. */
  journal: string;
}

/** A package manager's or a task runner's, whose other scripts may do more than build. */
const RUNS_SCRIPTS = /[\\/](?:npm|npx|pnpm|yarn|corepack|turbo|nx|lerna|run-[sp]|npm-run-all|concurrently)[^\\/]*$/;

function noteOf({ builds }: Builds): string | undefined {
  const [, entry = '', ...args] = process.argv;
  const isBuild = !RUNS_SCRIPTS.test(entry) || args.some((word) => /^(?:build|compile|bundle)\b/.test(word));
  if (!isBuild || process.send) return undefined;
  const step = JSON.stringify([process.cwd(), entry, args]);
  return path.join(builds, crypto.createHash('sha256').update(step).digest('hex').slice(0, 16));
}

function writtenSince(folder: string, time: number): string[] {
  return fs.readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
    const file = path.join(folder, entry.name);
    if (entry.isDirectory()) return /^(?:node_modules|\.git)$/.test(entry.name) ? [] : writtenSince(file, time);
    return entry.isFile() && (fs.statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? 0) > time ? [file] : [];
  });
}

export function watch(settings: Builds): void {
  const note = noteOf(settings);
  const reported = (): number | undefined => fs.statSync(settings.journal, { throwIfNoEntry: false })?.size;
  const [time, before] = [Date.now(), reported()];
  if (!note) return;
  process.on('exit', () => {
    if (process.exitCode || reported() !== before) return;
    const files = writtenSince(settings.root, time);
    if (files.some((file) => /\.[cm]?js$/.test(file) && fs.readFileSync(file, 'utf8').includes(sites.SWITCH)))
      inject.writeIn(settings.builds, path.basename(note), JSON.stringify(files));
  });
}

/** Unless a step before it has removed what it made. */
export function skip(settings: Builds): void {
  const note = noteOf(settings);
  if (!note || !fs.existsSync(note)) return;
  if ((JSON.parse(fs.readFileSync(note, 'utf8')) as string[]).every((file) => fs.existsSync(file))) process.exit(0);
}

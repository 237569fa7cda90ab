/** Files in the user's cache folder. Nothing here fails: a cache that cannot be used is an empty one. */
import { hash } from 'node:crypto';
import { mkdirSync, readdirSync, readFileSync, renameSync, rmSync, type Stats, statSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';

const MOST_FILES = 1000;
/** A run may write hundreds of files to a folder, and does not count its files each time. */
const WRITES_PER_COUNT = 100;
/** A file that was written this recently can change again without its times changing. */
const SETTLED_MS = 2000;

export function hashOf(content: string | Uint8Array): string {
  return hash('sha1', content, 'base64url');
}

export function cacheFolder(): string {
  const { TESTWORTH_CACHE_DIR, XDG_CACHE_HOME, LOCALAPPDATA } = process.env;
  if (TESTWORTH_CACHE_DIR) return TESTWORTH_CACHE_DIR;
  const platform = process.platform === 'darwin' ? join(homedir(), 'Library', 'Caches') : join(homedir(), '.cache');
  return join(XDG_CACHE_HOME || (process.platform === 'win32' && LOCALAPPDATA) || platform, 'testworth');
}

/** Changes whenever the file does. Empty where it cannot be relied on, so that the content has to be compared. */
export function stampOf(absolutePath: string): string {
  try {
    return stampFrom(statSync(absolutePath));
  } catch {
    return '';
  }
}

export function stampFrom({ size, mtimeMs, ctimeMs, ino }: Stats): string {
  return Date.now() - Math.max(mtimeMs, ctimeMs) < SETTLED_MS ? '' : `${size} ${mtimeMs} ${ctimeMs} ${ino}`;
}

/** Undefined unless the file is whole, as its first line's checksum shows. */
export function readCached(kind: string, name: string): Buffer | undefined {
  try {
    const bytes = readFileSync(join(cacheFolder(), kind, name));
    const body = bytes.subarray(bytes.indexOf('\n') + 1);
    return bytes.toString('latin1', 0, bytes.indexOf('\n')) === hashOf(body) ? body : undefined;
  } catch {
    return undefined;
  }
}

const writesTo = new Map<string, number>();

function dropOldest(folder: string): void {
  const writes = writesTo.get(folder) ?? 0;
  writesTo.set(folder, writes + 1);
  if (writes % WRITES_PER_COUNT !== 0) return;
  const names = readdirSync(folder);
  if (names.length <= MOST_FILES) return;
  const ages = names.map((name) => ({
    name,
    at: statSync(join(folder, name), { throwIfNoEntry: false })?.mtimeMs ?? 0,
  }));
  for (const { name } of ages.toSorted((one, other) => other.at - one.at).slice(MOST_FILES / 2)) {
    rmSync(join(folder, name), { force: true });
  }
}

/** Replaces the file in one step, so that a run beside this one reads the old or the new. */
export function writeCached(kind: string, name: string, body: Uint8Array): void {
  try {
    const folder = join(cacheFolder(), kind);
    // It holds excerpts of the user's code.
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    const temporary = join(folder, `${name}.${process.pid}-${Math.random().toString(36).slice(2)}`);
    try {
      writeFileSync(temporary, Buffer.concat([Buffer.from(`${hashOf(body)}\n`), body]), { flag: 'wx' });
      renameSync(temporary, join(folder, name));
    } finally {
      rmSync(temporary, { force: true });
    }
    dropOldest(folder);
  } catch {
    // The next run does the work again.
  }
}

/** The project's files as they are on disk. */
import { join } from 'node:path';
import { existingBytes } from '../../host/bytes.js';
import { hashOf, stampOf } from '../../host/cache.js';
import { namesIn } from '../../host/files.js';
import { STATE_FOLDER } from '../../host/state.js';
import type { Layout } from '../../model/layout.js';
import { ENVIRONMENT_FILE, pathIn } from '../../model/paths.js';
import type { KeptFile, Part } from './part.js';

export type Files = Part['files'];

/** Undefined for a file that is gone or cannot be read. */
export function bytesOf(root: string, path: string): Buffer | undefined {
  try {
    return existingBytes(join(root, path));
  } catch {
    return undefined;
  }
}

export function fileOnDisk(root: string, path: string, known?: KeptFile): KeptFile | undefined {
  const stamp = stampOf(join(root, path));
  if (known?.hash && stamp && known.stamp === stamp) return { hash: known.hash, stamp };
  const bytes = bytesOf(root, path);
  return bytes && { hash: hashOf(bytes), stamp };
}

/** The files that the record speaks of, besides those that were watched. */
export function pathsOf({ root, files, projects }: Layout): string[] {
  const folders = new Set(['', ...projects.map(({ directory }) => directory)]);
  const environments = [...folders].flatMap((folder) =>
    (namesIn(join(root, folder)) ?? [])
      .filter((name) => ENVIRONMENT_FILE.test(name))
      .map((name) => pathIn(folder, name)),
  );
  return [...files, ...environments];
}

export function filesOnDisk(root: string, paths: Iterable<string>, known?: Files): Files {
  const files: Files = new Map();
  for (const path of new Set(paths)) {
    const file = path.startsWith(`${STATE_FOLDER}/`) ? undefined : fileOnDisk(root, path, known?.get(path));
    if (file) files.set(path, file);
  }
  return files;
}

export function isSame(a: KeptFile | undefined, b: KeptFile | undefined): boolean {
  return Boolean(a?.hash) && a!.hash === b?.hash;
}

export function differing(before: Files, after: Files): string[] {
  const paths = new Set([...before.keys(), ...after.keys()]);
  return [...paths].filter((path) => !isSame(before.get(path), after.get(path)));
}

import { join, posix } from 'node:path';
import { readChunks } from '../../../../host/stream.js';
import { InputError, UnreadableError } from '../../../../model/errors.js';
import type { Layout } from '../../../../model/layout.js';

const FETCHED = /(?:^|\/)(?:Pods|Carthage|\.build|DerivedData|SourcePackages|node_modules)\//;

/** The repository's own files whose paths match, without those of its dependencies. */
export function ownFiles(layout: Layout, pattern: RegExp): string[] {
  return layout.files.filter((path) => pattern.test(path) && !FETCHED.test(path));
}

/** Turns an `UnreadableError` into an `InputError` that names the file. */
export function reading<Result>(layout: Layout, path: string, read: (absolutePath: string) => Result): Result {
  try {
    return read(join(layout.root, path));
  } catch (error) {
    if (error instanceof UnreadableError) throw new InputError(`Cannot read ${path}: ${error.message}.`);
    throw error;
  }
}

/** Without a limit on size, which the project file of a large app would pass. */
export function wholeText(absolutePath: string): string {
  return [...readChunks(absolutePath)].join('');
}

/** Follows a relative path from a folder. The root is `''`. */
export function resolveFrom(folder: string, path: string): string {
  return posix.join(folder, path, '.').replace(/^\.$|\/$/, '');
}

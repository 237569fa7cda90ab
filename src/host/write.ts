/** Every file that testworth writes for its user goes through `writeFiles`. */
import { chmodSync, mkdirSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { InputError } from '../model/errors.js';
import { existingBytes } from './bytes.js';
import { destinationOf, linksOutOf } from './confine.js';
import { reasonOf } from './failure.js';
import { shownPath } from './shown-path.js';

export interface Target {
  /** Absolute. */
  path: string;
  /** Why what the file holds must not be lost, as words that follow its name. Undefined where it may be replaced. */
  refusal(existing: Buffer): string | undefined;
}

export interface Output extends Target {
  content: string | Uint8Array;
}

export interface WriteOptions {
  root: string;
  /** Overrules each refusal. It lets no link lead out of the root. */
  force?: boolean;
  /** What else the user can do about a refusal. By default, choose another path. */
  remedy?: string;
}

/** For a file whose new content was made from its old, and holds all of it. */
export function losesNothing(): undefined {
  return undefined;
}

/** Throws what `writeFiles` would, so that a command can refuse before its work. */
export function checkWritable(files: readonly (Target & Partial<Output>)[], options: WriteOptions): void {
  const { root, force, remedy = 'Choose another path' } = options;
  const places = new Set<string>();
  const refusals = files.flatMap(({ path, content, refusal }) => {
    const [name, place] = [shownPath(root, path), destinationOf(path)];
    if (linksOutOf(root, path)) {
      throw new InputError(
        `A link leads ${name} out of the root, to ${place}. To write there, name that place itself.`,
      );
    }
    if (places.has(place))
      throw new InputError(`Two different files would be written to ${name}. Choose another path.`);
    places.add(place);
    const existing = existingBytes(path);
    if (force || !existing?.length || (content !== undefined && existing.equals(Buffer.from(content)))) return [];
    const reason = refusal(existing);
    return reason === undefined ? [] : [`${name} ${reason}.`];
  });
  if (refusals.length > 0) {
    throw new InputError([...refusals, `Nothing was replaced. ${remedy}, or pass --force.`].join('\n'));
  }
}

/** Writes all the files, or none when any is refused. Each is replaced in one step, and keeps its mode and its links. */
export function writeFiles(files: readonly Output[], options: WriteOptions): void {
  checkWritable(files, options);
  for (const { path, content } of files) {
    if (existingBytes(path)?.equals(Buffer.from(content))) continue;
    try {
      replace(path, content);
    } catch (error) {
      throw new InputError(`Cannot write ${path}: ${reasonOf(error)}. Choose another path.`);
    }
  }
}

function replace(path: string, content: string | Uint8Array): void {
  const existing = statSync(path, { throwIfNoEntry: false });
  // A device or a pipe, such as /dev/stdout, must be written to and not replaced.
  if (existing && !existing.isFile()) return writeFileSync(path, content);
  const target = destinationOf(path);
  mkdirSync(dirname(target), { recursive: true });
  const temporary = join(dirname(target), `.${basename(target)}.${crypto.randomUUID()}.tmp`);
  try {
    writeFileSync(temporary, content, { flag: 'wx' });
    if (existing) chmodSync(temporary, existing.mode);
    renameSync(temporary, target);
  } finally {
    rmSync(temporary, { force: true });
  }
}

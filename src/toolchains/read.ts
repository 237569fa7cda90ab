/** Files of the repository as data. One that is missing or broken reads as empty, except through `reading`. */
import { join } from 'node:path';
import { parse as parseToml } from 'smol-toml';
import { parse } from 'yaml';
import { readChunks } from '../host/stream.js';
import { readSource } from '../host/text.js';
import { InputError, UnreadableError } from '../model/errors.js';
import { type Layout, parseAnew } from '../model/layout.js';
import { recordOf } from './manifests.js';

export function textOf(layout: Layout, path: string): string {
  try {
    return layout.has(path) ? readSource(join(layout.root, path)).replaceAll('\r\n', '\n') : '';
  } catch (error) {
    if (error instanceof UnreadableError) return '';
    throw error;
  }
}

/** YAML, or JSON. */
export function dataOf(layout: Layout, path: string): Record<string, unknown> {
  const text = textOf(layout, path);
  return text === '' ? {} : (layout.parsed ?? parseAnew)('data', text, () => dataIn(text));
}

function dataIn(text: string): Record<string, unknown> {
  try {
    const data: unknown = parse(text, { merge: true, logLevel: 'error', uniqueKeys: false });
    // As the cache would give it. This throws for an alias that holds itself, which no walk would come back from.
    return recordOf(JSON.parse(JSON.stringify(data)));
  } catch {
    return {};
  }
}

export function tomlOf(layout: Layout, path: string): Record<string, unknown> {
  try {
    return parseToml(textOf(layout, path));
  } catch {
    return {};
  }
}

/** For a file that must not pass for empty: an `UnreadableError` becomes an `InputError` that names it. */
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

import { createRequire } from 'node:module';
import type * as Toml from 'smol-toml';
import type * as Yaml from 'yaml';
import { pathBelow } from '../host/path-below.js';
import { readSource } from '../host/text.js';
import type { FileTree } from '../model/file-tree.js';

const require = createRequire(import.meta.url);

/** Reads manifests and runner configs as data. One that is broken gives a warning and no data. */
export class Manifests {
  readonly tree: FileTree;
  readonly warnings = new Set<string>();
  readonly #texts = new Map<string, string>();
  readonly #root: string;

  constructor(root: string, tree: FileTree) {
    this.#root = root;
    this.tree = tree;
  }

  read<T>(path: string, parse: (text: string) => T): T | undefined {
    if (!this.tree.has(path)) return undefined;
    try {
      return parse(this.#textOf(path));
    } catch (error) {
      this.warnings.add(`${path}: ${(error as Error).message.split('\n', 1)[0]}`);
      return undefined;
    }
  }

  text(path: string): string {
    return this.read(path, (text) => text) ?? '';
  }

  /** The start of a test file, for its imports. The analysis reports the files that cannot be read. */
  glance(path: string): string {
    try {
      return this.#textOf(path).slice(0, 4000);
    } catch {
      return '';
    }
  }

  json(path: string): unknown {
    return this.read(path, (text): unknown => {
      try {
        return JSON.parse(text);
      } catch {
        // The engine's own message differs between versions of Node.
        throw new Error('not valid JSON');
      }
    });
  }

  toml(path: string): unknown {
    return this.read(path, (text) =>
      (require('smol-toml') as typeof Toml).parse(text, { integersAsBigInt: 'asNeeded' }),
    );
  }

  yaml(path: string): unknown {
    return this.read(path, (text): unknown => (require('yaml') as typeof Yaml).parse(text, { logLevel: 'error' }));
  }

  #textOf(path: string): string {
    let text = this.#texts.get(path);
    if (text === undefined) this.#texts.set(path, (text = readSource(pathBelow(this.#root, path))));
    return text;
  }
}

/** The value under a chain of keys, in data of any shape. */
export function valueAt(data: unknown, ...keys: string[]): unknown {
  return keys.reduce((value, key) => recordOf(value)[key], data);
}

export function recordOf(value: unknown): Record<string, unknown> {
  return typeof value === 'object' && value !== null ? (value as Record<string, unknown>) : {};
}

/** A string, or the strings of a list. */
export function stringsOf(value: unknown): string[] {
  return [value].flat().filter((item) => typeof item === 'string');
}

/** A build file without its whole-line and XML comments. */
export function withoutComments(text: string): string {
  return text.replace(/<!--[^]*?(?:-->|$)/g, '').replace(/^[ \t]*(?:#|\/\/).*/gm, '');
}

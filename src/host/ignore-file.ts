import escapeRegExp from 'escape-string-regexp';
import { createRequire } from 'node:module';
import type { default as ignore, Ignore } from 'ignore';

const OPTIONS = { ignorecase: false, allowRelativePaths: true };
const require = createRequire(import.meta.url);

/** The longest text that every path which a pattern matches must hold. */
function literalOf(pattern: string): string {
  const pieces = pattern.replace(/^!|[[\\].*/gs, '').split(/[*?/\s]/);
  return pieces.reduce((longest, piece) => (piece.length > longest.length ? piece : longest));
}

/** The patterns of one .gitignore. */
export class IgnoreFile {
  readonly #prefix: string;
  readonly #text: string;
  /** Rules out most paths at once, where the library would try each pattern. */
  readonly #mayMatch: RegExp;
  #patterns: Ignore | undefined;

  /** `prefix` is the folder that the patterns are relative to: empty, or ending in a slash. */
  constructor(prefix: string, text: string) {
    this.#prefix = prefix;
    this.#text = text;
    const lines = text.split(/\r?\n/).filter((line) => !/^#|^ *$/.test(line));
    const literals = lines.map((line) => escapeRegExp(literalOf(line)));
    this.#mayMatch = new RegExp(literals.join('|'));
  }

  /** Undefined when no pattern has a word on the path. A folder's path ends in a slash. */
  ignores(path: string): boolean | undefined {
    const inner = path.slice(this.#prefix.length);
    if (!this.#mayMatch.test(inner)) return undefined;
    this.#patterns ??= (require('ignore') as typeof ignore)(OPTIONS).add(this.#text);
    const { ignored, unignored } = this.#patterns.test(inner);
    return ignored || unignored ? ignored : undefined;
  }

  /** When an inner file lets a folder back in, the pattern for that folder no longer covers its content. */
  admitting(folder: string): IgnoreFile {
    if (!this.ignores(folder)) return this;
    const literal = folder.slice(this.#prefix.length).replace(/[\\*?[\]]/g, '\\$&');
    return new IgnoreFile(this.#prefix, `${this.#text}\n!/${literal}`);
  }
}

import { createRequire } from 'node:module';
import type Picomatch from 'picomatch';
import { InputError } from '../model/errors.js';

export type Matcher = (path: string) => boolean;

/** V8 refuses a regular expression with more than 32,767 characters in a row. */
export const LONGEST_PATTERN = 30_000;

const require = createRequire(import.meta.url);

/** Matches what a glob names and everything below it. A glob that starts with `!` takes paths out again. */
export function globMatcher(globs: readonly string[]): Matcher {
  const wanted = globs.filter((glob) => !isNegation(glob));
  if (wanted.length === 0) return () => false;
  const included = compile(wanted);
  const excluded = compile(globs.filter(isNegation).map((glob) => glob.slice(1)));
  return (path) => included(path) && !excluded(path);
}

export function isNegation(glob: string): boolean {
  return glob.startsWith('!') && !glob.startsWith('!(');
}

function compile(globs: string[]): Matcher {
  if (globs.length === 0) return () => false;
  const picomatch = require('picomatch') as typeof Picomatch;
  const patterns = globs.flatMap((glob) => {
    const plain = glob.replace(/^\.?\/|\/$/g, '');
    if (plain === '' || plain === '.') return ['**'];
    // `src/*` names the files of one folder, not those of its folders.
    return plain.endsWith('*') ? [plain] : [plain, `${plain}/**`];
  });
  for (const pattern of patterns.filter(({ length }) => length > LONGEST_PATTERN)) {
    try {
      // V8 refuses an expression that is too large only when it first runs.
      picomatch(pattern, { dot: true })('a');
    } catch {
      throw new InputError(`The glob that starts with "${pattern.slice(0, 40)}" is too long. Split it into several.`);
    }
  }
  const matches = picomatch(patterns, { dot: true });
  return (path) => matches(path);
}

/** Build scripts and test sources as text. */
import escapeRegExp from 'escape-string-regexp';
import { join } from 'node:path';
import { readSource } from '../../../../host/text.js';
import { InputError, UnreadableError } from '../../../../model/errors.js';
import type { Layout } from '../../../../model/layout.js';
import { pathIn } from '../../../../model/paths.js';

const STRING_OR_COMMENT = /("""[^]*?"""|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*')|\/\/.*|\/\*[^]*?\*\//g;

/** A file without its comments, and empty where there is none. */
export function codeOf(layout: Layout, path: string): string {
  if (!layout.has(path)) return '';
  try {
    const text = readSource(join(layout.root, path));
    return path.endsWith('.xml') ? text.replace(/<!--[^]*?-->/g, '') : text.replace(STRING_OR_COMMENT, '$1');
  } catch (error) {
    throw error instanceof UnreadableError ? new InputError(`${path}: ${error.message}`) : error;
  }
}

export function scriptIn(layout: Layout, folder: string, kind: 'build' | 'settings'): string | undefined {
  return [`${kind}.gradle.kts`, `${kind}.gradle`].map((file) => pathIn(folder, file)).find((path) => layout.has(path));
}

/** The outermost `head { body }` blocks. The head is the rest of the line before the brace. */
export function blocksIn(code: string): { head: string; body: string }[] {
  const blocks: { head: string; body: string }[] = [];
  let depth = 0;
  let start = 0;
  let end = 0;
  for (const { 0: brace, index } of code.matchAll(/[{}]/g)) {
    if (brace === '{') {
      if (depth++ === 0) start = index;
    } else if (--depth < 0) break;
    else if (depth === 0) {
      const head = code.slice(Math.max(end, code.lastIndexOf('\n', start) + 1), start).trim();
      blocks.push({ head, body: code.slice(start + 1, index) });
      end = index + 1;
    }
  }
  return blocks;
}

/** The first group of each match. */
export function captures(text: string, pattern: RegExp): string[] {
  return [...text.matchAll(pattern)].map((match) => match[1] ?? '');
}

export function capitalised(word: string): string {
  return word.charAt(0).toUpperCase() + word.slice(1);
}

export function wildcard(pattern: string): RegExp {
  const parts = pattern.split('*').map(escapeRegExp);
  return new RegExp(`^${parts.join('.*')}$`);
}

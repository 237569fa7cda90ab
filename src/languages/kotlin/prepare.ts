/**
 * Rewrites a file, at the same offsets, into the Kotlin that the grammar reads well. Comments, imports, type arguments
 * and the text of strings go; the lowering reads what it needs of them from the original.
 */
import { type Import, type Span, WILDCARD } from '../../model/code.js';
import { imported } from '../../syntax/build.js';

/** The grammar gives `null` no node, so a name stands in for it. */
export const NULL_NAME = 'nu_l';

export interface Prepared {
  text: string;
  comments: Span[];
  imports: Import[];
  namespace: string | undefined;
}

const TOKEN = /\/\/.*|\/\*|`[^`\n]+`|'(?:\\u\w{4}|\\.|[^\\'\n])'|(\$*)("""|")|[{}]/g;
const QUOTED_END = /\\.|\$+\{|"|$/gm;
const RAW_END = /\$+\{|"{3,}|$/g;
const HEADER = /^\uFEFF?[ \t]*(package|import)[ \t]+((?:[\p{L}\w.*]|`[^`\n]+`)+)(?:[ \t]+as[ \t]+([\w`]+))?[ \t]*;?/gmu;
const INNERMOST_TYPE_ARGUMENTS = /(?<=[\w`]|\bfun )<(?=\s*(?:[A-Z*(@]|\w+[ .]+[\w(]))(?:[\w\s,.?*:@()]|->| & )*(?<!-)>(?!=)/g;
const DEEPEST_TYPE = 6;

/** Newer or rarer syntax that says nothing of what a test does. */
const UNREAD = new RegExp(
  [
    /^[ \t]*context\((?:[\w\s:,.?])+\)(?=\s*(?:[@\w]+\s+)*?(?:fun|val|var|class)\b(?! *[={]))/,
    /(?<=\.\.)</,
    /\bfun(?=\s+interface\b)/,
    /,(?=\s*(?:->|\]))/,
    /(?<=\{\s*\([\w\s,:]+\)):[\w .?]+(?=->)/,
    /\bsuspend(?=\s*\{|\s+fun\s*\()/,
  ]
    .map(({ source }) => source)
    .join('|'),
  'gm',
);
const WHEN_GUARD = /(?<=^[ \t]*(?:!?is [\w.? ]+|[A-Z][\w.]*) )if(?= .*->)/gm;
/** The grammar ends a class at the line break before its constructor. */
const BEFORE_CONSTRUCTOR = /(?<=\bclass \w+)\s+(?:(?:@[\w.]+(?:\([^()]*\))?|private|internal|protected|public|actual)\s+)*constructor\b/g;

function spaces(text: string): string {
  return ' '.repeat(text.length);
}

class Scanner {
  readonly comments: Span[] = [];
  readonly #parts: string[] = [];
  /** For each open brace, the string that it interrupts. */
  readonly #braces: ({ quote: string; dollars: number } | undefined)[] = [];
  #at = 0;

  constructor(private readonly text: string) {}

  run(): string {
    for (let token = this.#next(TOKEN); token; token = this.#next(TOKEN)) {
      const [found, dollars = '', quote] = token;
      this.#put(this.text.slice(this.#at, token.index));
      if (found.startsWith('/')) this.#comment(found);
      else if (quote) {
        this.#put(spaces(dollars) + quote);
        this.#string(quote, Math.max(dollars.length, 1));
      } else {
        this.#put(found.startsWith("'") ? "'c'".padEnd(found.length) : found);
        if (found === '{') this.#braces.push(undefined);
        const resumed = found === '}' ? this.#braces.pop() : undefined;
        if (resumed) this.#string(resumed.quote, resumed.dollars);
      }
    }
    return this.#parts.join('') + this.text.slice(this.#at);
  }

  #next(pattern: RegExp): RegExpExecArray | null {
    pattern.lastIndex = this.#at;
    return pattern.exec(this.text);
  }

  #put(part: string): void {
    this.#parts.push(part);
    this.#at += part.length;
  }

  #comment(opening: string): void {
    const start = this.#at;
    let end = start + opening.length;
    const edges = /\/\*|\*\/|$/g;
    for (let depth = opening === '/*' ? 1 : 0; depth > 0; end = edges.lastIndex) {
      edges.lastIndex = end;
      const edge = edges.exec(this.text)?.[0];
      depth = edge ? depth + (edge === '/*' ? 1 : -1) : 0;
    }
    this.comments.push({ start, end });
    this.#put(this.text.slice(start, end).replaceAll(/[^\n]/g, ' '));
  }

  /** Reads to the string's end or to its next `${`. It takes as many dollars to interpolate as the string has before it. */
  #string(quote: string, dollars: number): void {
    const variables = new RegExp(`(\\$[A-Za-z_]\\w*)(?<=\\\${${dollars}}\\w+)|[^$]+|\\$`, 'g');
    const stops = quote === '"' ? QUOTED_END : RAW_END;
    for (let stop = this.#next(stops); stop; stop = this.#next(stops)) {
      const [found] = stop;
      const before = this.text.slice(this.#at, stop.index);
      this.#put(before.replaceAll(variables, (part, name?: string) => name ?? '-'.repeat(part.length)));
      const closes = found === '' || found.startsWith('"');
      const opens = found.endsWith('{') && found.startsWith('$') && found.length > dollars;
      const kept = closes ? found.slice(-quote.length) : opens ? '${' : '';
      this.#put(kept.padStart(found.length, '-'));
      if (opens) this.#braces.push({ quote, dollars });
      if (closes || opens) return;
    }
  }
}

/** The module ends before the first capitalised part, or else before the last part. */
function importOf(at: Span, path: string, alias: string | undefined): Import {
  const parts = path.split('.').filter((part) => part !== 'Companion');
  const last = parts.at(-1) ?? '';
  if (last === WILDCARD) parts.pop();
  const capital = parts.findIndex((part) => /^\p{Lu}/u.test(part));
  const split = capital >= 0 ? capital : parts.length - (last === WILDCARD ? 0 : 1);
  return imported(at, alias ?? last, parts.slice(0, split).join('.'), parts.slice(split));
}

export function prepare(original: string): Prepared {
  const scanner = new Scanner(original);
  const imports: Import[] = [];
  let namespace: string | undefined;
  let text = scanner.run().replaceAll(HEADER, (whole, keyword: string, written: string, alias?: string, start = 0) => {
    const path = written.replaceAll('`', '');
    if (keyword === 'package') namespace = path;
    else imports.push(importOf({ start, end: start + whole.length }, path, alias?.replaceAll('`', '')));
    return spaces(whole);
  });
  for (let depth = 0, before = ''; depth < DEEPEST_TYPE && before !== text; depth += 1) {
    before = text;
    text = text.replaceAll(INNERMOST_TYPE_ARGUMENTS, spaces);
  }
  text = text
    .replaceAll(UNREAD, spaces)
    .replaceAll(BEFORE_CONSTRUCTOR, spaces)
    .replaceAll(WHEN_GUARD, ', ')
    .replaceAll(/\bnull\b/g, NULL_NAME);
  return { text: `${text}\n`, comments: scanner.comments, imports, namespace };
}

/** Blanks comments, and the text of strings and characters, so that patterns meet only code. */
import type { Span } from '../../../model/code.js';

const TOKEN = /\/\/.*|\/\*|`[^`\n]+`|'(?:\\u\w{4}|\\.|[^\\'\n])'|(\$*)("""|")|[{}]/g;
const QUOTED_END = /\\.|\$+\{|"|$/gm;
const RAW_END = /\$+\{|"{3,}|$/g;

export function spaces(text: string): string {
  return ' '.repeat(text.length);
}

/** A string's text as dashes, but for the variables in it. */
function onlyVariables(text: string, dollars: number): string {
  if (!text.includes('$')) return '-'.repeat(text.length);
  const variables = new RegExp(`(\\$[A-Za-z_]\\w*)(?<=\\\${${dollars}}\\w+)|[^$]+|\\$`, 'g');
  return text.replaceAll(variables, (part, name?: string) => name ?? '-'.repeat(part.length));
}

export class Scanner {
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
    this.#put(this.text.slice(start, end).replaceAll(/[^\n]+/g, spaces));
  }

  /** Reads to the string's end or to its next `${`. It takes as many dollars to interpolate as the string has before it. */
  #string(quote: string, dollars: number): void {
    const stops = quote === '"' ? QUOTED_END : RAW_END;
    for (let stop = this.#next(stops); stop; stop = this.#next(stops)) {
      const [found] = stop;
      const before = this.text.slice(this.#at, stop.index);
      this.#put(onlyVariables(before, dollars));
      const closes = found === '' || found.startsWith('"');
      const opens = found.endsWith('{') && found.startsWith('$') && found.length > dollars;
      const kept = closes ? found.slice(-quote.length) : opens ? '${' : '';
      this.#put(kept.padStart(found.length, '-'));
      if (opens) this.#braces.push({ quote, dollars });
      if (closes || opens) return;
    }
  }
}

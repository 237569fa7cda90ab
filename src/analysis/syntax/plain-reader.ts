import type { Span } from '../../model/code.js';
import { SyntaxNode } from './tree.js';

/** These keep a plain statement's tree shallow. */
const DEEPEST = 12;
const MOST_SUFFIXES = 40;

/** Missing where the text is not plain. */
export type Part = SyntaxNode | undefined;

/**
 * Reads plain statements into nodes that lower as the grammar's do. It is not a parser of the language: at anything
 * that is not plain, a method gives nothing, and the statement is left to the grammar.
 */
export abstract class PlainReader {
  /** The end of the last token. */
  protected at = 0;
  readonly #comments: Span[] = [];
  #depth = 0;

  constructor(protected readonly text: string) {}

  protected abstract statement(): Part;

  protected readonly lineComment: RegExp = /\/\/.*/y;

  /** Sticky: what must lie ahead of a statement's end. */
  protected abstract readonly terminator: RegExp;

  /** The plain statements that follow each other from this offset. */
  runFrom(start: number): { statements: SyntaxNode[]; comments: Span[]; end: number } {
    this.at = start;
    return { statements: this.statements(), comments: this.#comments.splice(0), end: this.at };
  }

  protected statements(): SyntaxNode[] {
    const found: SyntaxNode[] = [];
    for (;;) {
      const { at } = this;
      const { length } = this.#comments;
      for (
        let start = this.next();
        this.text[start] === '/' && this.passes(this.lineComment, start);
        start = this.next()
      ) {
        this.#comments.push({ start, end: this.at });
      }
      const statement = this.nested(this.statement);
      if (!statement || !this.passes(this.terminator)) {
        this.at = at;
        this.#comments.length = length;
        return found;
      }
      found.push(statement);
    }
  }

  protected nested(read: (this: this) => Part): Part {
    if (this.#depth === DEEPEST) return undefined;
    this.#depth += 1;
    const node = read.call(this);
    this.#depth -= 1;
    return node;
  }

  /** Where the next token starts. */
  protected next(): number {
    let { at } = this;
    while (at < this.text.length && this.text.charCodeAt(at) <= 32) at += 1;
    return at;
  }

  /** Passes over a match of the sticky pattern, by default right after the last token. */
  protected passes(pattern: RegExp, from = this.at): boolean {
    pattern.lastIndex = from;
    if (!pattern.test(this.text)) return false;
    this.at = pattern.lastIndex;
    return true;
  }

  protected sees(pattern: RegExp): boolean {
    pattern.lastIndex = this.next();
    return pattern.test(this.text);
  }

  protected eats(token: string): boolean {
    const start = this.next();
    if (!this.text.startsWith(token, start)) return false;
    this.at = start + token.length;
    return true;
  }

  protected leaf(kind: string, pattern: RegExp): Part {
    const start = this.next();
    return this.passes(pattern, start) ? new SyntaxNode(kind, start, this.at, this.text) : undefined;
  }

  /** A node that ends with the last token; nothing if a part of it is missing. */
  protected node(kind: string, start: number, parts: Part[] | undefined): Part {
    if (!parts || parts.includes(undefined)) return undefined;
    const node = new SyntaxNode(kind, start, this.at, this.text);
    node.children = parts as SyntaxNode[];
    return node;
  }

  protected wrapped(kind: string, child: Part): Part {
    return child && this.node(kind, child.start, [child]);
  }

  /** An operand with all its suffixes. Where none follows, `withSuffix` gives its argument back. */
  protected suffixed(operand: Part, withSuffix: (this: this, node: SyntaxNode) => Part): Part {
    let node = operand;
    for (let count = 0; node && count <= MOST_SUFFIXES; count += 1) {
      const longer = withSuffix.call(this, node);
      if (longer === node) return node;
      node = longer;
    }
    return undefined;
  }

  /** Statements in braces. */
  protected block(kind: string): Part {
    const start = this.next();
    const statements = this.eats('{') ? this.statements() : undefined;
    return this.eats('}') ? this.node(kind, start, statements) : undefined;
  }

  /** Items with commas between them, in brackets such as `()`. */
  protected list(brackets: string, read: (this: this) => Part, mayEndInComma = false): SyntaxNode[] | undefined {
    if (!this.eats(brackets.charAt(0))) return undefined;
    const items: SyntaxNode[] = [];
    const closer = brackets.charAt(1);
    while (!this.eats(closer)) {
      if (items.length > 0 && !this.eats(',')) return undefined;
      if (items.length > 0 && mayEndInComma && this.eats(closer)) break;
      const item = this.nested(read);
      if (!item) return undefined;
      items.push(item);
    }
    return items;
  }
}

/** A sticky pattern for an ASCII name that is none of these words. */
export function nameExcept(words: string): RegExp {
  return new RegExp(`(?!(?:${words.trim().replaceAll(/\s+/g, '|')})\\b)[A-Za-z_]\\w*`, 'y');
}

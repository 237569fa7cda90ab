import type { Span } from '../model/code.js';

/**
 * A named node of a tree-sitter tree, copied out of the parser in one pass, since each call into the parser is slow.
 * Keywords and punctuation are no nodes: read them from the text between nodes. Comments are kept apart.
 */
export class SyntaxNode implements Span {
  readonly children: SyntaxNode[] = [];

  constructor(
    readonly kind: string,
    readonly start: number,
    readonly end: number,
    readonly source: string,
  ) {}

  get text(): string {
    return this.source.slice(this.start, this.end);
  }

  /** The first child of one of these kinds. */
  child(...kinds: string[]): SyntaxNode | undefined {
    return this.children.find((child) => kinds.includes(child.kind));
  }

  childrenOf(...kinds: string[]): SyntaxNode[] {
    return this.children.filter((child) => kinds.includes(child.kind));
  }

  /** The keywords and punctuation before the child at this index; past the last child, those that close the node. */
  tokensBefore(index: number): string {
    const from = this.children[index - 1]?.end ?? this.start;
    return this.source.slice(from, this.children[index]?.start ?? this.end).trim();
  }
}

export interface SyntaxTree {
  root: SyntaxNode;
  comments: Span[];
  errors: Span[];
}

export type Parse = (text: string) => SyntaxTree;

/** tree-sitter reads a NUL as the end of the input, even in a string. */
export function withoutNuls(text: string): string {
  return text.replaceAll('\0', ' ');
}

/** Rebuilds a tree from its nodes in document order. */
export class TreeBuilder {
  readonly tree: SyntaxTree;
  readonly #open: SyntaxNode[];

  constructor(rootKind: string, source: string) {
    const root = new SyntaxNode(rootKind, 0, source.length, source);
    this.tree = { root, comments: [], errors: [] };
    this.#open = [root];
  }

  add(kind: string, start: number, end: number): void {
    const { root, comments, errors } = this.tree;
    if (start === end || start < (comments.at(-1)?.end ?? 0)) return;
    if (kind.endsWith('comment')) {
      comments.push({ start, end });
      return;
    }
    if (kind === 'ERROR') errors.push({ start, end });
    let parent = this.#open.at(-1) ?? root;
    while (parent !== root && end > parent.end) {
      this.#open.pop();
      parent = this.#open.at(-1) ?? root;
    }
    const node = new SyntaxNode(kind, start, end, root.source);
    parent.children.push(node);
    this.#open.push(node);
  }
}

import type { Span } from '../../model/code.js';
import { UnreadableError } from '../../model/errors.js';

/** Lowering and linking recurse, and at this depth they still fit the stack of any thread. */
const DEEPEST = 500;

/**
 * A named node of a tree-sitter tree, copied out of the parser in one pass, since each call into the parser is slow.
 * Keywords and punctuation are no nodes: read them from the text between nodes. Comments are kept apart.
 */
export class SyntaxNode implements Span {
  // Declared only: a field that starts as undefined is slower to make and to read.
  declare readonly kind: string;
  declare readonly start: number;
  declare readonly end: number;
  declare readonly source: string;
  declare children: SyntaxNode[];

  constructor(kind: string, start: number, end: number, source: string) {
    this.kind = kind;
    this.start = start;
    this.end = end;
    this.source = source;
    this.children = [];
  }

  get text(): string {
    return this.source.slice(this.start, this.end);
  }

  /** The first child of one of these kinds. */
  child(...kinds: string[]): SyntaxNode | undefined {
    const { children } = this;
    for (let index = 0; index < children.length; index += 1)
      if (kinds.includes(children[index]!.kind)) return children[index];
    return undefined;
  }

  childrenOf(...kinds: string[]): SyntaxNode[] {
    return this.children.filter((child) => kinds.includes(child.kind));
  }

  /** The keywords and punctuation before the child at this index; past the last child, those that close the node. */
  tokensBefore(index: number): string {
    // A read outside an array is slow, and makes the later reads there slow too.
    const { children } = this;
    const from = index > 0 && index <= children.length ? children[index - 1]!.end : this.start;
    return this.source.slice(from, index >= 0 && index < children.length ? children[index]!.start : this.end).trim();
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
  readonly #source: string;
  #commentEnd = 0;

  constructor(rootKind: string, source: string) {
    const root = new SyntaxNode(rootKind, 0, source.length, source);
    this.tree = { root, comments: [], errors: [] };
    this.#open = [root];
    this.#source = source;
  }

  add(kind: string, start: number, end: number): void {
    if (start === end || start < this.#commentEnd) return;
    if (kind.endsWith('comment')) {
      this.tree.comments.push({ start, end });
      this.#commentEnd = end;
      return;
    }
    if (kind === 'ERROR') this.tree.errors.push({ start, end });
    const open = this.#open;
    while (open.length > 1 && end > open.at(-1)!.end) open.pop();
    if (open.length > DEEPEST) throw new UnreadableError('it is nested too deeply to analyse');
    const node = new SyntaxNode(kind, start, end, this.#source);
    adopt(open.at(-1)!, node);
    open.push(node);
  }
}

/** Most nodes have one or two children, and `push` would reserve room for seventeen. */
function adopt(parent: SyntaxNode, child: SyntaxNode): void {
  const { children } = parent;
  if (children.length === 0) parent.children = [child];
  else if (children.length === 1) parent.children = [children[0] as SyntaxNode, child];
  else children.push(child);
}

/** The nodes of one kind at any depth, in document order. */
export function nodesOfKind(node: SyntaxNode, kind: string): SyntaxNode[] {
  return [...(node.kind === kind ? [node] : []), ...node.children.flatMap((child) => nodesOfKind(child, kind))];
}

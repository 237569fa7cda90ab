import type { Code } from '../../../model/code.js';
import type { SyntaxNode } from '../../syntax/tree.js';

/** The local variables in sight. Any other bare name is a call. */
export class Locals {
  readonly own = new Set<string>();

  /** A block sees the variables around it; a method or a class does not. */
  constructor(
    private readonly outer?: Locals,
    /** The method that `super` stands for here. */
    readonly method: string | undefined = outer?.method,
  ) {}

  has(name: string): boolean {
    return this.own.has(name) || (this.outer?.has(name) ?? false);
  }
}

export interface Lowering {
  /** Follows the source order, since a name is a variable only after its first assignment. */
  lower(node: SyntaxNode): Code;
  /** The steps of a list of statements, with its `rescue` and `ensure` clauses. */
  steps(body: SyntaxNode | undefined): Code[];
  /** Lowers in a new scope of variables. */
  within<T>(locals: Locals, work: () => T): T;
  locals: Locals;
  /** The body of each heredoc, by its opening token. */
  readonly heredocs: ReadonlyMap<SyntaxNode, SyntaxNode>;
  /** The classes and modules that are open, and the full names of those met so far. */
  readonly nesting: string[];
  readonly typeNames: Set<string>;
}

export type Lowerers = Record<string, (node: SyntaxNode, cx: Lowering) => Code>;

export function lowerAll(nodes: readonly SyntaxNode[], cx: Lowering): Code[] {
  return nodes.map((node) => cx.lower(node));
}

/** The operator or keyword before a child. A comment or a heredoc may follow it. */
export function operatorBefore(node: SyntaxNode, index: number): string {
  return /[a-z]+\??|[-+*/%&|^<>=!~.]+/.exec(node.tokensBefore(index))?.[0] ?? '';
}

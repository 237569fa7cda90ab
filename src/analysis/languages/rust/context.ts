import type { Code } from '../../../model/code.js';
import type { SyntaxNode, SyntaxTree } from '../../syntax/tree.js';

/** Undefined for a text with a syntax error. */
export type ParseSnippet = (text: string) => SyntaxTree | undefined;

/** What the parts of the lowering share. They call each other through it. */
export interface Context {
  readonly parse: ParseSnippet;
  /** The file's text, with the templates of `macro_rules!` made to read as code. Offsets are kept. */
  readonly readable: string;
  /** The inline modules around the code, from the outside in. */
  readonly modules: readonly string[];
  readonly moduleNames: ReadonlySet<string>;
  readonly unitStructs: ReadonlySet<string>;
  /** The assertion macros that `use … as …` gives another name, by that name. */
  readonly renamed: ReadonlyMap<string, string>;
  readonly inFunction: boolean;
  expression(node: SyntaxNode, context: Context): Code;
  /** Lowers statements and items, each with the attributes before it. */
  steps(nodes: readonly SyntaxNode[], context: Context): Code[];
}

/** The context inside or outside a function. Written out, since a spread is many times slower. */
export function within(context: Context, inFunction: boolean, modules = context.modules): Context {
  const { parse, readable, moduleNames, unitStructs, renamed, expression, steps } = context;
  return { parse, readable, modules, moduleNames, unitStructs, renamed, inFunction, expression, steps };
}

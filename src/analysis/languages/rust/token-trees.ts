/** The grammar leaves a macro's input as tokens. This parses it again as code, with its offsets kept. */
import type { Span } from '../../../model/code.js';
import { SyntaxNode, type SyntaxTree } from '../../syntax/tree.js';
import type { Context, ParseSnippet } from './context.js';

/** `$($item)*` stands for whole statements, where a lone identifier would be an error. */
const SPLICED_ITEMS = /^\$\(\s*\$\w+\s*\)[*+?]$/;

const COLON = /(?<!:):(?!:)/;
/** A closure's parameter, a label, or a bound among type arguments. */
const MAY_TAKE_A_COLON = /\||'\w+\s*:|::\s*<|\bas\b/;

const LONGEST_KEPT = 60;
const MOST_KEPT = 3000;

/** A suite repeats its short macro inputs. Their trees are only ever copied. */
export function remembering(parse: ParseSnippet): ParseSnippet {
  let trees = new Map<string, SyntaxTree | undefined>();
  return (text) => {
    if (text.length > LONGEST_KEPT) return parse(text);
    if (trees.size === MOST_KEPT) trees = new Map();
    if (!trees.has(text)) trees.set(text, parse(text));
    return trees.get(text);
  };
}

function moved(node: SyntaxNode, by: number, source: string): SyntaxNode {
  const copy = new SyntaxNode(node.kind, node.start + by, node.end + by, source);
  if (node.children.length > 0) copy.children = node.children.map((child) => moved(child, by, source));
  return copy;
}

function parseInside(tree: SyntaxNode, before: string, after: string, context: Context): SyntaxNode | undefined {
  const parsed = context.parse(before + context.readable.slice(tree.start + 1, tree.end - 1) + after);
  return parsed && moved(parsed.root, tree.start + 1 - before.length, tree.source);
}

/** Whether the mark stands outside all inner brackets. A parse that is bound to fail takes the longest. */
function hasLoose(mark: RegExp, tree: SyntaxNode): boolean {
  if (!mark.test(tree.text)) return false;
  for (let index = 0; index <= tree.children.length; index += 1) {
    const tokens = tree.tokensBefore(index);
    // A slash may start a comment.
    if (mark.test(tokens) && !tokens.includes('/')) return true;
  }
  return false;
}

/** The tokens as a call's arguments; missing when they are none. */
export function asArguments(tree: SyntaxNode, context: Context): SyntaxNode[] | undefined {
  const isPlain = ({ kind }: SyntaxNode, index: number): boolean =>
    (kind === 'identifier' || kind.endsWith('_literal')) &&
    tree.tokensBefore(index).length === 1 &&
    /[,([]/.test(tree.tokensBefore(index));
  if (tree.children.every(isPlain) && tree.tokensBefore(tree.children.length).length <= 2) return tree.children;
  if (hasLoose(/;|=>/, tree) || (hasLoose(COLON, tree) && !MAY_TAKE_A_COLON.test(tree.text))) return undefined;
  return parseInside(tree, 'f(', '\n);', context)?.children[0]?.children[0]?.child('arguments')?.children;
}

/** The tokens as statements and items; missing when they are none. */
export function asStatements(tree: SyntaxNode, context: Context): SyntaxNode[] | undefined {
  if (hasLoose(/=>/, tree)) return undefined;
  return parseInside(tree, 'fn f(){', '\n}', context)?.children[0]?.child('block')?.children;
}

/** Makes `$name` an identifier and drops the marks of `$(…),*`, in every `macro_rules!` template. */
export function withReadableTemplates(root: SyntaxNode): string {
  const { source } = root;
  if (!source.includes('macro_rules')) return source;
  const blanks: Span[] = [];
  const visit = (node: SyntaxNode): void => {
    if (node.kind !== 'token_repetition') return node.children.forEach(visit);
    const isBeforeMore = SPLICED_ITEMS.test(node.text) && /^\s*[\w#$]/.test(source.slice(node.end, node.end + 200));
    if (isBeforeMore) return void blanks.push(node);
    blanks.push({ start: node.start, end: source.indexOf('(', node.start) + 1 });
    node.children.forEach(visit);
    blanks.push({ start: source.lastIndexOf(')', node.end - 1), end: node.end });
  };
  visit(root);
  const text = source.replaceAll(/\$(?=\w)/g, '_');
  let readable = '';
  for (const { start, end } of blanks) readable = (readable + text.slice(readable.length, start)).padEnd(end);
  return readable + text.slice(readable.length);
}

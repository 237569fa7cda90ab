import type { Code, FileFacts } from '../../../model/code.js';
import { other } from '../../syntax/build.js';
import type { SyntaxNode, SyntaxTree } from '../../syntax/tree.js';
import { definitions } from './definitions.js';
import { expressions } from './expressions.js';
import { literals } from './literals.js';
import { Locals, lowerAll, type Lowering } from './lowering.js';
import { statements, stepsOf } from './statements.js';

const LOWERERS = new Map(Object.entries({ ...literals, ...expressions, ...statements, ...definitions }));

function isBody({ kind }: SyntaxNode): boolean {
  return kind === 'heredoc_body';
}

/** The grammar puts a heredoc's body wherever its line ends. This takes the bodies out, and pairs them up. */
function takeHeredocs(root: SyntaxNode): Map<SyntaxNode, SyntaxNode> {
  const bodies = new Map<SyntaxNode, SyntaxNode>();
  const waiting: SyntaxNode[] = [];
  const visit = (node: SyntaxNode): void => {
    if (node.kind === 'heredoc_beginning') waiting.push(node);
    const opening = isBody(node) ? waiting.shift() : undefined;
    if (opening) bodies.set(opening, node);
    node.children.forEach(visit);
    if (node.children.some(isBody)) node.children = node.children.filter((child) => !isBody(child));
  };
  if (/<<[-~]?["'`\w]/.test(root.source)) visit(root);
  return bodies;
}

export function lowerFile({ root, comments, errors }: SyntaxTree): FileFacts {
  const cx: Lowering = {
    locals: new Locals(),
    heredocs: takeHeredocs(root),
    nesting: [],
    typeNames: new Set(),
    lower: (node): Code => LOWERERS.get(node.kind)?.(node, cx) ?? other(node, lowerAll(node.children, cx)),
    steps: (body) => stepsOf(body, cx),
    within(locals, work) {
      const outer = cx.locals;
      cx.locals = locals;
      const result = work();
      cx.locals = outer;
      return result;
    },
  };
  return { steps: cx.steps(root), comments, syntaxErrors: errors };
}

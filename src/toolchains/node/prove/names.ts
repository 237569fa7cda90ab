/** The name by which a function is known. */
import type { Node } from 'oxc-parser';
import { bare, calleeOf, type FunctionNode, isFunction, sourceOf } from './syntax.js';

export interface Name {
  name: string;
  offset: number;
}

/** These run their callback for a value, and make no function of it. */
const ITERATES =
  /\.(?:map|flatMap|filter|find\w*|some|every|reduce\w*|sort|toSorted|forEach|from|replace\w*|then|catch|finally)$|^set(?:Timeout|Interval|Immediate)$/;

/** The name that the node is declared with, or assigned to. `path` leads to it. */
function givenName(node: Node, path: readonly Node[], text: string): Name | undefined {
  const [above, outer] = [path.at(-1)!, path.slice(0, -1)];
  const named = (target: Node, name = sourceOf(target, text)): Name => ({ name, offset: target.start });
  if (bare(above) !== above) return givenName(above, outer, text);
  if (above.type === 'VariableDeclarator' && above.id.type === 'Identifier') return named(above.id, above.id.name);
  if (above.type === 'AssignmentExpression' && above.right === node) {
    const target = sourceOf(above.left, text).replace('.prototype.', '.');
    return named(above.left, target.replace(/^(?:this|(?:module\.)?exports)\./, ''));
  }
  if ('key' in above && 'value' in above && above.value === node) {
    const key = sourceOf(above.key, text);
    const own = 'computed' in above && above.computed ? `[${key}]` : key.replaceAll(/^["']|["']$/g, '');
    const owner = outer.at(-1)?.type === 'ClassBody' ? nameOf(outer.at(-2)!, outer.slice(0, -2), text) : undefined;
    return named(above.key, owner ? `${owner.name}.${own}` : own);
  }
  if (above.type === 'ExportDefaultDeclaration') return named(node, 'default');
  // As in `const Card = memo(() => …)`, where no function around it would take its lines.
  const isWrapped =
    above.type === 'CallExpression' &&
    above.arguments.filter(isFunction).length === 1 &&
    above.callee !== node &&
    !ITERATES.test(calleeOf(above, text));
  if (above.type !== 'CallExpression' || path.some(isFunction)) return undefined;
  // As in `router.get('/users', () => …)`.
  const [first] = above.arguments;
  const isHandler =
    first?.type === 'Literal' && typeof first.value === 'string' && !ITERATES.test(calleeOf(above, text));
  const handler = isHandler
    ? named(
        node,
        `${calleeOf(above, text)
          .split(/\)\s*\./)
          .at(-1)}(${sourceOf(first, text)})`,
      )
    : undefined;
  return (isWrapped ? givenName(above, outer, text) : undefined) ?? handler;
}

/** Of a function or a class. */
export function nameOf(node: Node, path: readonly Node[], text: string): Name | undefined {
  const { id } = node as FunctionNode;
  const own = id ? { name: id.name, offset: id.start } : undefined;
  const given = givenName(node, path, text);
  return given && !/^(?:default|(?:module\.)?exports)$/.test(given.name) ? given : (own ?? given);
}

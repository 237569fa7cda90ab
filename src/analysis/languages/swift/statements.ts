import type { Code, Handler } from '../../../model/code.js';
import { bareName } from '../../../model/traverse.js';
import { assignment, binding, block, exit, other } from '../../syntax/build.js';
import type { SyntaxNode } from '../../syntax/tree.js';
import { boundNames } from './declarations.js';
import { isType, NAME, type Reader, spanning, tokensBefore, typeName } from './reading.js';

const NO_VALUE = new Set(['statements', 'else', 'value_binding_pattern', 'type_annotation', 'if_statement']);

/** The conditions of an `if`, `guard` or `while`, up to its first brace. */
function conditionsOf(node: SyntaxNode, reader: Reader): Code[] {
  const heads: Code[] = [];
  for (const [index, child] of node.children.entries()) {
    if (child.kind === 'else') break;
    if (NO_VALUE.has(child.kind) || isType(child)) continue;
    const previous = heads.at(-1);
    const isBound = child.kind === NAME && node.children[index - 1]?.kind === 'value_binding_pattern';
    if (tokensBefore(node, index).startsWith('=') && previous?.kind === 'binding' && !previous.value) {
      heads[heads.length - 1] = binding(spanning(previous, child), previous.names, reader.lower(child));
    } else if (child.kind === 'pattern') heads.push(binding(child, boundNames(child, reader, ['part'])));
    // `if let name` with no value unwraps the outer variable.
    else if (isBound && /^[=:]|^$/.test(tokensBefore(node, index + 1)))
      heads.push(binding(child, boundNames(child, reader)));
    else heads.push(reader.lower(child));
  }
  return heads;
}

function lowerIf(node: SyntaxNode, reader: Reader): Code {
  const arms: Code[][] = [[]];
  for (const child of node.children) {
    if (child.kind === 'else') arms.push([]);
    else if (child.kind === 'statements') arms[arms.length - 1] = reader.body(child);
    else if (child.kind === 'if_statement') arms.at(-1)?.push(reader.lower(child));
  }
  return block(node, 'branch', conditionsOf(node, reader), arms);
}

function lowerSwitch(node: SyntaxNode, reader: Reader): Code {
  const subject = node.children.filter(({ kind }) => kind !== 'switch_entry').map(reader.lower);
  return block(node, 'branch', subject, node.childrenOf('switch_entry').map(reader.body));
}

function lowerFor(node: SyntaxNode, reader: Reader): Code {
  const heads = node.children
    .filter(({ kind }) => !NO_VALUE.has(kind))
    .map((child) =>
      child.kind === 'pattern' ? binding(child, boundNames(child, reader), other(child)) : reader.lower(child),
    );
  // With `where`, it goes on only while something holds.
  return block(node, node.child('where_clause') ? 'loop' : 'each', heads, [reader.body(node)]);
}

function handlerOf(node: SyntaxNode, reader: Reader): Handler {
  const pattern = node.child('pattern');
  const caught = pattern && (typeName(pattern.child('user_type')) ?? /^[A-Z]\w*/.exec(pattern.text)?.[0]);
  const types = caught?.split('.').slice(-1) ?? [];
  return { start: node.start, end: node.end, types, steps: reader.body(node) };
}

function lowerDo(node: SyntaxNode, reader: Reader): Code {
  const steps = reader.body(node);
  const handlers = node.childrenOf('catch_block').map((handler) => handlerOf(handler, reader));
  if (handlers.length === 0) return block(node, 'plain', [], [steps]);
  return { kind: 'attempt', start: node.start, end: node.end, steps, handlers, after: [] };
}

function lowerAssignment(node: SyntaxNode, reader: Reader): Code {
  const [target, value] = node.children.map(reader.lower);
  if (!target || !value) return other(node, target && [target]);
  if (bareName(target) === '_') return binding(node, [], value);
  return assignment(node, target, tokensBefore(node, 1).startsWith('=') ? value : other(value, [value]));
}

function lowerExit(node: SyntaxNode, reader: Reader): Code {
  const how = /^(?:return|throw)/.exec(node.text)?.[0];
  const [value] = node.children;
  return how === 'return' || how === 'throw' ? exit(node, how, value && reader.lower(value)) : exit(node, 'jump');
}

/** Control flow and assignments; nothing for another kind of node. */
export function lowerStatement(node: SyntaxNode, reader: Reader): Code | undefined {
  switch (node.kind) {
    case 'if_statement':
      return lowerIf(node, reader);
    case 'guard_statement':
      return block(node, 'branch', conditionsOf(node, reader), [reader.body(node)]);
    case 'while_statement':
    case 'repeat_while_statement':
      return block(node, 'loop', conditionsOf(node, reader), [reader.body(node)]);
    case 'for_statement':
      return lowerFor(node, reader);
    case 'switch_statement':
      return lowerSwitch(node, reader);
    case 'do_statement':
      return lowerDo(node, reader);
    case 'assignment':
      return lowerAssignment(node, reader);
    case 'control_transfer_statement':
      return lowerExit(node, reader);
    case 'call_expression':
      // The grammar takes `defer` for a function.
      if (node.children[0]?.kind !== NAME || node.children[0].text !== 'defer') return undefined;
      return block(node, 'deferred', [], [reader.body(node.children[1]?.children[0])]);
    default:
      return undefined;
  }
}

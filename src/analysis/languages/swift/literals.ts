import { type Code, SELF, SUPER } from '../../../model/code.js';
import { collection, labelled, literal, named, operation, other } from '../../syntax/build.js';
import type { SyntaxNode } from '../../syntax/tree.js';
import { labelledValues } from './expressions.js';
import { nameOf, type Reader, spanning } from './reading.js';

function lowerString(node: SyntaxNode, reader: Reader): Code {
  const parts = node.children.flatMap((part) => {
    if (part.kind === 'raw_str_interpolation') return [other(part, part.children.map(reader.lower))];
    return part.kind === 'interpolated_expression' ? part.children.map(reader.lower) : [];
  });
  if (parts.length > 0) return operation(node, 'template', parts);
  return literal(
    node,
    reader
      .written(node)
      .replace(/^#*("""|")([^]*)\1#*$/, '$2')
      .replaceAll('\\"', '"'),
  );
}

function lowerDictionary(node: SyntaxNode, reader: Reader): Code {
  const parts = node.children.map(reader.lower);
  const items = parts.flatMap((key, index) => {
    const value = index % 2 === 0 ? parts[index + 1] : undefined;
    if (!value) return [];
    const at = spanning(key, value);
    return key.kind === 'literal' ? labelled(at, String(key.value), value) : other(at, [key, value]);
  });
  return collection(node, 'record', items);
}

/** Names, literals and collections; nothing for another kind of node. */
export function lowerAtom(node: SyntaxNode, reader: Reader): Code | undefined {
  switch (node.kind) {
    case 'simple_identifier':
      if (node.source.startsWith('Self.', node.start)) return named(node, SELF);
      return reader.written(node) === 'nil' ? literal(node, null) : named(node, nameOf(node, reader));
    case 'self_expression':
      return named(node, SELF);
    case 'super_expression':
      return named(node, SUPER);
    case 'boolean_literal':
      return literal(node, node.text === 'true');
    case 'integer_literal':
    case 'real_literal':
    case 'hex_literal':
    case 'oct_literal':
    case 'bin_literal':
      return literal(node, Number(node.text.replaceAll('_', '')));
    case 'line_string_literal':
    case 'multi_line_string_literal':
    case 'raw_string_literal':
      return lowerString(node, reader);
    case 'array_literal':
      return collection(node, 'list', node.children.map(reader.lower));
    case 'dictionary_literal':
      return lowerDictionary(node, reader);
    case 'tuple_expression': {
      const items = labelledValues(node, 0, reader);
      return items.length === 1 ? items[0] : collection(node, 'tuple', items);
    }
    default:
      return undefined;
  }
}

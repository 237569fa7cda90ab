import type { Constant } from '../../../model/code.js';
import type { SyntaxNode } from '../../syntax/tree.js';

const SIMPLE_ESCAPES = new Map(Object.entries({ n: '\n', r: '\r', t: '\t', 0: '\0' }));

/** Rare escapes stay as they are written, which keeps different strings different. */
function withoutEscapes(text: string): string {
  return text.replaceAll(/\\([nrt0"'\\])/g, (_, letter: string) => SIMPLE_ESCAPES.get(letter) ?? letter);
}

/** The value of a literal; missing for any other node. */
export function literalValue(node: SyntaxNode): Constant | undefined {
  switch (node.kind) {
    case 'string_literal':
    case 'character_literal':
      return withoutEscapes(node.text.replace(/u8$/i, '').slice(1, -1));
    case 'verbatim_string_literal':
      return node.text.replace(/u8$/i, '').slice(2, -1).replaceAll('""', '"');
    case 'raw_string_literal':
      return node.text.replaceAll(/^"{3,}\s*|"{3,}(?:u8)?$/g, '').trimEnd();
    case 'string_content':
      return node.text;
    case 'integer_literal':
      return Number(node.text.replaceAll(/[_ul]/gi, ''));
    case 'real_literal':
      return Number(node.text.replaceAll(/[_fdm]/gi, ''));
    case 'boolean_literal':
      return node.text === 'true';
    case 'null_literal':
      return null;
    default:
      return undefined;
  }
}

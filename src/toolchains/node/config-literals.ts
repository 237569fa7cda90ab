import { createRequire } from 'node:module';
import type * as Oxc from 'oxc-parser';

const require = createRequire(import.meta.url);

/** The parser's stack overflows, and takes the process with it, far above this. No real config comes near. */
const MAX_NESTING_TOKENS = 2000;

export interface Literal {
  /** The property names that lead to it, joined by dots: `test.coverage.include`. */
  keys: string;
  value: string;
}

/** The strings that a JavaScript config file gives to properties. The file is parsed, never run. */
export function literalsIn(path: string, text: string): Literal[] {
  if ((text.match(/[([{<!?]|=>/g)?.length ?? 0) > MAX_NESTING_TOKENS || text.length > 50_000) {
    throw new Error('too large to read as a runner config');
  }
  const { parseSync } = require('oxc-parser') as typeof Oxc;
  const { program, errors } = /\.jsonc?$/.test(path) ? parseSync('config.js', `(${text}\n)`) : parseSync(path, text);
  if (errors[0]) throw new Error(errors[0].message);
  const literals: Literal[] = [];
  const visit = (value: unknown, keys: string[]): void => {
    if (typeof value !== 'object' || value === null) return;
    const node = value as Oxc.Node;
    if (node.type !== 'Property') return Object.values(value).forEach((child) => visit(child, keys));
    const name = node.key.type === 'Identifier' && !node.computed ? node.key.name : stringsIn(node.key)[0];
    const chain = [...keys, name ?? '?'];
    for (const string of stringsIn(node.value)) literals.push({ keys: chain.join('.'), value: string });
    visit(node.value, chain);
  };
  visit(program, []);
  return literals;
}

function stringsIn(node: Oxc.Node | null): string[] {
  switch (node?.type) {
    case 'Literal':
      return typeof node.value === 'string' ? [node.value] : [];
    case 'TemplateLiteral':
      return node.expressions.length === 0 ? node.quasis.map(({ value }) => value.cooked ?? '') : [];
    case 'ArrayExpression':
      return node.elements.flatMap(stringsIn);
    case 'TSAsExpression':
    case 'TSSatisfiesExpression':
    case 'ParenthesizedExpression':
      return stringsIn(node.expression);
    default:
      return [];
  }
}

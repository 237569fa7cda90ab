/**
 * The grammar nests operators wrongly: it reads `a + b.c()` as `(a + b).c()`, and `a == b && c` as `a == (b && c)`.
 * So an expression is read as a flat run of operands and operators, and nested again here.
 */
import type { Code, Span } from '../../../model/code.js';
import { link, literal, member, operation, other } from '../../syntax/build.js';
import { spanning } from './reading.js';

export interface Operator extends Span {
  kind: 'prefix' | 'infix';
  symbol: string;
}

export type Piece = Code | Operator;

const LEVELS = [
  '? :',
  '||',
  '&&',
  '== != === !== < <= > >= ~= ≈',
  '??',
  '..< ...',
  '+ - &+ &- | ^',
  '* / % &* &',
  '<< >>',
];
const PRECEDENCE = new Map(LEVELS.flatMap((level, index) => level.split(' ').map((symbol) => [symbol, index + 1])));
const COMPARISON = PRECEDENCE.get('==');
const CUSTOM = 5;
const TIGHTEST = LEVELS.length + 1;
const SPELLINGS: Record<string, string> = { '===': '==', '!==': '!=' };

function prefixed(operator: Operator, operand: Code): Code {
  const at = spanning(operator, operand);
  const { symbol } = operator;
  if (symbol === '-' && operand.kind === 'literal' && typeof operand.value === 'number') {
    return literal(at, -operand.value);
  }
  return symbol === '!' || symbol === 'await' ? operation(at, symbol, [operand]) : other(at, [operand]);
}

function joined(left: Code, operator: Operator, right: Code): Code {
  const at = spanning(left, right);
  const { symbol } = operator;
  // A comparison with `expect(x)` on its left is overloaded, and acts as a method does.
  if (PRECEDENCE.get(symbol) === COMPARISON && left.kind === 'chain') {
    const last = left.links.at(-1);
    if (last?.args && /^expect[as]?$/.test(last.name)) {
      return member(at, left, link(spanning(operator, right), symbol, [right]));
    }
  }
  return operation(at, SPELLINGS[symbol] ?? symbol, [left, right]);
}

export function nest(at: Span, pieces: readonly Piece[]): Code {
  let next = 0;
  const operand = (): Code => {
    const piece = pieces[next++];
    if (!piece) return other(at);
    if (piece.kind !== 'prefix' && piece.kind !== 'infix') return piece as Code;
    return prefixed(piece, expression(TIGHTEST));
  };
  const expression = (lowest: number): Code => {
    let left = operand();
    for (let operator = pieces[next]; operator?.kind === 'infix'; operator = pieces[next]) {
      const level = PRECEDENCE.get(operator.symbol) ?? CUSTOM;
      if (level < lowest) break;
      next += 1;
      left = joined(left, operator, expression(level + 1));
    }
    return left;
  };
  const parts = [expression(0)];
  while (next < pieces.length) parts.push(expression(0));
  return parts.length === 1 && parts[0] ? parts[0] : other(at, parts);
}

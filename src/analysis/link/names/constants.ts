import type { Scope } from '../../languages/contract/names.js';
import type { Chain, Code, Constant, Operation } from '../../../model/code.js';
import { bareName } from '../../../model/traverse.js';
import type { Arguments, Names } from './parts.js';
import { assignedValues } from './scope.js';

/** Constants that name each other in a ring would never end. */
const DEEPEST = 24;

export function evaluate(
  names: Names,
  code: Code | undefined,
  scope: Scope,
  given?: Arguments,
  depth = 0,
): Constant | undefined {
  if (!code || depth > DEEPEST) return undefined;
  switch (code.kind) {
    case 'literal':
      return code.value;
    case 'labelled':
      return evaluate(names, code.value, scope, given, depth);
    case 'operation':
      return operate(code, (operand) => evaluate(names, operand, scope, given, depth + 1));
    case 'chain':
      return valueOfChain(names, code, scope, given, depth + 1);
    default:
      return undefined;
  }
}

const measuring = new Set<Chain>();

function valueOfChain(
  names: Names,
  chain: Chain,
  scope: Scope,
  given: Arguments | undefined,
  depth: number,
): Constant | undefined {
  const name = bareName(chain);
  if (name !== undefined && given?.has(name)) return given.get(name);
  if (name !== undefined && isReassigned(name, scope)) return undefined;
  const call = names.call(chain, scope).givenValues(given);
  if (!measuring.has(chain)) {
    measuring.add(chain);
    try {
      const duration = names.durationOf(call);
      if (duration !== undefined) return duration;
    } finally {
      measuring.delete(chain);
    }
  }
  if (chain.links.some((link) => link.args)) return undefined;
  const target = call.target.kind === 'production' ? names.thorough.target(chain, scope) : call.target;
  if (target.kind === 'value') {
    return evaluate(names, target.code, target.scope, target.scope === scope ? given : undefined, depth);
  }
  // A constant such as `PAUSE = Duration.ofSeconds(2)` resolves to the library call, whose own scope is lost.
  const bound = name === undefined ? undefined : boundValue(name, scope);
  return bound && evaluate(names, bound.code, bound.scope, bound.scope === scope ? given : undefined, depth);
}

/** A variable of another file counts too, where this file assigns to it. */
function isReassigned(name: string, from: Scope): boolean {
  let scope = from;
  while (scope.parent && scope.declarations(name).length === 0) scope = scope.parent;
  const startsEmpty = scope.declarations(name).some((code) => code.kind === 'binding' && !code.value);
  return assignedValues(scope, name).length > (startsEmpty ? 1 : 0);
}

/** The value that the nearest declaration of a name gives it, when that is its only one. */
export function boundValue(name: string, from: Scope): { code: Code; scope: Scope } | undefined {
  for (let scope: Scope | undefined = from; scope; scope = scope.parent) {
    if (scope.owner?.kind === 'routine' && scope.owner.parameters.some((one) => one.name === name)) return undefined;
    const [only, second] = scope.declarations(name);
    if (!only) continue;
    const whole = !second && only.kind === 'binding' && !only.names[0]?.path ? only.value : undefined;
    return whole && whole.kind !== 'literal' ? { code: whole, scope } : undefined;
  }
  return undefined;
}

const ARITHMETIC: Record<string, (a: number, b: number) => number> = {
  '+': (a, b) => a + b,
  '-': (a, b) => a - b,
  '*': (a, b) => a * b,
  '/': (a, b) => a / b,
};

export function operate(
  { operator, operands }: Operation,
  valueOf: (code: Code) => Constant | undefined,
): Constant | undefined {
  const arithmetic = ARITHMETIC[operator];
  if (!arithmetic && operator !== 'template' && operator !== '!') return undefined;
  const values: Constant[] = [];
  for (const operand of operands) {
    const value = valueOf(operand);
    if (value === undefined) return undefined;
    values.push(value);
  }
  if (operator === '!') return !values[0];
  if (!arithmetic || (operator === '+' && values.some((value) => typeof value === 'string'))) return values.join('');
  if (values.length === 0 || !values.every((value) => typeof value === 'number')) return undefined;
  const result = (values.length === 1 && operator === '-' ? [0, ...values] : values).reduce(arithmetic);
  return Number.isFinite(result) ? result : undefined;
}

/** Simple value flow inside one test: where a result is kept, and who mentions it. */
import type { Code } from '../../../model/code.js';
import { contains, walk } from '../../../model/traverse.js';
import type { Step } from './steps.js';

/** These only take a result out of its wrapper. */
export const UNWRAPS = /^(?:unwrap|expect|@try)$/;

/** The variables that a call's result is kept in. */
export function resultNames({ event }: Step): string[] {
  const whole = event?.place.step;
  // `if got := f(); got != 1` keeps the result in the head of its block.
  const statement =
    whole?.kind === 'block' ? whole.heads.find((head) => head.kind === 'binding' && head.value === event?.code) : whole;
  if (!event || (statement?.kind !== 'binding' && statement?.kind !== 'assignment')) return [];
  const isValue = (value: Code | undefined): boolean =>
    value === event.code ||
    (value?.kind === 'operation' && value.operator === 'await' && isValue(value.operands[0])) ||
    (value?.kind === 'chain' && value.links.every(({ name }) => UNWRAPS.test(name)) && isValue(value.head));
  if (!isValue(statement.value)) return [];
  if (statement.kind === 'binding') return statement.names.map(({ name }) => name);
  return statement.target.kind === 'chain' ? statement.target.links.slice(-1).map(({ name }) => name) : [];
}

/** What a check looks at: itself, and the condition of the `if` that it stands in. */
export function looksAt({ code, event }: Step): Code[] {
  const parts = [code];
  for (const statement of event?.place.scope.steps ?? []) {
    walk(statement, (part) => {
      if (part.kind === 'block' && part.role === 'branch' && part.arms.some((arm) => arm === event?.place.steps))
        parts.push(...part.heads);
    });
  }
  return parts;
}

export function mentions(code: Code, names: readonly string[]): boolean {
  return (
    names.length > 0 &&
    contains(code, (part) => part.kind === 'chain' && !part.head && names.includes(part.links[0]?.name ?? ''))
  );
}

/** Whether nothing is done with what the call returns. */
export function dropsResult({ event }: Step): boolean {
  if (!event) return false;
  const statement = event.place.step;
  if (statement.kind === 'binding')
    return statement.names.length === 0 && statement.value !== undefined && statement.value.end === event.code.end;
  const isStatement =
    statement === event.code ||
    (statement.kind === 'operation' && statement.operator === 'await' && statement.operands[0] === event.code);
  return isStatement && !(event.use === 'returned' && event.place.frame);
}

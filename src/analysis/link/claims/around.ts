/** The code that a place lies in. */
import type { Scope } from '../../languages/contract/names.js';
import type { Code, Span } from '../../../model/code.js';
import { forEachPart } from '../../../model/traverse.js';
import type { Scoped } from '../names/scope.js';

export function holds(outer: Span, inner: Span): boolean {
  return outer.start <= inner.start && inner.end <= outer.end;
}

/** From the outside in, each with the scope that it is written in. */
export function codeAround(place: Span, from: Scope): Scoped[] {
  const found: Scoped[] = [];
  const visit = (code: Code, scope: Scope): void => {
    if (!holds(code, place) || code === place) return;
    found.push({ code, scope });
    const inner = code.kind === 'routine' || code.kind === 'type' ? scope.enter(code) : scope;
    forEachPart(code, (part) => visit(part, inner));
  };
  for (const step of from.steps) visit(step, from);
  return found;
}

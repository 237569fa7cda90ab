/** Tests that are there to show that an expression type-checks. */
import type { Code } from '../../../model/code.js';
import { bareName } from '../../../model/traverse.js';
import type { Declaration, Site } from '../contract/conventions.js';
import type { Resolver, Scope } from '../contract/names.js';
import { mark } from '../contract/terms.js';

const GENERIC_TYPE = /^[A-Z][\w.]*</;

/** `_ = name` */
function silencesAWarning(step: Code | undefined): boolean {
  return step?.kind === 'binding' && step.names.length === 0 && bareName(step.value) !== undefined;
}

/** It declares a type, throws away a value whose type is spelled out, or hands a value to an empty function. */
function onlyStatesAType(step: Code, scope: Scope, resolver: Resolver): boolean {
  if (step.kind === 'type' || silencesAWarning(step)) return true;
  if (step.kind === 'binding') {
    const written = scope.file.text.slice(step.value?.start ?? step.start, step.end);
    const isDropped = step.names.length === 0 || silencesAWarning(scope.steps[scope.steps.indexOf(step) + 1]);
    return isDropped && (step.type !== undefined || GENERIC_TYPE.test(written));
  }
  const [only, second] = step.kind === 'chain' ? step.links : [];
  const callee = only?.args?.length && !second ? resolver.lookup(only.name, scope) : undefined;
  return callee?.kind === 'routine' && callee.scopes.every(({ steps }) => steps.every(silencesAWarning));
}

export function notingCompileOnly(
  found: Declaration | undefined,
  body: Code | undefined,
  site: Site,
): Declaration | undefined {
  if (found?.role !== 'test' || body?.kind !== 'routine' || !body.steps?.length) return found;
  const scope = site.scope.enter(body);
  if (!body.steps.every((step) => onlyStatesAType(step, scope, site.resolver))) return found;
  return { ...found, marks: [...found.marks, mark(body, 'may-not-check', 'it may only have to compile')] };
}

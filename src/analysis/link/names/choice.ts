/** Which of a name's declarations in one scope a use means. */
import type { Naming, Scope, Target } from '../../languages/contract/names.js';
import type { Code } from '../../../model/code.js';
import { contains } from '../../../model/traverse.js';

/** The declarations that a use can mean. Where a method and a variable may share a name, a call means the method. */
export function fitting(all: readonly Code[], naming: Naming, called: boolean): readonly Code[] {
  if (all.length === 1 && all[0]!.kind !== 'routine' && !naming.overloads) return all;
  const visible = naming.implicitSelf || !all.some(isMethod) ? all : all.filter((code) => !isMethod(code));
  if (!naming.overloads) return visible;
  const likely = visible.filter((code) => code.kind !== (called ? 'binding' : 'routine'));
  return likely.length > 0 || (called && naming.methodsApart) ? likely : visible;
}

function isMethod(code: Code): boolean {
  return code.kind === 'routine' && Boolean(code.receiver);
}

export function lastBefore(declarations: readonly Code[], at: number): Code | undefined {
  for (let index = declarations.length - 1; index >= 0; index -= 1) {
    if (declarations[index]!.end <= at) return declarations[index];
  }
  return undefined;
}

/** In `x = wrap(x)` the second `x` is an earlier or an outer one. A function may call itself. */
export function lastReady(declarations: readonly Code[], at: number): Code | undefined {
  const isMaking = (code: Code): boolean =>
    code.kind === 'binding' && code.start < at && at < code.end && !(code.value && isInFunction(code.value, at));
  return declarations.findLast((code) => !isMaking(code));
}

export function routinesAmong(declarations: readonly Code[], scope: Scope): Target {
  const scopes: Scope[] = [];
  for (const code of declarations) if (code.kind === 'routine') scopes.push(scope.enter(code));
  return { kind: 'routine', scopes };
}

function isInFunction(value: Code, at: number): boolean {
  return contains(value, (part) => part.kind === 'routine' && part.start <= at && at < part.end);
}

/** Small questions about lowered Python that several tables ask. */
import type { Chain, Code, Routine, TypeDefinition } from '../../../model/code.js';
import { walk } from '../../../model/traverse.js';
import { keep, type Kept, reuse } from '../contract/memo.js';
import type { CodeFile, Resolver, Scope } from '../contract/names.js';
import { PerScope } from '../contract/per-scope.js';

/** Visits what a scope runs itself, leaving out the insides of its functions and classes. */
export function walkOwn(steps: readonly Code[], visit: (part: Code) => void): void {
  for (const step of steps) {
    walk(step, (part) => {
      visit(part);
      return part.kind !== 'routine' && part.kind !== 'type';
    });
  }
}

/** The functions and classes of a scope, also those under an `if` or a `try`. */
export function definitionsIn(scope: Scope): (Routine | TypeDefinition)[] {
  const found: (Routine | TypeDefinition)[] = [];
  walkOwn(scope.steps, (part) => {
    if (part.kind === 'type' || (part.kind === 'routine' && part.name)) found.push(part);
  });
  return found;
}

/** What was last assigned to a name in this very scope. */
export function valueOf(name: string, scope: Scope): Code | undefined {
  return scope.declarations(name).findLast((code) => code.kind === 'binding')?.value;
}

export function lastName(chain: Chain): string {
  return chain.links.at(-1)?.name ?? '';
}

/** The constant strings among arguments, or in a list. */
export function stringsOf(codes: readonly Code[], scope: Scope, resolver: Resolver): string[] {
  return codes.flatMap((code) => {
    if (code.kind === 'collection') return stringsOf(code.items, scope, resolver);
    const value = code.kind === 'labelled' ? undefined : resolver.evaluate(code, scope);
    return typeof value === 'string' ? [value] : [];
  });
}

function scopeOf(key: Scope | CodeFile): Scope {
  return 'facts' in key ? key.scope : key;
}

/** Remembers an answer for each scope or file. */
export function remembered<Key extends Scope | CodeFile, Value>(
  compute: (key: Key, resolver: Resolver) => Value,
): (key: Key, resolver: Resolver) => Value {
  const answers = new PerScope<Kept<Value>>();
  return (key, resolver) => {
    const scope = scopeOf(key);
    return reuse(
      answers.get(scope) ??
        answers.set(
          scope,
          keep(() => compute(key, resolver)),
        ),
    );
  };
}

/** The argument for a parameter, which may be given by position or by name. */
export function parameterOf(args: readonly Code[] | undefined, position: number, name: string): Code | undefined {
  const given = args?.[position];
  if (given && given.kind !== 'labelled' && !(given.kind === 'operation' && given.operator === 'spread')) return given;
  return args?.filter((one) => one.kind === 'labelled').find(({ label }) => label === name)?.value;
}

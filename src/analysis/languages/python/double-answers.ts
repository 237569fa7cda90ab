/** What a Python double answers, going by the value or the function that it is given. */
import type { Code, Routine } from '../../../model/code.js';
import type { Answer } from '../../../model/doubles.js';
import { contains, entry } from '../../../model/traverse.js';
import type { Reference } from '../contract/doubles.js';
import type { Resolver, Scope } from '../contract/names.js';
import { lastName } from './reading.js';

export const CONSTRUCTOR =
  /^(?:(?:NonCallable)?(?:Magic)?Mock|(?:Async|Property|Threading|Coroutine)Mock|create_autospec|mock_open|(?:async_)?stub)$/;
const ERROR =
  /(?:[eE]rror|Exception|Timeout|Interrupt|Exit|Denied|Refused|NotFound|DoesNotExist|Failed|Failure|Exceeded|Unavailable)s?$|^(?:exc?|err|timeout)$|_exc$/;
const ORIGINAL = /^_*(?:orig|original|real|old|unpatched)(?:_|$)|_(?:orig|original)$/;

function isError(code: Code, scope: Scope, resolver: Resolver): boolean {
  if (code.kind === 'collection') return code.items.some((item) => isError(item, scope, resolver));
  if (code.kind !== 'chain') return false;
  if (ERROR.test(lastName(code))) return true;
  const target = resolver.target(code, scope);
  if (target.kind === 'external') return ERROR.test(target.path.replace(/\(\)$/, ''));
  if (target.kind === 'type') return resolver.ancestry(target.scope).external.some((base) => ERROR.test(base));
  // A class that was not opened: only an exception makes sense as a side effect.
  return (
    target.kind !== 'routine' &&
    target.kind !== 'value' &&
    /^[A-Z][a-z]/.test(lastName(code)) &&
    !lastName(code).endsWith('Mock')
  );
}

function answerOfRoutine(routine: Routine): Answer {
  if (contains(routine, (code) => code.kind === 'exit' && code.how === 'throw')) return 'fault';
  const callsOriginal = (code: Code): boolean =>
    code.kind === 'chain' && code.links.some(({ name, args }) => args && ORIGINAL.test(name));
  if (contains(routine, callsOriginal)) return 'real';
  return contains(routine, (code) => code.kind === 'chain') ? 'computed' : 'value';
}

function nameOf({ on, module, members }: Reference): string | undefined {
  return members?.at(-1) ?? module?.split('.').at(-1) ?? (on?.kind === 'chain' ? lastName(on) : undefined);
}

function answerOfFunction(
  code: Code,
  what: Reference | undefined,
  scope: Scope,
  resolver: Resolver,
): Answer | undefined {
  if (code.kind === 'routine') return answerOfRoutine(code);
  if (code.kind !== 'chain' || code.links.at(-1)?.args) return undefined;
  if (ORIGINAL.test(lastName(code))) return 'real';
  const target = resolver.target(code, scope);
  const [found] = target.kind === 'routine' ? target.scopes : [];
  if (found?.owner?.kind === 'routine' && found.file.role !== 'source') return answerOfRoutine(found.owner);
  return what && nameOf(what) === lastName(code) && code.links.length > 1 ? 'real' : undefined;
}

/** Of a `side_effect`. */
export function answerOfEffect(effect: Code, what: Reference | undefined, scope: Scope, resolver: Resolver): Answer {
  if (effect.kind === 'literal') return 'none';
  if (isError(effect, scope, resolver)) return 'fault';
  return effect.kind === 'collection' ? 'value' : (answerOfFunction(effect, what, scope, resolver) ?? 'computed');
}

/** Of the keywords that `Mock` and `patch` share. */
export function answerOfOptions(args: Code[], what: Reference | undefined, scope: Scope, resolver: Resolver): Answer {
  const effect = entry(args, 'side_effect');
  if (effect) return answerOfEffect(effect.value, what, scope, resolver);
  if (entry(args, 'return_value') ?? entry(args, 'read_data')) return 'value';
  return entry(args, 'wraps') ? 'real' : 'none';
}

/** Of what is put in a member's place. */
export function answerOfReplacement(
  given: Code,
  what: Reference | undefined,
  scope: Scope,
  resolver: Resolver,
): Answer {
  if (given.kind === 'chain') {
    if (lastName(given) === 'DEFAULT') return 'none';
    const made = resolver.call(given, scope).links.findLast(({ args }) => args);
    if (made?.args && CONSTRUCTOR.test(made.name)) return answerOfOptions(made.args, what, scope, resolver);
  }
  return answerOfFunction(given, what, scope, resolver) ?? 'value';
}

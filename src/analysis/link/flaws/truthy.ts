/** Checks of the truth of something that is always there: a promise, a locator, a method. */
import type { Claim } from '../../languages/contract/vocabulary.js';
import type { Chain } from '../../../model/code.js';
import type { Flaw } from '../../../model/tests.js';
import { bareName, isCalled } from '../../../model/traverse.js';
import { wordsOf } from '../../../model/words.js';
import type { Event } from '../behaviour/trace.js';
import { boundValue } from '../names/constants.js';
import { assignedValues, routineOf, type Scoped } from '../names/scope.js';
import type { Examined } from './subject.js';

const PREDICATE = /^(?:is|has|can|was|should) |^(?:exists|empty|valid)$/;
/** That there is a promise, a locator or a method may be the point. */
const ABOUT_THE_OBJECT =
  /\b(?:promises?|thenable|awaitable|coroutines?|tasks?|futures?|locators?|methods?|functions?|exposes?|defined)\b/;

export function truthOfAnObject(examined: Examined, event: Event, claim: Claim): Flaw | undefined {
  const { linker, test } = examined;
  const { truthy } = linker.sources.frontEnd(event.place.scope.file).vocabulary;
  if (!truthy || (claim.relation !== 'true' && claim.relation !== 'not-null') || claim.actual.kind !== 'chain')
    return undefined;
  const origin = originOf({ code: claim.actual, scope: event.place.scope });
  const form = origin && formOf(examined, origin, claim.relation);
  if (!form || ABOUT_THE_OBJECT.test(wordsOf(test.name))) return undefined;
  if (form !== 'promise') return { kind: 'constant', form };
  // A promise that is used again is awaited there.
  const name = bareName(claim.actual);
  const uses = test.scope.file.text.slice(origin.code.end, origin.scope.owner?.end).split(/[^\w$]+/);
  return uses.filter((word) => word === name).length > 1 ? undefined : { kind: 'unawaited', form, cause: event.code };
}

/** The chain itself, or the one value of the variable that it names. */
function originOf({ code, scope }: Scoped<Chain>): Scoped<Chain> | undefined {
  const name = bareName(code);
  if (name === undefined) return { code, scope };
  const bound = boundValue(name, scope);
  if (bound?.code.kind !== 'chain' || assignedValues(bound.scope, name).length > 0) return undefined;
  return { code: bound.code, scope: bound.scope };
}

function formOf(
  { linker }: Examined,
  { code, scope }: Scoped<Chain>,
  relation: 'true' | 'not-null',
): 'promise' | 'locator' | 'method' | undefined {
  const { names, sources } = linker;
  const last = code.links.at(-1);
  if (!last) return undefined;
  const isPredicate = relation === 'true' && PREDICATE.test(wordsOf(last.name));
  if (!last.args && !isPredicate) return undefined;
  const call = names.resolve(code, scope);
  const known = last.args && sources.frontEnd(scope.file).vocabulary.truthy?.(call);
  if (known) return known;
  // Production code is opened only where its result is taken for a yes or a no.
  const resolved = isPredicate ? names.thorough.resolve(code, scope) : call;
  const { target, receiver } = resolved.hops.at(-1)!;
  const routines = target.kind === 'routine' ? target.scopes.map(routineOf) : [];
  if (routines.length === 0 || routines.some((routine) => !routine || routine.annotations.length > 0)) return undefined;
  const all = (modifier: string): boolean => routines.every((routine) => routine?.modifiers.includes(modifier));
  // A double or an assignment may stand in its place.
  const isReplaced = new RegExp(String.raw`["'.]${last.name.replaceAll('$', '\\$')}(?:["']|\s*=[^=])|\.mock\(`).test(
    scope.file.text,
  );
  if (isReplaced) return undefined;
  if (last.args) return all('async') ? 'promise' : undefined;
  const isPlain = routines.every((routine) => routine?.modifiers.every((modifier) => modifier === 'async'));
  return isPlain && receiver?.kind === 'type' && (isCalled(code) || code.links.length > 1) ? 'method' : undefined;
}

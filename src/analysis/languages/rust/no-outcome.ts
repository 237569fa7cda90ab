/** Tests whose point is that they compile, or that they come to an end. */
import type { Code, Routine } from '../../../model/code.js';
import { contains } from '../../../model/traverse.js';
import { textHas } from '../contract/file-text.js';
import type { Resolver, Scope } from '../contract/names.js';

const ABOUT_TYPES =
  /(?:^|_)(?:(?:is|are|not|impls?)_(?:send|sync|unpin|copy|clone|debug)|send_(?:and_)?sync|(?:un)?sized|unwind_safe|object_safe(?:ty)?|dyn_compatible|(?:trait|send|sync)_bounds?|(?:co|in)variance|covariant|lifetimes?|infer(?:ence|red|s)?|hygiene|auto_traits?|trailing_commas?)(?:_|$)/;
/** Each of these panics or hangs by itself. */
const ABOUT_MISHAPS =
  /(?:^|_)(?:hangs?|(?:under|over)flows?|out_of_bounds|terminates|double_free|use_after_free|miri)(?:_|$)/;

const limitsTheCompiler = textHas(/#!\[(?:type_length_limit|no_implicit_prelude)\b/);

/** `is_send::<T>()`, a variable that is there for its type, or a function that is never to be called. */
function statesAType(step: Code): boolean {
  if (step.kind === 'binding') return step.type !== undefined && step.names.every(({ name }) => name.startsWith('_'));
  if (step.kind === 'routine' && step.modifiers.includes('macro')) return contains(step, ({ kind }) => kind === 'type');
  if (step.kind === 'routine') return step.name?.startsWith('_') === true || step.steps?.length === 0;
  if (step.kind !== 'chain') return false;
  return step.links.at(-1)?.typeArguments !== undefined && step.links.every(({ args }) => !args?.length);
}

/** `needs_send(value)`, where the function has a bound and hardly a body. */
function provesABound(step: Code, scope: Scope, resolver: Resolver): boolean {
  const name = step.kind === 'chain' && !step.head && step.links.length === 1 ? step.links[0]?.name : undefined;
  const target = name && !name.endsWith('!') ? resolver.lookup(name, scope) : undefined;
  return (
    target?.kind === 'routine' &&
    target.scopes.some(({ owner, steps }) => owner?.modifiers.includes('bounded') && steps.length <= 1)
  );
}

function runsNothing(step: Code): boolean {
  if (step.kind === 'binding' && step.value?.kind === 'routine') return true;
  if (step.kind === 'routine' || step.kind === 'type' || step.kind === 'import') return true;
  return !contains(step, (code) => code.kind === 'chain' && code.links.some(({ args }) => args));
}

/** A `select!` against an endless loop ends only if the loop yields. */
function racesALoop(code: Code): boolean {
  if (code.kind !== 'chain' || code.links[0]?.name !== 'select!') return false;
  return contains(code, (part) => part.kind === 'block' && part.role === 'loop' && part.heads.length === 0);
}

export function reasonToCheckNothing(test: Routine, scope: Scope, resolver: Resolver): string | undefined {
  const { name = '', steps = [] } = test;
  if (steps.length === 0) return undefined;
  // A derive or an impl that is hardly used is itself what is tested.
  const mostCalls = steps.some((step) => step.kind === 'type' && step.bases.length + step.annotations.length > 0)
    ? 1
    : 0;
  const isCompileOnly =
    ABOUT_TYPES.test(name) ||
    steps.some((step) => statesAType(step) || provesABound(step, scope, resolver)) ||
    steps.filter((step) => !runsNothing(step)).length <= mostCalls ||
    limitsTheCompiler(scope.file);
  if (isCompileOnly) return 'it may only have to compile';
  return ABOUT_MISHAPS.test(name) || steps.some(racesALoop) ? 'the point may be to get through' : undefined;
}

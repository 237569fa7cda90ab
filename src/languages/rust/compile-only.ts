/** Tests whose point is that they compile. */
import type { Code, Routine, Span } from '../../model/code.js';
import type { Mark } from '../../model/tests.js';
import { contains } from '../../model/traverse.js';
import { mark } from '../contract/terms.js';

const ABOUT_TYPES =
  /(?:^|_)(?:(?:is|are|not|impls?)_(?:send|sync|unpin|copy|clone|debug)|send_(?:and_)?sync|(?:un)?sized|unwind_safe|object_safe(?:ty)?|dyn_compatible|(?:trait|send|sync)_bounds?|(?:co|in)variance|covariant|lifetimes?|infer(?:ence|red|s)?|hygiene|auto_traits?|trailing_commas?)(?:_|$)/;

/** `is_send::<T>()`, or a variable that is there for its type. */
function statesAType(step: Code): boolean {
  if (step.kind === 'binding') return step.type !== undefined && step.names.every(({ name }) => name.startsWith('_'));
  if (step.kind === 'routine') return step.name?.startsWith('_') === true || step.steps?.length === 0;
  const last = step.kind === 'chain' ? step.links.at(-1) : undefined;
  return step.kind === 'chain' && last?.typeArguments !== undefined && step.links.every(({ args }) => !args?.length);
}

function runsNothing(step: Code): boolean {
  if (step.kind === 'binding' && step.value?.kind === 'routine') return true;
  if (step.kind === 'routine' || step.kind === 'type' || step.kind === 'import') return true;
  return !contains(step, (code) => code.kind === 'chain' && code.links.some(({ args }) => args));
}

export function compileOnlyMarks({ name = '', nameStart, steps = [] }: Routine, at?: Span): Mark[] {
  const isCompileOnly = ABOUT_TYPES.test(name) || steps.some(statesAType) || steps.every(runsNothing);
  const span = at ?? { start: nameStart, end: nameStart };
  return isCompileOnly ? [mark(span, 'may-not-check', 'it may only have to compile')] : [];
}

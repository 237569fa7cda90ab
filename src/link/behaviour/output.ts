/** Printing and breakpoints that were left in a test. */
import type { DebugOutput } from '../../model/tests.js';
import { leavesNothingUnused, lineRemoval } from './removal.js';
import { type Event, isOwnFlow, type Trace } from './trace.js';

/** `rejectsUnused`: a variable or an import that nothing uses does not compile. */
export function outputIn({ events }: Trace, isCaptured: () => boolean, rejectsUnused: boolean): DebugOutput[] {
  const debugging = events.filter(({ meaning }) => meaning?.is === 'print' || meaning?.is === 'breakpoint');
  if (debugging.length === 0) return [];
  const calls = new Set(debugging.map(({ code }) => code));
  const output: DebugOutput[] = [];
  for (const event of debugging) {
    const kind = event.meaning?.is === 'print' ? 'print' : 'breakpoint';
    if (kind === 'print' && (isCaptured() || explainsAFailure(event, events))) continue;
    const { start, end } = event.code;
    const handedOver = kind === 'print' && !isOwnFlow(event.place);
    const removal = lineRemoval(event, calls);
    const compiles = removal && (!rejectsUnused || leavesNothingUnused(event));
    output.push({ kind, start, end, handedOver, undo: compiles ? removal : undefined });
  }
  return output;
}

/** A print in a branch that goes on to fail or to skip is that branch's message. */
function explainsAFailure({ code: print, place }: Event, events: readonly Event[]): boolean {
  const ends = ({ code, meaning }: Event): boolean =>
    code.kind === 'exit' || meaning?.is === 'skip' || (meaning?.is === 'check' && meaning.style === 'failure');
  const sharesItsBranch = ({ place: { conditional, steps } }: Event): boolean =>
    conditional && steps.some((step) => step.start <= print.start && print.end <= step.end);
  return place.conditional && events.some((other) => ends(other) && sharesItsBranch(other));
}

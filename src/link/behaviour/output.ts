/** Printing and breakpoints that were left in a test. */
import type { Edit } from '../../model/code.js';
import type { DebugOutput } from '../../model/tests.js';
import { contains } from '../../model/traverse.js';
import { type Event, isOwnFlow, type Trace } from './trace.js';

export function outputIn({ events }: Trace, isCaptured: () => boolean): DebugOutput[] {
  const output: DebugOutput[] = [];
  for (const event of events) {
    const kind = event.meaning?.is;
    if (kind !== 'print' && kind !== 'breakpoint') continue;
    if (kind === 'print' && (isCaptured() || explainsAFailure(event, events))) continue;
    const { start, end } = event.code;
    const handedOver = kind === 'print' && !isOwnFlow(event.place);
    output.push({ kind, start, end, handedOver, undo: lineRemoval(event) });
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

/** Safe only where the call has its lines to itself, runs nothing else, and leaves its block something. */
function lineRemoval({ code, place, use }: Event): Edit | undefined {
  if (use === 'used' || use === 'returned' || place.steps.length < 2 || code.kind !== 'chain') return undefined;
  const runsMore = code.links.some((link) =>
    link.args?.some((given) =>
      contains(
        given,
        (part) => part.kind === 'assignment' || (part.kind === 'chain' && part.links.some(({ args }) => args)),
      ),
    ),
  );
  const { text } = place.scope.file;
  const start = text.lastIndexOf('\n', place.step.start - 1) + 1;
  const lineEnd = text.indexOf('\n', code.end);
  const end = lineEnd < 0 ? text.length : lineEnd + 1;
  const isAlone = /^\s*(await\s+)?$/.test(text.slice(start, code.start)) && /^;?\s*$/.test(text.slice(code.end, end));
  return isAlone && !runsMore && !code.head && code.links.filter(({ args }) => args).length < 2
    ? { start, end, text: '' }
    : undefined;
}

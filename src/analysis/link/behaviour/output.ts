/** Printing and breakpoints that were left in a test. */
import type { Code } from '../../../model/code.js';
import type { DebugOutput } from '../../../model/tests.js';
import { contains } from '../../../model/traverse.js';
import type { Linker } from '../linker.js';
import { leavesNothingUnused, lineRemoval } from './removal.js';
import { type Event, isOwnFlow, type Trace } from './trace.js';

export function outputIn(
  linker: Linker,
  { events }: Trace,
  isCaptured: () => boolean,
  isChecked: boolean,
): DebugOutput[] {
  const debugging = events.filter(({ meaning }) => meaning?.is === 'print' || meaning?.is === 'breakpoint');
  if (debugging.length === 0) return [];
  const calls = new Set(debugging.map(({ code }) => code));
  const output: DebugOutput[] = [];
  for (const event of debugging) {
    const kind = event.meaning?.is === 'print' ? 'print' : 'breakpoint';
    if (kind === 'print' && (isCaptured() || explainsAFailure(event, events))) continue;
    const { start, end } = event.code;
    const handedOver = kind === 'print' && !isOwnFlow(event.place);
    const { rejectsUnused } = linker.sources.frontEnd(event.place.scope.file).vocabulary;
    // In a test with no check, to print a value may be the test: that it can be formatted, or for a person to read.
    const isNeeded = (!isChecked && printsAValue(event.code)) || (rejectsUnused && !leavesNothingUnused(event));
    output.push({ kind, start, end, handedOver, undo: isNeeded ? undefined : lineRemoval(linker, event, calls) });
  }
  return output;
}

function printsAValue(print: Code): boolean {
  const isValue = (part: Code): boolean =>
    part.kind === 'literal' ? /\{\w/.test(String(part.value)) : part.kind === 'chain' && part !== print;
  return contains(print, isValue);
}

/** A print in a branch that goes on to fail or to skip is that branch's message. */
function explainsAFailure({ code: print, place }: Event, events: readonly Event[]): boolean {
  const ends = ({ code, meaning }: Event): boolean =>
    code.kind === 'exit' || meaning?.is === 'skip' || (meaning?.is === 'check' && meaning.style === 'failure');
  const sharesItsBranch = ({ place: { conditional, steps } }: Event): boolean =>
    conditional && steps.some((step) => step.start <= print.start && print.end <= step.end);
  return place.conditional && events.some((other) => ends(other) && sharesItsBranch(other));
}

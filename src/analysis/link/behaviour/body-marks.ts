/** Skips and placeholders that are statements. */
import { reasonOf } from '../../languages/contract/terms.js';
import type { Mark } from '../../../model/tests.js';
import type { Linker } from '../linker.js';
import { type Event, everyFrame, type Trace, traceOf } from './trace.js';

export function marksIn(linker: Linker, { events }: Trace): Mark[] {
  const marks: Mark[] = [];
  for (let index = 0; index < events.length; index += 1) {
    const event = events[index]!;
    const found = markOf(event) ?? markThroughHelper(linker, event);
    if (found) marks.push(found);
  }
  return marks;
}

export function markOf({ code, call, meaning, place }: Event): Mark | undefined {
  const kind = meaning?.is;
  if (kind !== 'skip' && kind !== 'conditional-skip' && kind !== 'expected-failure' && kind !== 'todo')
    return undefined;
  const always = !place.conditional && everyFrame(place, ({ how }) => how === 'inline');
  if (kind === 'todo' && (!always || place.attempts.length > 0)) return undefined;
  if (!everyFrame(place, ({ how }) => how !== 'raises' && how !== 'stored')) return undefined;
  const { start, end } = code;
  const partial = !everyFrame(place, ({ how }) => how !== 'subtest');
  return {
    kind: kind === 'skip' && !always ? 'conditional-skip' : kind,
    start,
    end,
    partial,
    text: call && reasonOf(call),
  };
}

/** A helper such as `skipOnWindows(t)`. Whether it skips this caller is left open. */
function markThroughHelper(linker: Linker, { code, call, meaning, use, place }: Event): Mark | undefined {
  const target = meaning || use === 'used' || place.frame ? undefined : call?.hops.at(-1)?.target;
  const helper = target?.kind === 'routine' ? target.scopes[0] : undefined;
  if (!helper) return undefined;
  for (const event of traceOf(linker, helper).events) {
    const found = event.place.frame ? undefined : markOf(event);
    if (found?.kind === 'skip' || found?.kind === 'conditional-skip') {
      return { kind: 'conditional-skip', start: code.start, end: code.end, text: found.text };
    }
  }
  return undefined;
}

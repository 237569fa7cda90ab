/** Fixed waits of the test itself, made directly or through a function that only waits. */
import type { Scope } from '../../languages/contract/names.js';
import type { Constant, Link } from '../../../model/code.js';
import type { Wait } from '../../../model/tests.js';
import { entry, positional } from '../../../model/traverse.js';
import { wordsOf } from '../../../model/words.js';
import type { Runnable } from '../declarations/found.js';
import type { Linker } from '../linker.js';
import type { Arguments, LinkedCall } from '../names/parts.js';
import { routineOf } from '../names/scope.js';
import { type Event, isOwnFlow, type Trace, traceOf } from './trace.js';
import { purposeOf } from './wait-purpose.js';

const WAITING_NAME = /\b(sleep|delay|wait|pause|timeout|nap|settle)\b/;
const MAY_BE_WAITING_NAME = /sleep|delay|wait|pause|timeout|nap|settle/i;
const DEEPEST_HELPER = 3;
/** A function of more calls than this does a job of its own, of which the wait is a detail. */
const MOST_CALLS_IN_HELPER = 3;

interface Pause {
  milliseconds: number | undefined;
  async: boolean;
  alwaysReal: boolean;
  helper?: string;
}

export function waitsIn(linker: Linker, test: Runnable, trace: Trace, hasVirtualClock: () => boolean): Wait[] {
  const { events } = trace;
  const waits: Wait[] = [];
  for (let index = 0; index < events.length; index += 1) {
    const event = events[index]!;
    const pause = pauseOf(linker, event, undefined, 0);
    if (!pause || (!pause.alwaysReal && hasVirtualClock())) continue;
    if (pause.async && event.use !== 'awaited' && event.use !== 'returned') continue;
    const { start, end } = event.code;
    const previous = waits.at(-1);
    // `new Promise(… setTimeout …)` is one wait.
    if (previous && end <= previous.end && previous.milliseconds === pause.milliseconds) continue;
    const { milliseconds, helper } = pause;
    waits.push({ start, end, milliseconds, helper, purpose: purposeOf(linker, test, trace, event, milliseconds) });
  }
  return waits;
}

export function pauseOf(linker: Linker, event: Event, given: Arguments | undefined, depth: number): Pause | undefined {
  const { call, meaning, place, use } = event;
  if (!call || place.polling || (meaning ? meaning.is !== 'wait' : use === 'used') || !isOwnFlow(place))
    return undefined;
  if (meaning?.is === 'wait') {
    const milliseconds = meaning.duration(call.givenValues(given));
    return { milliseconds, async: meaning.async ?? false, alwaysReal: meaning.alwaysReal ?? false };
  }
  const last = call.hops.at(-1);
  if (!last?.link.args || depth === DEEPEST_HELPER) return undefined;
  let { target } = last;
  if (target.kind !== 'routine' && target.kind !== 'production') return undefined;
  const isNamedSo = MAY_BE_WAITING_NAME.test(last.link.name) && WAITING_NAME.test(wordsOf(last.link.name));
  if (target.kind === 'production') {
    // Only a plain function: a production object's method that waits is the thing under test.
    const takesATime =
      use === 'awaited' && last.link.args.length === 1 && typeof call.evaluate(last.link.args[0]) === 'number';
    if (!(isNamedSo || takesATime) || call.hops.length > 1) return undefined;
    target = linker.names.thorough.call(call.chain, call.scope).hops.at(-1)?.target ?? target;
  }
  const helper = target.kind === 'routine' && target.scopes.length === 1 ? target.scopes[0] : undefined;
  if (!helper) return undefined;
  const { events } = traceOf(linker, helper);
  if (events.length > MOST_CALLS_IN_HELPER * (isNamedSo ? 2 : 1)) return undefined;
  if (events.some((inner) => inner.meaning?.is === 'virtual-clock')) return undefined;
  const passed = argumentsFor(helper, last.link, call.givenValues(given), linker);
  for (const inner of events) {
    const pause = inner.place.conditional ? undefined : pauseOf(linker, inner, passed, depth + 1);
    if (pause && (!pause.async || inner.use === 'awaited' || inner.use === 'returned')) {
      return { ...pause, helper: last.link.name };
    }
  }
  return undefined;
}

/** Worked out only when asked for, since a constant may lie in a production file. */
export function argumentsFor(helper: Scope, link: Link, call: LinkedCall, { names }: Linker): Arguments {
  const parameters = routineOf(helper)?.parameters.filter((parameter) => !parameter.self) ?? [];
  const positionOf = (name: string): number => parameters.findLastIndex((parameter) => parameter.name === name);
  return {
    has: (name) => positionOf(name) >= 0,
    get(name): Constant | undefined {
      const index = positionOf(name);
      const passed = entry(link.args, name) ?? positional(link)[index] ?? link.args?.[index];
      return passed ? call.evaluate(passed) : names.evaluate(parameters[index]?.fallback, helper);
    },
  };
}

import type { CheckMeaning } from '../../languages/contract/vocabulary.js';
import type { Check } from '../../../model/tests.js';
import { checkMeaningOf } from '../behaviour/checks.js';
import type { Event, Trace } from '../behaviour/trace.js';
import type { Runnable } from '../declarations/found.js';
import type { Linker } from '../linker.js';
import { constancy } from './constant.js';
import { incompleteness } from './incomplete.js';
import type { Examined } from './subject.js';
import { swallowedHelper, swallowing } from './swallowed.js';
import { unawaitedCheck, unawaitedHelper } from './unawaited.js';
import { unreachability } from './unreachable.js';

/** The checks in a test's own text, and what only looks like one, each with the first reason why it cannot fail. */
export function checksIn(linker: Linker, test: Runnable, trace: Trace): Check[] {
  const { events } = trace;
  const checkEvents: Event[] = [];
  const meanings: CheckMeaning[] = [];
  for (let index = 0; index < events.length; index += 1) {
    const event = events[index]!;
    const meaning = checkMeaningOf(linker, event);
    if (!meaning) continue;
    checkEvents.push(event);
    meanings.push(meaning);
  }
  const examined: Examined = { linker, test, trace, checks: checkEvents };
  const checks: Check[] = [];
  let next = 0;
  for (let index = 0; index < events.length; index += 1) {
    const event = events[index]!;
    const meaning = next < meanings.length && checkEvents[next] === event ? meanings[next++] : undefined;
    if (!meaning && event.use === 'used' && event.place.attempts.length === 0) continue;
    const flaw = meaning
      ? (unreachability(examined, event, meaning) ??
        unawaitedCheck(examined, event, meaning) ??
        swallowing(examined, event, meaning) ??
        constancy(examined, event, meaning))
      : (incompleteness(examined, event) ?? unawaitedHelper(examined, event) ?? swallowedHelper(examined, event));
    if (meaning || flaw)
      checks.push({ start: event.code.start, end: event.code.end, style: meaning?.style ?? 'assertion', flaw });
  }
  return checks;
}

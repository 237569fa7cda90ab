import type { Check } from '../../model/tests.js';
import { checkMeaningOf } from '../behaviour/checks.js';
import type { Trace } from '../behaviour/trace.js';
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
  const meanings = trace.events.map((event) => checkMeaningOf(linker, event));
  const examined: Examined = { linker, test, trace, checks: trace.events.filter((_, index) => meanings[index]) };
  const checks: Check[] = [];
  for (const [index, event] of trace.events.entries()) {
    const meaning = meanings[index];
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

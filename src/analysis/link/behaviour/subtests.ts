/** Subtests that check nothing, and would hide behind a sibling that does. */
import { titleOf } from '../../languages/contract/terms.js';
import type { Behaviour } from '../../../model/tests.js';
import type { Runnable } from '../declarations/found.js';
import type { Linker } from '../linker.js';
import { marksIn } from './body-marks.js';
import { checkMeaningOf } from './checks.js';
import { evidenceFor } from './evidence.js';
import { HelperSearch } from './helper-search.js';
import { type Event, everyFrame, reaches, type Trace, traceOf } from './trace.js';

/** A step that its siblings build on, or that clears up after them. */
const STEP = /\b(?:set ?up|tear ?down|clean ?up|prepare|seed|init\w*)\b/i;

export function uncheckedSubtests(
  linker: Linker,
  test: Runnable,
  trace: Trace,
  refused: () => ReadonlySet<string>,
): Behaviour['uncheckedSubtests'] {
  const found: NonNullable<Behaviour['uncheckedSubtests']> = [];
  for (const event of trace.events) {
    const { call, meaning, place } = event;
    if (!call || !isSubtest(event) || meaning?.is !== 'runs' || !meaning.named) continue;
    // Options may skip it.
    const [title, body, more] = call.chain.links.at(-1)?.args ?? [];
    if (!title || body?.kind !== 'routine' || more || !everyFrame(place, ({ how }) => how === 'subtest')) continue;
    const isInside = ({ code }: Event): boolean => body.start <= code.start && code.end <= body.end;
    if (trace.events.some((inner) => isInside(inner) && (checkMeaningOf(linker, inner) || isSubtest(inner)))) continue;
    const scope = place.scope.enter(body);
    const own = traceOf(linker, scope);
    const name = titleOf(title, call);
    const comments = test.comments.filter(({ start }) => event.code.start <= start && start < body.end);
    const subtest = { ...test, name, titles: [...test.titles, name], scope, comments, wrappers: [], inputs: [] };
    if (
      STEP.test(name) ||
      marksIn(linker, own).length > 0 ||
      evidenceFor(linker, subtest, own, refused).answer !== 'no'
    )
      continue;
    if (!leavesAValue(subtest, own) && !isCheckedByParent(linker, test, trace, event))
      found.push({ name, nameStart: title.start });
  }
  return found.length > 0 ? found : undefined;
}

function isSubtest({ meaning }: Event): boolean {
  return meaning?.is === 'runs' && meaning.how === 'subtest';
}

/** It sets a variable from outside, which a later subtest may check. */
function leavesAValue({ scope }: Runnable, { stores }: Trace): boolean {
  return stores.some(({ code }) => {
    const root = code.kind === 'assignment' && code.target.kind === 'chain' ? code.target.links[0] : undefined;
    return root !== undefined && root.name !== '_' && scope.declarations(root.name).length === 0;
  });
}

/** By a strict double, by a function that runs at some other time, or afterwards. */
function isCheckedByParent(linker: Linker, test: Runnable, { events }: Trace, subtest: Event): boolean {
  if (reaches(linker, test.scope, (meaning) => meaning.is === 'check' && meaning.style === 'expectation')) return true;
  const isInASibling = ({ place }: Event): boolean =>
    !everyFrame(place, ({ how, routine }) => {
      return (
        how !== 'subtest' ||
        (routine !== undefined && routine.start < subtest.code.start && subtest.code.end <= routine.end)
      );
    });
  const mayRunLater = ({ code, place }: Event): boolean =>
    code.start >= subtest.code.end || !everyFrame(place, ({ how }) => how === 'subtest');
  const search = new HelperSearch(linker, test.scope);
  search.addTrace({
    events: events.filter((event) => mayRunLater(event) && !isInASibling(event)),
    mentions: [],
    stores: [],
  });
  return search.run().answer !== 'no';
}

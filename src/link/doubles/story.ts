/** A test with its set-up, as one list of what happens in order. */
import { type Kept, remembered } from '../../languages/contract/memo.js';
import type { Scope } from '../../languages/contract/names.js';
import type { Code } from '../../model/code.js';
import { type Event, traceOf, traceSteps } from '../behaviour/trace.js';
import type { Runnable } from '../declarations/found.js';
import type { Linker } from '../linker.js';
import { isTestCode, routineOf } from '../names/scope.js';
import { type Beat, beatsOf, type Survey, surveyOf } from './beats.js';
import { usesOf } from './uses.js';

/** One hook, fixture or enclosing scope. Tests share these. */
export interface Passage {
  beats: readonly Beat[];
  /** The beats that have uses. */
  telling: readonly Beat[];
}

/** Whether the code is what a check looks at. */
export function isFirstOperand(check: Code, code: Code): boolean {
  return check.kind === 'chain' && check.links.find(({ args }) => args?.length)?.args?.includes(code) === true;
}

const ofRoutines = new WeakMap<Scope, Kept<Passage>>();
const ofSurroundings = new WeakMap<Scope, Kept<Passage>>();

export function setUpOf(linker: Linker, test: Runnable): Passage[] {
  const { file, parent, owner } = test.scope;
  const passages = parent ? [surroundingsOf(linker, parent)] : [];
  for (const { role, scope } of test.hooks) if (role.startsWith('before')) passages.push(passageOf(linker, scope));
  const fixtures = linker.sources.frontEnd(file).conventions.fixturesOf?.(test.scope, linker.names) ?? [];
  for (const { scope } of fixtures) passages.push(passageOf(linker, scope));
  const decorators = test.wrappers.filter((wrapper) => wrapper.end < (owner?.end ?? 0));
  if (parent && decorators.length > 0) {
    const { events } = traceSteps(linker, decorators, parent);
    passages.push(passage(beatsOf(linker, surveyOf(linker, decorators, parent, events))));
  }
  return passages;
}

export function surveyOfRoutine(linker: Linker, routine: Scope): Survey {
  return surveyOf(linker, routine.steps, routine, traceOf(linker, routine).events);
}

/** What happens in the test itself. */
export function storyOf(linker: Linker, test: Scope, survey: Survey): readonly Beat[] {
  const beats = beatsOf(linker, survey);
  return survey.events.some(lazyValueAt) ? withLazyValues(linker, beats, new Set([test])) : beats;
}

function passage(beats: readonly Beat[]): Passage {
  return { beats, telling: beats.filter(({ uses }) => uses.length > 0) };
}

function passageOf(linker: Linker, routine: Scope): Passage {
  return remembered(ofRoutines, routine, () => passage(beatsOf(linker, surveyOfRoutine(linker, routine))));
}

/** What a group or a class and all around it do outside their tests and hooks: module mocks, fields, class decorators. */
function surroundingsOf(linker: Linker, scope: Scope): Passage {
  return remembered(ofSurroundings, scope, () => {
    const outer = scope.parent ? surroundingsOf(linker, scope.parent).beats : [];
    const isSetUp = (step: Code): boolean =>
      (step.kind === 'binding' && step.names.length > 0 && step.value?.kind !== 'routine') ||
      step.kind === 'assignment' ||
      (step.kind === 'chain' && usesOf(linker, linker.names.call(step, scope)).length > 0);
    const steps = [...(scope.owner?.kind === 'type' ? scope.owner.annotations : []), ...scope.steps.filter(isSetUp)];
    const { events, uses, stores } = surveyOf(linker, steps, scope, traceSteps(linker, steps, scope).events);
    const direct = events.filter(({ place }) => place.frame?.how !== 'stored');
    const beats = [...outer, ...passage(beatsOf(linker, { events: direct, uses, stores })).telling];
    return { beats, telling: beats };
  });
}

/** A function of the same file that takes nothing, such as RSpec's `subject`, happens where it is named. */
export function lazyValueAt({ call, place }: Event): Scope | undefined {
  const first = call?.hops[0];
  const routine = first?.target.kind === 'routine' && !first.link.args?.length ? first.target.scopes[0] : undefined;
  return routine?.file === place.scope.file && routineOf(routine)?.returnsLast && isTestCode(routine)
    ? routine
    : undefined;
}

function withLazyValues(linker: Linker, beats: readonly Beat[], seen: Set<Scope>): Beat[] {
  return beats.flatMap((beat) => {
    const routine = beat.event && lazyValueAt(beat.event);
    if (!routine) return [beat];
    const second = beat.event?.call?.hops[1];
    const inner = seen.has(routine) ? [] : withLazyValues(linker, passageOf(linker, routine).beats, seen.add(routine));
    const isChecked = beats.some((check) => check.isCheck && isFirstOperand(check.code, beat.code));
    const arranges = second !== undefined || (beat.event?.use === 'used' && !isChecked);
    const named = inner.map((one) => ({ ...one, namedAt: beat.code, isArranging: arranges || one.isArranging }));
    return second ? [...named, beat] : named;
  });
}

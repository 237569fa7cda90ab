/** A test with its set-up, as one list of what happens in order. */
import { type Kept, remembered } from '../../languages/contract/memo.js';
import type { Scope } from '../../languages/contract/names.js';
import { PerScope } from '../../languages/contract/per-scope.js';
import type { Code } from '../../../model/code.js';
import { traceOf, traceSteps } from '../behaviour/trace.js';
import type { Runnable } from '../declarations/found.js';
import type { Linker } from '../linker.js';
import { type Beat, beatsOf, lazyValueAt, type Survey, surveyOf } from './beats.js';
import type { Telling } from './live.js';
import { installs, usesOf } from './uses.js';

/** One hook, fixture or enclosing scope. Tests share these. */
export interface Passage {
  beats: readonly Beat[];
  telling: readonly Telling[];
  installsAny: boolean;
}

const EMPTY: Passage = { beats: [], telling: [], installsAny: false };

/** Whether the code is what a check looks at. */
export function isFirstOperand(check: Code, code: Code): boolean {
  return check.kind === 'chain' && check.links.find(({ args }) => args?.length)?.args?.includes(code) === true;
}

const ofRoutines = new PerScope<Kept<Passage>>();
const ofSurroundings = new PerScope<Kept<Passage>>();

export function setUpOf(linker: Linker, test: Runnable): Passage[] {
  const { file, parent, owner } = test.scope;
  const passages = parent ? [surroundingsOf(linker, parent)] : [];
  for (const { role, scope } of test.hooks) if (role.startsWith('before')) passages.push(passageOf(linker, scope));
  const fixtures = linker.sources.frontEnd(file).conventions.fixturesOf?.(test.scope, linker.names) ?? [];
  for (const { scope } of fixtures) passages.push(passageOf(linker, scope));
  const decorators = test.wrappers.filter((wrapper) => wrapper.end < (owner?.end ?? 0));
  if (parent && decorators.length > 0) {
    passages.push(passage(beatsOf(linker, surveyOf(linker, traceSteps(linker, decorators, parent), parent))));
  }
  return passages;
}

export function surveyOfRoutine(linker: Linker, routine: Scope): Survey {
  return surveyOf(linker, traceOf(linker, routine), routine);
}

/** What happens in the test itself. */
export function storyOf(linker: Linker, test: Scope, survey: Survey): readonly Beat[] {
  const beats = beatsOf(linker, survey);
  return survey.hasLazyValues ? withLazyValues(linker, beats, new Set([test])) : beats;
}

function passage(beats: readonly Beat[]): Passage {
  const telling = beats.filter(hasUses).map((beat) => ({ beat, installed: undefined }));
  return { beats, telling, installsAny: beats.some(({ uses }) => uses.some(installs)) };
}

function hasUses({ uses }: Beat): boolean {
  return uses.length > 0;
}

function passageOf(linker: Linker, routine: Scope): Passage {
  return remembered(ofRoutines, routine, () => passage(beatsOf(linker, surveyOfRoutine(linker, routine))));
}

/** What a group or a class and all around it do outside their tests and hooks: module mocks, fields, class decorators. */
function surroundingsOf(linker: Linker, scope: Scope): Passage {
  return remembered(ofSurroundings, scope, () => {
    const outer = scope.parent ? surroundingsOf(linker, scope.parent) : EMPTY;
    const own = passage(surroundingBeats(linker, scope));
    if (own.beats.length === 0) return outer;
    return {
      beats: outer.beats.concat(own.beats),
      telling: outer.telling.concat(own.telling),
      installsAny: outer.installsAny || own.installsAny,
    };
  });
}

function surroundingBeats(linker: Linker, scope: Scope): Beat[] {
  const steps: Code[] = scope.owner?.kind === 'type' ? scope.owner.annotations.slice() : [];
  for (const step of scope.steps) if (isSetUp(linker, step, scope)) steps.push(step);
  if (steps.length === 0) return [];
  const { events, uses, stores } = surveyOf(linker, traceSteps(linker, steps, scope), scope);
  if (uses.size === 0 && stores.length === 0) return [];
  const direct = events.filter(({ place }) => place.frame?.how !== 'stored');
  return beatsOf(linker, { events: direct, uses, stores }).filter(hasUses);
}

function isSetUp(linker: Linker, step: Code, scope: Scope): boolean {
  if (step.kind === 'chain') return usesOf(linker, linker.names.call(step, scope)).length > 0;
  return step.kind === 'binding' ? step.names.length > 0 && step.value?.kind !== 'routine' : step.kind === 'assignment';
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

/** A test with its set-up, as one list of what happens in order. */
import type { DoubleUse } from '../../languages/contract/doubles.js';
import type { Scope } from '../../languages/contract/names.js';
import type { Code, Span } from '../../model/code.js';
import { forEachPart, walk } from '../../model/traverse.js';
import { checkMeaningOf } from '../behaviour/checks.js';
import { type Event, type Trace, traceOf, traceSteps } from '../behaviour/trace.js';
import type { Runnable } from '../declarations/found.js';
import type { Linker } from '../linker.js';
import { isSelf, isTestCode, routineOf } from '../names/scope.js';
import { creationOf, usesOf } from './uses.js';

export interface Beat {
  code: Code;
  scope: Scope;
  /** Missing for a binding or an assignment. */
  event?: Event;
  uses: readonly DoubleUse[];
  /** The variable or field that is given the double that it creates. */
  holder?: Code;
  /** Where its doubles stop being live, when that is the end of a `with` block. */
  until?: number;
  isCheck: boolean;
  /** It is written inside a call of the mocking library, so it does not run for its own sake. */
  isQuoted: boolean;
  /** It makes a value that the test only uses, as in a `let` that is an argument. */
  isArranging?: boolean;
  /** Where the test names the lazy value that it is part of. */
  namedAt?: Code;
}

export interface Story {
  setUp: readonly Beat[];
  test: readonly Beat[];
}

export function holds(outer: Span, inner: Span): boolean {
  return outer.start <= inner.start && inner.end <= outer.end;
}

/** Whether the code is what a check looks at. */
export function isFirstOperand(check: Code, code: Code): boolean {
  return check.kind === 'chain' && check.links.find(({ args }) => args?.length)?.args?.includes(code) === true;
}

const ofRoutines = new WeakMap<Scope, Beat[]>();
const ofSurroundings = new WeakMap<Scope, Beat[]>();

export function storyOf(linker: Linker, test: Runnable): Story {
  const { file, parent } = test.scope;
  const around: Scope[] = [];
  for (let scope = parent; scope; scope = scope.parent) around.unshift(scope);
  const fixtures = linker.sources.frontEnd(file).conventions.fixturesOf?.(test.scope, linker.names) ?? [];
  const before = [...test.hooks.filter(({ role }) => role.startsWith('before')), ...fixtures];
  const decorators = test.wrappers.filter((wrapper) => wrapper.end < (test.scope.owner?.end ?? 0));
  return {
    setUp: [
      ...around.flatMap((scope) => surroundingBeats(linker, scope)),
      ...before.flatMap(({ scope }) => routineBeats(linker, scope)),
      ...(parent && decorators.length > 0
        ? beatsOf(linker, decorators, parent, traceSteps(linker, decorators, parent))
        : []),
    ],
    test: withLazyValues(linker, routineBeats(linker, test.scope), new Set([test.scope])),
  };
}

function routineBeats(linker: Linker, routine: Scope): Beat[] {
  let beats = ofRoutines.get(routine);
  if (!beats) ofRoutines.set(routine, (beats = beatsOf(linker, routine.steps, routine, traceOf(linker, routine))));
  return beats;
}

/** What a file, a group or a class does outside its tests and hooks: module mocks, fields, class decorators. */
function surroundingBeats(linker: Linker, scope: Scope): Beat[] {
  let beats = ofSurroundings.get(scope);
  if (!beats) {
    const isSetUp = (step: Code): boolean =>
      (step.kind === 'binding' && step.names.length > 0 && step.value?.kind !== 'routine') ||
      step.kind === 'assignment' ||
      (step.kind === 'chain' && usesOf(linker, linker.names.call(step, scope)).length > 0);
    const steps = [...(scope.owner?.kind === 'type' ? scope.owner.annotations : []), ...scope.steps.filter(isSetUp)];
    const { events, mentions } = traceSteps(linker, steps, scope);
    const direct = events.filter(({ place }) => place.frame?.how !== 'stored');
    beats = beatsOf(linker, steps, scope, { events: direct, mentions }).filter(({ uses }) => uses.length > 0);
    ofSurroundings.set(scope, beats);
  }
  return beats;
}

/** A function of the same file that takes nothing, such as RSpec's `subject`, happens where it is named. */
function withLazyValues(linker: Linker, beats: readonly Beat[], seen: Set<Scope>): Beat[] {
  return beats.flatMap((beat) => {
    const [first, second] = beat.event?.call?.hops ?? [];
    const routine = first?.target.kind === 'routine' && !first.link.args?.length ? first.target.scopes[0] : undefined;
    if (routine?.file !== beat.scope.file || !routineOf(routine)?.returnsLast || !isTestCode(routine)) return [beat];
    const inner = seen.has(routine) ? [] : withLazyValues(linker, routineBeats(linker, routine), seen.add(routine));
    const isChecked = beats.some((check) => check.isCheck && isFirstOperand(check.code, beat.code));
    const arranges = second !== undefined || (beat.event?.use === 'used' && !isChecked);
    const named = inner.map((one) => ({ ...one, namedAt: beat.code, isArranging: arranges || one.isArranging }));
    return second ? [...named, beat] : named;
  });
}

function beatsOf(linker: Linker, steps: readonly Code[], scope: Scope, { events }: Trace): Beat[] {
  const beats: Beat[] = [];
  const quoting: Span[] = [];
  for (const event of events) {
    const { call, place } = event;
    const uses = call && event.code.kind === 'chain' ? usesOf(linker, call) : [];
    const during = uses.find((use) => use.does === 'replace')?.during;
    const code = during ? { ...event.code, end: during.start } : event.code;
    const isQuoted = quoting.some((outer) => holds(outer, code));
    if (uses.some(({ does }) => does !== 'create' && does !== 'nothing')) quoting.push(code);
    const until =
      during?.end ?? (place.step.kind === 'block' && place.step.role === 'with' ? place.step.end : undefined);
    beats.push({
      code,
      scope: place.scope,
      event,
      uses,
      until,
      isQuoted,
      isCheck: checkMeaningOf(linker, event) !== undefined,
    });
  }
  beats.push(...beats.flatMap((beat) => actionBefore(linker, beat) ?? []));
  for (const step of steps) addStores(linker, step, scope, beats);
  return beats.toSorted((a, b) => a.code.end - b.code.end || b.code.start - a.code.start);
}

/** In `depot.free().shouldBe(39)` the call and its check are one chain. */
function actionBefore({ names }: Linker, { code, scope, event, isCheck, uses }: Beat): Beat | undefined {
  if (!isCheck || !event || uses.length > 0 || code.kind !== 'chain') return undefined;
  const links = code.links.slice(
    0,
    Math.max(
      0,
      code.links.findIndex(({ name }) => /^(should|Should|must_|wont_)/.test(name)),
    ),
  );
  const last = links.at(-1);
  if (!last || !links.some(({ args }) => args) || /^(expect|_|value)$/.test(links[0]?.name ?? '')) return undefined;
  const action = { ...code, end: last.end, links };
  const own: Event = { ...event, code: action, call: names.call(action, scope), meaning: undefined, use: 'used' };
  return { code: action, scope, event: own, uses: [], isCheck: false, isQuoted: false };
}

/** Notes who holds each created double, and the assignments that put one in a member's place. */
function addStores(linker: Linker, step: Code, scope: Scope, beats: Beat[]): void {
  walk(step, (code) => {
    if (code.kind === 'routine' || code.kind === 'type') {
      if (code.kind === 'routine' && !code.name)
        forEachPart(code, (part) => addStores(linker, part, scope.enter(code), beats));
      return false;
    }
    if (code.kind !== 'binding' && code.kind !== 'assignment') return true;
    const add = (uses: readonly DoubleUse[], holder?: Code): void =>
      void beats.push({ code, scope, uses, holder, isCheck: false, isQuoted: false });
    let value = code.value ?? code;
    while (value.kind === 'assignment') value = value.value;
    const created =
      creationOf(linker, value, scope) ?? (code.kind === 'binding' ? creationOf(linker, code, scope) : undefined);
    const told =
      code.kind === 'assignment'
        ? linker.sources.frontEnd(scope.file).doubling?.ofAssignment?.(code, scope, linker.names)
        : undefined;
    if (told) add(told);
    else if (code.kind === 'assignment' && isMember(code.target, scope)) {
      const answer = created?.answer ?? (value.kind === 'routine' ? 'computed' : undefined);
      add(answer ? [{ does: 'replace', what: { on: code.target }, answer, family: created?.family }] : []);
    } else if (created) {
      const holder = code.kind === 'assignment' ? code.target : nameChain(code.names[0]?.name ?? '', code.end);
      const own = beats.find((beat) => beat.code === value);
      if (own) own.holder = holder;
      else add([created], holder);
    }
    return true;
  });
}

/** A member of another object, and not a variable or one of the test's own fields. */
function isMember(target: Code, scope: Scope): boolean {
  if (target.kind !== 'chain') return false;
  return target.head !== undefined || target.links.length > (isSelf(target.links[0]?.name ?? '', scope) ? 2 : 1);
}

function nameChain(name: string, at: number): Code {
  return { kind: 'chain', start: at, end: at, links: [{ name, start: at, end: at }] };
}

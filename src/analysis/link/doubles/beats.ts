/** What a list of steps does, in order, as far as doubles go. */
import type { DoubleUse } from '../../languages/contract/doubles.js';
import type { Scope } from '../../languages/contract/names.js';
import type { Code, Link, Span } from '../../../model/code.js';
import { checkMeaningOf } from '../behaviour/checks.js';
import type { Event, Trace } from '../behaviour/trace.js';
import type { Linker } from '../linker.js';
import { isTestCode, routineOf } from '../names/scope.js';
import { type Store, storesIn } from './stores.js';
import { doublingOf, installs, NO_USES, usesOf } from './uses.js';

export interface Beat {
  code: Code;
  scope: Scope;
  /** Missing for a binding or an assignment. */
  event: Event | undefined;
  uses: readonly DoubleUse[];
  /** The variable or field that is given the double that it creates. */
  holder: Code | undefined;
  /** Where its doubles stop being live, when that is the end of a `with` block. */
  until: number | undefined;
  isCheck: boolean;
  /** It is written inside a call of the mocking library, so it does not run for its own sake. */
  isQuoted: boolean;
  /** It makes a value that the test only uses, as in a `let` that is an argument. */
  isArranging: boolean;
  /** Where the test names the lazy value that it is part of. */
  namedAt: Code | undefined;
}

/** What steps have to do with doubles. For most that is nothing, and they need no beats. */
export interface Survey {
  events: readonly Event[];
  /** The calls that have any. */
  uses: ReadonlyMap<Code, readonly DoubleUse[]>;
  stores: readonly Store[];
  hasLazyValues: boolean;
  installsAny: boolean;
}

const FLUENT_CHECK = /^(?:should|Should|must_|wont_)/;
const NO_CALLS: Survey['uses'] = new Map();

export function holds(outer: Span, inner: Span): boolean {
  return outer.start <= inner.start && inner.end <= outer.end;
}

export function beatAt(
  code: Code,
  scope: Scope,
  event: Event | undefined,
  uses: readonly DoubleUse[],
  holder?: Code,
): Beat {
  return {
    code,
    scope,
    event,
    uses,
    holder,
    until: undefined,
    isCheck: false,
    isQuoted: false,
    isArranging: false,
    namedAt: undefined,
  };
}

export function surveyOf(linker: Linker, trace: Trace, scope: Scope): Survey {
  const { events } = trace;
  const doubling = doublingOf(linker, scope);
  let found: Map<Code, readonly DoubleUse[]> | undefined;
  let hasLazyValues = false;
  let installsAny = false;
  for (const event of events) {
    const { call, code } = event;
    hasLazyValues ||= lazyValueAt(event) !== undefined;
    // What is thrown has no use.
    const uses = call?.chain === code ? usesOf(linker, call, doubling) : NO_USES;
    if (uses.length === 0) continue;
    (found ??= new Map()).set(code, uses);
    installsAny ||= uses.some(installs);
  }
  const uses = found ?? NO_CALLS;
  const stores = storesIn(linker, trace, scope, uses);
  for (const store of stores) installsAny ||= store.uses.some(installs);
  return { events, uses, stores, hasLazyValues, installsAny };
}

/** A function of the same file that takes nothing, such as RSpec's `subject`, happens where it is named. */
export function lazyValueAt({ call, place }: Event): Scope | undefined {
  const first = call?.hops[0];
  if (first?.target.kind !== 'routine' || first.link.args?.length) return undefined;
  const routine = first.target.scopes[0];
  return routine?.file === place.scope.file && routineOf(routine)?.returnsLast && isTestCode(routine)
    ? routine
    : undefined;
}

export function beatsOf(linker: Linker, { events, uses, stores }: Pick<Survey, 'events' | 'uses' | 'stores'>): Beat[] {
  const beats: Beat[] = [];
  const actions: Beat[] = [];
  const quoting: Span[] = [];
  for (const event of events) {
    const { scope, step } = event.place;
    const beat = beatAt(event.code, scope, event, uses.get(event.code) ?? NO_USES);
    const during = beat.uses.length > 0 ? beat.uses.find((use) => use.does === 'replace')?.during : undefined;
    if (during) beat.code = { ...event.code, end: during.start };
    for (const outer of quoting) beat.isQuoted ||= holds(outer, beat.code);
    beat.isCheck = checkMeaningOf(linker, event) !== undefined;
    if (beat.uses.length > 0) {
      beat.until = during?.end ?? (step.kind === 'block' && step.role === 'with' ? step.end : undefined);
      if (beat.uses.some(({ does }) => does !== 'create' && does !== 'nothing')) quoting.push(beat.code);
    } else if (beat.isCheck) {
      const action = actionBefore(linker, event);
      if (action) actions.push(action);
    }
    beats.push(beat);
  }
  for (const action of actions) beats.push(action);
  for (const store of stores) {
    const own = store.holder && beats.find((beat) => beat.code === store.value);
    if (own) own.holder = store.holder;
    else beats.push(beatAt(store.code, store.scope, undefined, store.uses, store.holder));
  }
  return beats.toSorted((a, b) => a.code.end - b.code.end || b.code.start - a.code.start);
}

function startsACheck({ name }: Link): boolean {
  return FLUENT_CHECK.test(name);
}

/** In `depot.free().shouldBe(39)` the call and its check are one chain. */
function actionBefore({ names }: Linker, event: Event): Beat | undefined {
  const { code, place } = event;
  if (code.kind !== 'chain') return undefined;
  const first = code.links[0]?.name;
  if (first === 'expect' || first === '_' || first === 'value') return undefined;
  const links = code.links.slice(0, Math.max(0, code.links.findIndex(startsACheck)));
  const last = links.at(-1);
  if (!last || !links.some(({ args }) => args)) return undefined;
  const action: Code = { kind: 'chain', start: code.start, end: last.end, head: code.head, links };
  const own: Event = { ...event, code: action, call: names.call(action, place.scope), meaning: undefined, use: 'used' };
  return beatAt(action, place.scope, own, NO_USES);
}

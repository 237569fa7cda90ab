/** The steps of a piece of code: its calls, checks and assignments in order, with what each does to doubles. */
import type { DoubleUse } from '../../languages/contract/doubles.js';
import type { Scope } from '../../languages/contract/names.js';
import type { Code, Link, Span } from '../../../model/code.js';
import { checkMeaningOf } from '../behaviour/checks.js';
import type { Event, Trace } from '../behaviour/trace.js';
import type { Linker } from '../linker.js';
import { isTestCode, routineOf } from '../names/scope.js';
import { type Store, storesIn } from './stores.js';
import { doubleTableOf, installs, NO_USES, usesOf } from './uses.js';

export interface Step {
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

/** What a piece of code has to do with doubles. For most that is nothing, and its steps are never listed. */
export interface DoubleScan {
  events: readonly Event[];
  /** The calls that have any. */
  uses: ReadonlyMap<Code, readonly DoubleUse[]>;
  stores: readonly Store[];
  hasLazyValues: boolean;
  installsAny: boolean;
}

const FLUENT_CHECK = /^(?:should|Should|must_|wont_)/;
const NO_CALLS: DoubleScan['uses'] = new Map();

export function holds(outer: Span, inner: Span): boolean {
  return outer.start <= inner.start && inner.end <= outer.end;
}

export function stepAt(
  code: Code,
  scope: Scope,
  event: Event | undefined,
  uses: readonly DoubleUse[],
  holder?: Code,
): Step {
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

export function scanForDoubles(linker: Linker, trace: Trace, scope: Scope): DoubleScan {
  const { events } = trace;
  const doubleTable = doubleTableOf(linker, scope);
  let found: Map<Code, readonly DoubleUse[]> | undefined;
  let hasLazyValues = false;
  let installsAny = false;
  for (const event of events) {
    const { call, code } = event;
    hasLazyValues ||= lazyValueAt(event) !== undefined;
    // What is thrown has no use.
    const uses = call?.chain === code ? usesOf(linker, call, doubleTable) : NO_USES;
    if (uses.length === 0) continue;
    (found ??= new Map()).set(code, uses);
    installsAny ||= uses.some(installs);
  }
  const uses = found ?? NO_CALLS;
  const stores = storesIn(linker, trace, scope, uses);
  for (const store of stores) installsAny ||= store.uses.some(installs);
  return { events, uses, stores, hasLazyValues, installsAny };
}

/** A function of the same file that takes nothing, such as a spec's `subject`, happens where it is named. */
export function lazyValueAt({ call, place }: Event): Scope | undefined {
  const first = call?.hops[0];
  if (first?.target.kind !== 'routine' || first.link.args?.length) return undefined;
  const routine = first.target.scopes[0];
  return routine?.file === place.scope.file && routineOf(routine)?.returnsLast && isTestCode(routine)
    ? routine
    : undefined;
}

export function stepsOf(
  linker: Linker,
  { events, uses, stores }: Pick<DoubleScan, 'events' | 'uses' | 'stores'>,
): Step[] {
  const steps: Step[] = [];
  const actions: Step[] = [];
  const quoting: Span[] = [];
  for (const event of events) {
    const { scope, step: statement } = event.place;
    const step = stepAt(event.code, scope, event, uses.get(event.code) ?? NO_USES);
    const during = step.uses.length > 0 ? step.uses.find((use) => use.does === 'replace')?.during : undefined;
    if (during) step.code = { ...event.code, end: during.start };
    for (const outer of quoting) step.isQuoted ||= holds(outer, step.code);
    step.isCheck = checkMeaningOf(linker, event) !== undefined;
    if (step.uses.length > 0) {
      step.until = during?.end ?? (statement.kind === 'block' && statement.role === 'with' ? statement.end : undefined);
      if (step.uses.some(({ does }) => does !== 'create' && does !== 'nothing')) quoting.push(step.code);
    } else if (step.isCheck) {
      const action = actionBefore(linker, event);
      if (action) actions.push(action);
    }
    steps.push(step);
  }
  for (const action of actions) steps.push(action);
  for (const store of stores) {
    const own = store.holder && steps.find((step) => step.code === store.value);
    if (own) own.holder = store.holder;
    else steps.push(stepAt(store.code, store.scope, undefined, store.uses, store.holder));
  }
  return steps.toSorted((a, b) => a.code.end - b.code.end || b.code.start - a.code.start);
}

function startsACheck({ name }: Link): boolean {
  return FLUENT_CHECK.test(name);
}

/** In `depot.free().shouldBe(39)` the call and its check are one chain. */
function actionBefore({ names }: Linker, event: Event): Step | undefined {
  const { code, place } = event;
  if (code.kind !== 'chain') return undefined;
  const first = code.links[0]?.name;
  if (first === 'expect' || first === '_' || first === 'value') return undefined;
  const links = code.links.slice(0, Math.max(0, code.links.findIndex(startsACheck)));
  const last = links.at(-1);
  if (!last || !links.some(({ args }) => args)) return undefined;
  const action: Code = { kind: 'chain', start: code.start, end: last.end, head: code.head, links };
  const own: Event = { ...event, code: action, call: names.call(action, place.scope), meaning: undefined, use: 'used' };
  return stepAt(action, place.scope, own, NO_USES);
}

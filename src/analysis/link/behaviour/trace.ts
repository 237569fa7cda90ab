/** Flattens a routine into the things that it does, each with the circumstances that it happens in. */
import { keep, type Kept, reuse } from '../../languages/contract/memo.js';
import type { Scope } from '../../languages/contract/names.js';
import { PerScope } from '../../languages/contract/per-scope.js';
import type { Meaning } from '../../languages/contract/vocabulary.js';
import type {
  Assignment,
  Attempt,
  Binding,
  Block,
  Chain,
  Code,
  Exit,
  Operation,
  Routine,
} from '../../../model/code.js';
import { contains, isCalled, unlabelled } from '../../../model/traverse.js';
import type { Linker } from '../linker.js';
import type { LinkedCall } from '../names/parts.js';
import { routineOf, type Scoped } from '../names/scope.js';

/** What becomes of a value. */
export type Use = 'dropped' | 'awaited' | 'returned' | 'used';

/** A nested function or a special block, and how it comes to run. */
export interface Frame {
  /** `handed`: given to code that we know nothing of. `stored`: only declared or kept in a value. */
  how: (Meaning & { is: 'runs' })['how'] | 'raises' | 'deferred' | 'handed' | 'stored';
  parent: Frame | undefined;
  steps: readonly Code[];
  routine?: Routine;
  /** The call that it is given to. */
  enclosingCall?: Event;
  /** It holds a check. */
  checks: boolean;
}

export interface Place {
  scope: Scope;
  frame: Frame | undefined;
  /** The list of steps that it is in, and the step that it is part of. */
  steps: readonly Code[];
  step: Code;
  conditional: boolean;
  /** In a loop that goes on until something holds. */
  polling: boolean;
  /** The `try` blocks around it in its own function, from the outside in. */
  attempts: readonly Attempt[];
  /** The exit before it that always runs. */
  deadAfter: Exit | undefined;
}

export interface Event {
  /** A call, a `throw`, or a comparison that stands alone. */
  code: Chain | Exit | Operation;
  /** For a `throw`, what is thrown. */
  call: LinkedCall | undefined;
  meaning: Meaning | undefined;
  use: Use;
  place: Place;
}

export interface Trace {
  /** A call comes before the calls in its arguments. */
  events: Event[];
  /** Names that are passed on and not called. They are resolved only when needed. */
  mentions: Scoped<Chain>[];
  stores: Scoped<Binding | Assignment>[];
}

const COMPARISONS = new Set(['==', '!=', '<', '<=', '>', '>=', 'in']);
const NO_ATTEMPTS: readonly Attempt[] = [];
const traces = new PerScope<Kept<Trace>>();

export function traceOf(linker: Linker, routine: Scope): Trace {
  const known = traces.get(routine);
  if (known) return reuse(known);
  const last = routineOf(routine)?.returnsLast ? 'returned' : 'dropped';
  return traces.set(
    routine,
    keep(() => traceSteps(linker, routine.steps, routine, last)),
  ).value;
}

/** Whether the routine, or a helper close below it, makes a call of some meaning. */
export function reaches(linker: Linker, routine: Scope, test: (meaning: Meaning) => boolean, helperDepth = 2): boolean {
  for (const { meaning, call } of traceOf(linker, routine).events) {
    if (meaning && test(meaning)) return true;
    if (meaning || !call || helperDepth === 0) continue;
    for (const hop of call.hops) {
      for (const helper of call.routinesAt(hop)) if (reaches(linker, helper, test, helperDepth - 1)) return true;
    }
  }
  return false;
}

export function traceSteps(linker: Linker, steps: readonly Code[], scope: Scope, last: Use = 'dropped'): Trace {
  const tracer = new Tracer(linker);
  tracer.steps(steps, surroundings(scope, undefined, false, false, NO_ATTEMPTS, undefined), last);
  return { events: tracer.events, mentions: tracer.mentions, stores: tracer.stores };
}

type Around = Omit<Place, 'steps' | 'step'>;

/** Written out, like every `Place`, since a spread is many times slower. */
function surroundings(
  scope: Scope,
  frame: Frame | undefined,
  conditional: boolean,
  polling: boolean,
  attempts: readonly Attempt[],
  deadAfter: Exit | undefined,
): Around {
  return { scope, frame, conditional, polling, attempts, deadAfter };
}

function placeLike(place: Place, conditional: boolean, polling = place.polling, attempts = place.attempts): Place {
  const { scope, frame, steps, step, deadAfter } = place;
  return { scope, frame, steps, step, conditional, polling, attempts, deadAfter };
}

function leaves(code: Code): boolean {
  const { kind } = code;
  if (kind === 'block') return code.heads.some(leaves) || code.arms.some(holdsAnExit);
  if (kind !== 'attempt') return kind === 'exit';
  return holdsAnExit(code.steps) || code.handlers.some(({ steps }) => holdsAnExit(steps)) || holdsAnExit(code.after);
}

function holdsAnExit(steps: readonly Code[]): boolean {
  return steps.some(leaves);
}

class Tracer {
  // Not one literal: V8 copies a literal that holds others in a slow way.
  readonly events: Trace['events'] = [];
  readonly mentions: Trace['mentions'] = [];
  readonly stores: Trace['stores'] = [];

  constructor(private readonly linker: Linker) {}

  steps(steps: readonly Code[], around: Around, last: Use): void {
    const { scope, frame, polling, attempts } = around;
    let { conditional, deadAfter } = around;
    for (let index = 0; index < steps.length; index += 1) {
      const step = steps[index]!;
      const place = { scope, frame, steps, step, conditional, polling, attempts, deadAfter };
      this.#visit(step, place, index === steps.length - 1 ? last : 'dropped');
      if (step.kind === 'exit' && step.how !== 'jump') deadAfter ??= step;
      conditional ||= leaves(step);
    }
  }

  #visit(code: Code, place: Place, use: Use): void {
    switch (code.kind) {
      case 'literal':
      case 'import':
        return;
      case 'chain':
        return void this.#chain(code, place, use);
      case 'routine':
        return this.#nested(code, place, 'stored');
      case 'type':
        return this.#enter(code.steps, { ...place, scope: place.scope.enter(code), deadAfter: undefined }, 'stored');
      case 'exit':
        return this.#exit(code, place);
      case 'operation':
        return this.#operation(code, place, use);
      case 'block':
        return this.#block(code, place, use);
      case 'attempt':
        this.steps(code.steps, placeLike(place, place.conditional, place.polling, [...place.attempts, code]), use);
        for (const handler of code.handlers) this.steps(handler.steps, placeLike(place, true), use);
        return this.steps(code.after, place, 'dropped');
      case 'collection':
        for (let index = 0; index < code.items.length; index += 1) this.#visit(code.items[index]!, place, 'used');
        return;
      case 'assignment':
        this.stores.push({ code, scope: place.scope });
        this.#visit(code.value, place, 'used');
        return this.#visit(code.target, place, 'used');
      case 'labelled':
        return this.#visit(code.value, place, 'used');
      case 'binding':
        this.stores.push({ code, scope: place.scope });
        if (code.value) this.#visit(code.value, place, 'used');
    }
  }

  #emit(event: Event): Event {
    this.events.push(event);
    if (event.meaning?.is === 'check') {
      for (let frame = event.place.frame; frame; frame = frame.parent) frame.checks = true;
    }
    return event;
  }

  #chain(chain: Chain, place: Place, use: Use, thrown?: Exit): Event | undefined {
    if (use === 'used' && !thrown && !isCalled(chain)) {
      this.mentions.push({ code: chain, scope: place.scope });
      if (chain.head) this.#visit(chain.head, place, 'used');
      return undefined;
    }
    const { names, termLookup } = this.linker;
    const call = names.resolve(chain, place.scope);
    const event = this.#emit({ code: thrown ?? chain, call, meaning: termLookup.meaningOf(call), use, place });
    const head = chain.head;
    if (head?.kind === 'routine') {
      const runsBeside = head.modifiers.includes('async') && (use === 'used' || use === 'dropped');
      this.#nested(head, place, chain.links[0]?.name === '' ? (runsBeside ? 'aside' : 'inline') : 'stored', event);
    } else if (head) this.#visit(head, place, 'used');
    // Only the first function is expected to raise; a later one inspects the error.
    let raises = event.meaning?.is === 'check' && event.meaning.style === 'raises';
    for (let at = 0; at < call.hops.length; at += 1) {
      const hop = call.hops[at]!;
      const { args } = hop.link;
      for (let index = 0; args && index < args.length; index += 1) {
        const given = unlabelled(args[index]!);
        if (given.kind !== 'routine') this.#visit(given, place, 'used');
        else {
          this.#nested(given, place, raises ? 'raises' : (termLookup.runsAt(call, hop) ?? 'handed'), event);
          raises = false;
        }
      }
    }
    return event;
  }

  #nested(routine: Routine, place: Place, how: Frame['how'], enclosingCall?: Event): void {
    const steps = routine.steps ?? [];
    const frame: Frame = { how, parent: place.frame, steps, routine, enclosingCall, checks: false };
    const runsNow = how === 'inline';
    const around = surroundings(
      place.scope.enter(routine),
      frame,
      place.conditional,
      place.polling || how === 'polled',
      runsNow && !routine.modifiers.includes('async') ? place.attempts : NO_ATTEMPTS,
      // A declaration may be hoisted above the exit.
      how === 'stored' ? undefined : place.deadAfter,
    );
    this.steps(steps, around, routine.returnsLast ? 'returned' : 'dropped');
  }

  #enter(steps: readonly Code[], place: Place, how: Frame['how'], enclosingCall?: Event): void {
    const frame: Frame = { how, parent: place.frame, steps, routine: undefined, enclosingCall, checks: false };
    const { scope, conditional, polling, deadAfter } = place;
    const attempts = how === 'raises' ? NO_ATTEMPTS : place.attempts;
    this.steps(steps, surroundings(scope, frame, conditional, polling, attempts, deadAfter), 'dropped');
  }

  #exit(exit: Exit, place: Place): void {
    if (exit.how === 'throw' && exit.value?.kind === 'chain') return void this.#chain(exit.value, place, 'used', exit);
    if (exit.how === 'throw') this.#emit({ code: exit, call: undefined, meaning: undefined, use: 'used', place });
    if (exit.value) this.#visit(exit.value, place, exit.how === 'return' ? 'returned' : 'used');
  }

  #operation(code: Operation, place: Place, use: Use): void {
    const { operator, operands } = code;
    if (use !== 'used' && COMPARISONS.has(operator)) {
      this.#emit({ code, call: undefined, meaning: undefined, use, place });
    }
    const guards = operator === '&&' || operator === '||';
    let inner = place;
    for (let index = 0; index < operands.length; index += 1) {
      const operand = operands[index]!;
      this.#visit(operand, inner, operator === 'await' ? 'awaited' : 'used');
      if (guards && !inner.conditional) inner = placeLike(place, true);
    }
  }

  #block(block: Block, place: Place, use: Use): void {
    const { role } = block;
    const repeats = role === 'loop' || role === 'each';
    const polls = role === 'loop' || (repeats && contains(block, (part) => part.kind === 'exit'));
    const inside = polls ? placeLike(place, place.conditional, true) : place;
    let special: { how: Frame['how']; enclosingCall?: Event } | undefined;
    if (role === 'deferred' || role === 'background') special = { how: role === 'deferred' ? role : 'aside' };
    for (const head of block.heads) {
      const value = role === 'with' && head.kind === 'binding' ? head.value : head;
      if (value?.kind !== 'chain' || role !== 'with') {
        this.#visit(head, inside, 'used');
        continue;
      }
      if (head.kind === 'binding') this.stores.push({ code: head, scope: place.scope });
      const enclosingCall = this.#chain(value, inside, 'awaited');
      const meaning = enclosingCall?.meaning;
      if (meaning?.is === 'check' && meaning.style === 'raises') special = { how: 'raises', enclosingCall };
      else if (meaning?.is === 'runs' && meaning.how !== 'aside') special ??= { how: meaning.how, enclosingCall };
      else if (meaning?.is === 'check') special ??= { how: 'inline', enclosingCall };
    }
    const conditional = place.conditional || repeats || role === 'branch';
    for (const arm of block.arms) {
      if (special) this.#enter(arm, inside, special.how, special.enclosingCall);
      else this.steps(arm, placeLike(inside, conditional), repeats ? 'dropped' : use);
    }
  }
}

/** Whether every frame around the place passes the test. */
export function everyFrame(place: Place, test: (frame: Frame) => boolean): boolean {
  for (let frame = place.frame; frame; frame = frame.parent) if (!test(frame)) return false;
  return true;
}

/** Whether the code is a step of the test itself. So is a function that checks, unless it gives an answer like a stub. */
export function isOwnFlow(place: Place): boolean {
  return (
    !place.frame ||
    everyFrame(place, ({ how, checks, steps }) => {
      if (how === 'inline' || how === 'subtest' || how === 'unawaited') return true;
      const last = steps.at(-1);
      const answers = last?.kind === 'exit' && last.value?.kind === 'literal' && last.value.value !== null;
      return checks && (how === 'later' || (how === 'handed' && !answers));
    })
  );
}

/** Runs lowered Ruby on symbolic values. It executes nothing: a call that it cannot follow is handed to the host. */
import type { CodeFile, Repository } from '../../../analysis/languages/contract/names.js';
import { type Assignment, type Chain, type Code, type Link, type Operation, SELF, SUPER } from '../../../model/code.js';
import { routine as routineAt } from '../../../analysis/syntax/build.js';
import { argumentsOf, hashOf, listOf } from './arguments.js';
import { builtin, rangeOf } from './builtins.js';
import { assuming, either, Leaving, loopingOver, runAttempt, runBlock, runWhere } from './flow.js';
import type { Assumption, Host, Run } from './host.js';
import { bind } from './parameters.js';
import { Types } from './types.js';
import {
  type Closure,
  type Frame,
  type Instance,
  type Invocation,
  joined,
  NIL,
  plain,
  term,
  textOf,
  truthOf,
  type Value,
} from './values.js';

const MOST_STEPS = 400_000;
const MOST_DEPTH = 80;
export const ITERATES =
  /^(?:each\w*|find_each|map|collect|flat_map|times|upto|downto|step|select|reject|find|detect|any\?|all\?|none\?)$/;

export class Interpreter {
  /** The conditions under which the current code runs, outermost first. */
  readonly assumptions: Assumption[] = [];
  readonly main: Instance = { kind: 'instance', name: 'main', fields: new Map(), method: () => undefined };
  /** Set once code was left out for being too long, too deep or recursive. */
  cutShort = false;
  /** The code whose call is being made, and its file. */
  site: [Code, CodeFile] | undefined;

  readonly #types: Types;
  readonly #defined = new WeakMap<Instance, Map<string, Closure>>();
  readonly #running: (Run & { results: Value[]; depth: number })[] = [];
  readonly #stored = new WeakSet<Value>();
  #steps = 0;

  constructor(
    repository: Repository,
    private readonly host: Host,
  ) {
    this.#types = new Types(repository, (path) => host.opens(path), this);
  }

  /** Outermost first. */
  get running(): readonly Run[] {
    return this.#running;
  }

  /** Tells the host that nothing uses the value. */
  discard(value: Value, isSure = true): void {
    if (value.kind !== 'term' || !this.host.discards || this.#stored.has(value)) return;
    if (value.name === '@either') for (const one of value.args) this.discard(one, false);
    else this.host.discards(value, isSure);
  }

  frameFor(file: CodeFile, owner: Instance = this.main): Frame {
    return { file, self: owner, locals: new Map() };
  }

  constant(name: string, frame: Frame): Value {
    return this.#types.constant(name, frame.file);
  }

  instantiate(type: Instance): Instance {
    return this.#types.instantiate(type);
  }

  /** Runs a file's or a type's statements, where an exit has no routine to leave. */
  runAll(steps: readonly Code[], frame: Frame): Value {
    const whole = routineAt({ start: 0, end: 0 }, { steps: [...steps] });
    return this.#within({ kind: 'closure', routine: whole, frame }, frame);
  }

  run(steps: readonly Code[], frame: Frame): Value {
    let value: Value = NIL;
    for (const step of steps) {
      this.discard(value);
      value = this.evaluate(step, frame);
    }
    return value;
  }

  /** A block keeps the `self` of the place where it was written, unless it is given another. */
  invoke(closure: Closure, args: readonly Value[], given: { self?: Instance; block?: Closure } = {}): Value {
    const { routine, frame: home } = closure;
    const repeats = this.#running.filter((entry) => entry.closure.routine === routine);
    if (repeats.length > 3 && this.host.isIdle?.(repeats[0]!)) return term('@unread');
    if (this.#running.length > MOST_DEPTH || repeats.length > 3) {
      this.cutShort = true;
      return term(routine.name ?? '@block');
    }
    const frame: Frame = routine.name
      ? { file: home.file, self: given.self ?? home.self, locals: new Map(), block: given.block }
      : { file: home.file, self: given.self ?? home.self, locals: new Map(), outer: home, block: home.block };
    bind(closure, args, frame, given.block, (code) => this.evaluate(code, frame));
    return this.#within(closure, frame);
  }

  mayReturn(value: Value): void {
    this.#running.at(-1)?.results.push(value);
  }

  evaluate(code: Code, frame: Frame): Value {
    if ((this.#steps += 1) > MOST_STEPS) {
      this.cutShort = true;
      return term('@unread');
    }
    switch (code.kind) {
      case 'literal':
        return plain(code.value);
      case 'chain':
        return this.#chain(code, code.links, frame);
      case 'labelled':
        return hashOf(this, [code], frame);
      case 'collection':
        return code.shape === 'record'
          ? hashOf(this, code.items, frame)
          : { kind: 'list', items: listOf(this, code.items, frame) };
      case 'operation':
        return this.#operation(code, frame);
      case 'routine':
        return this.#define({ kind: 'closure', routine: code, frame });
      case 'binding': {
        const value = code.value ? this.evaluate(code.value, frame) : NIL;
        this.store(code, value, frame);
        return value;
      }
      case 'assignment':
        return this.#assign(code, frame);
      case 'exit': {
        const value = code.value ? this.evaluate(code.value, frame) : NIL;
        if (code.how !== 'throw') throw new Leaving(value);
        this.site = [code, frame.file];
        this.host.call({ name: 'raise', args: [value] }, frame);
        throw new Leaving(value, true);
      }
      case 'block':
        return runBlock(this, code, frame);
      case 'attempt':
        return runAttempt(this, code, frame);
      default:
        return NIL;
    }
  }

  /** Puts the value where a binding or an assignment says. */
  store(code: Code, value: Value, frame: Frame): void {
    if (value.kind === 'term' && this.host.discards) this.#stored.add(value);
    if (code.kind === 'binding') return this.#setLocal(code.names[0]?.name ?? '', value, frame);
    const target = code.kind === 'assignment' ? code.target : undefined;
    const last = target?.kind === 'chain' ? target.links.at(-1) : undefined;
    if (target?.kind !== 'chain' || !last) return;
    if (target.links.length === 1 && !target.head) return this.#setLocal(last.name, value, frame);
    if (last.name.startsWith('@')) return void frame.self.fields.set(last.name, value);
    const receiver = this.#chain(target, target.links.slice(0, -1), frame);
    this.call({ receiver, name: `${last.name}=`, args: [...listOf(this, last.args ?? [], frame), value] }, frame);
  }

  call(call: Invocation, frame: Frame): Value {
    const { receiver, name, args, block } = call;
    const sent = name === 'send' || name === 'public_send' ? textOf(args[0]) : undefined;
    if (sent) return this.call({ ...call, name: sent, args: args.slice(1) }, frame);
    const answer =
      this.host.override?.(call, frame) ??
      this.#own(call, frame) ??
      builtin(call, (closure, given) => this.#yield(name, closure, given)) ??
      this.host.call(call, frame);
    if (answer) return answer;
    const made: Value = { kind: 'term', name, receiver, args, block };
    if (block && receiver && ITERATES.test(name)) {
      assuming(this, loopingOver(receiver), () => this.#yield(name, block, []));
    } else if (block) this.#yield(name, block, []);
    return made;
  }

  #yield(from: string, block: Closure, args: Value[]): Value {
    const value = this.invoke(block, args);
    if (/each|^(?:times|upto|tap)$/.test(from)) this.discard(value);
    return value;
  }

  #within(closure: Closure, frame: Frame): Value {
    const entry = { closure, results: [] as Value[], depth: this.assumptions.length, calledAt: this.site };
    this.#running.push(entry);
    try {
      const value = this.run(closure.routine.steps ?? [], frame);
      return either([...entry.results, value]);
    } catch (error) {
      if (!(error instanceof Leaving)) throw error;
      return either([...entry.results, error.value]);
    } finally {
      this.#running.pop();
      this.assumptions.length = entry.depth;
    }
  }

  #define(closure: Closure): Value {
    const { routine, frame } = closure;
    if (routine.name) {
      const methods = this.#defined.get(frame.self) ?? new Map<string, Closure>();
      this.#defined.set(frame.self, methods.set(routine.name, closure));
    }
    return closure;
  }

  #methodOf(owner: Instance, name: string): Closure | undefined {
    return this.#defined.get(owner)?.get(name) ?? owner.method(name);
  }

  /** A call that the project's own code answers. */
  #own({ receiver, name, args, block }: Invocation, frame: Frame): Value | undefined {
    if (receiver?.kind === 'closure') return /^(?:call|\[\])$/.test(name) ? this.invoke(receiver, args) : undefined;
    if (receiver && receiver.kind !== 'instance') return undefined;
    if (!receiver && name === 'block_given?') return plain(frame.block !== undefined);
    if (!receiver && name === '@yield') return frame.block && this.invoke(frame.block, args);
    if (!receiver && block && (name === 'lambda' || name === 'proc')) return block;
    if (!receiver && name === 'it' && args.length === 0 && !block) return frame.locals.get('_1') ?? term(name);
    const owner = receiver ?? frame.self;
    const field = name.startsWith('instance_variable_') ? textOf(args[0]) : undefined;
    if (field && args[1]) owner.fields.set(field, args[1]);
    if (field && /[gs]et$/.test(name)) return owner.fields.get(field) ?? term(field);
    if (block && /^instance_(?:eval|exec)$/.test(name)) return this.invoke(block, args, { self: owner });
    const method = this.#methodOf(owner, name) ?? (receiver ? undefined : this.#methodOf(this.main, name));
    if (method) return this.invoke(method, args, { self: owner, block });
    if (name === 'new' && this.#types.isType(owner)) {
      const made = this.instantiate(owner);
      const initialize = made.method('initialize');
      if (initialize) this.invoke(initialize, args, { self: made, block });
      return made;
    }
    return this.#types.hasReader(owner, name) ? (owner.fields.get(`@${name}`) ?? term(name)) : undefined;
  }

  #chain(chain: Chain, links: readonly Link[], frame: Frame): Value {
    const { head } = chain;
    let value = head && this.evaluate(head, frame);
    let isSuper = false;
    for (const { name, args } of links) {
      if (!value && !args) {
        isSuper = name === SUPER;
        value = isSuper || name === SELF ? frame.self : this.#variable(name, frame);
      } else if (value?.kind === 'instance' && !args && name.startsWith('@')) {
        value = value.fields.get(name) ?? term(name);
      } else {
        const given = argumentsOf(this, args ?? [], frame);
        const call: Invocation = { receiver: value, name, args: given.args, block: given.block };
        this.site = [chain, frame.file];
        value = isSuper ? this.#callInherited(call, frame) : this.call(call, frame);
        isSuper = false;
      }
    }
    return value ?? NIL;
  }

  #callInherited({ name, args, block }: Invocation, frame: Frame): Value {
    const method = this.#types.inherited(
      frame.self,
      name,
      new Set(this.#running.map(({ closure }) => closure.routine)),
    );
    if (method) return this.invoke(method, args, { self: frame.self, block });
    return this.host.call({ name: SUPER, args, block }, frame) ?? term(SUPER);
  }

  #variable(name: string, frame: Frame): Value {
    return holderOf(name, frame)?.locals.get(name) ?? (/^[A-Z]/.test(name) ? this.constant(name, frame) : term(name));
  }

  #setLocal(name: string, value: Value, frame: Frame): void {
    const holder = holderOf(name, frame) ?? frame;
    const earlier = holder.locals.get(name);
    const isUnsure = this.assumptions.length > (this.#running.at(-1)?.depth ?? 0);
    holder.locals.set(name, earlier && isUnsure ? either([earlier, value]) : value);
  }

  #assign(code: Assignment, frame: Frame): Value {
    const { target, value } = code;
    // `a += b` is lowered to an operation around `b`, which spans the whole statement.
    const given = (value.kind === 'operation' && value.start === code.start && value.operands[0]) || value;
    const operator = /^\s*(\S*?)=/.exec(frame.file.text.slice(target.end, given.start))?.[1];
    const earlier = operator ? this.evaluate(target, frame) : undefined;
    if (earlier && operator === '||' && (truthOf(earlier) ?? isComputed(earlier, target))) return earlier;
    let result = this.evaluate(given, frame);
    if (earlier && operator && operator !== '||')
      result = this.call({ receiver: earlier, name: operator, args: [result] }, frame);
    this.store(code, result, frame);
    return result;
  }

  #operation({ operator, operands, start, end }: Operation, frame: Frame): Value {
    const [left, right] = operands;
    if ((operator === '&&' || operator === '||') && left && right) {
      const condition = this.evaluate(left, frame);
      const truth = truthOf(condition);
      const holds = operator === '&&';
      if (truth !== undefined) return truth === holds ? this.evaluate(right, frame) : condition;
      return term(operator, condition, [runWhere(this, { condition, holds }, [right], frame)]);
    }
    if (operator === '=>') return hashOf(this, [{ kind: 'operation', operator, operands, start, end }], frame);
    const parts = operands.map((operand) => this.evaluate(operand, frame));
    const written = (): string => frame.file.text.slice(start, end);
    const [receiver, ...args] = parts;
    if (operator === 'template') return joined(parts);
    if (operator === 'regex') {
      // The lowering reads a pattern as a string, which turns `\d` into `d`.
      const raw = operands.map((part, index) =>
        part.kind === 'literal' ? plain(frame.file.text.slice(part.start, part.end)) : parts[index]!,
      );
      return { kind: 'pattern', parts: raw, ignoresCase: /\W[a-z]*i[a-z]*$/.test(written()) };
    }
    if (operator === 'range')
      return rangeOf(receiver, args[0], written().includes('...')) ?? term('..', receiver, args);
    if (operator === 'other' || !receiver) return term('@other', undefined, parts);
    return this.call({ receiver, name: operator, args }, frame);
  }
}

function holderOf(name: string, from: Frame | undefined): Frame | undefined {
  return !from || from.locals.has(name) ? from : holderOf(name, from.outer);
}

/** Whether `x ||= …` finds a value from earlier, and not the term that stands for an unassigned `x`. */
function isComputed(earlier: Value, target: Code): boolean {
  return earlier.kind === 'term' && target.kind === 'chain' && earlier.name !== target.links.at(-1)?.name;
}

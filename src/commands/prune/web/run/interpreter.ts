/** Steps through lowered code with what values can be known, and notes each call that leaves it. */
import type { Scope } from '../../../../analysis/languages/contract/names.js';
import { routineOf } from '../../../../analysis/link/names/scope.js';
import { type Assignment, type Block, type Code, type Collection, SELF } from '../../../../model/code.js';
import { Chains } from './chains.js';
import {
  type Closure,
  constant,
  type Fields,
  type Frame,
  operate,
  step,
  spreadIn,
  spreadOut,
  truthOf,
  unknown,
  type Value,
} from './values.js';

const DEEPEST = 16;
const MOST_STEPS = 20_000;
const NOTHING = constant(null);

interface Activation {
  /** How many conditions held when it began. */
  conditions: number;
  results: Value[];
  ended: boolean;
}

export class Interpreter extends Chains {
  /** It gave up somewhere, so the calls are not all there. */
  cutShort = false;
  readonly #stack: Activation[] = [];
  #steps = 0;
  /** Set by an exit under a condition, which makes whatever follows its block conditional too. */
  #mayHaveLeft = false;

  quietly(code: Code, frame: Frame): Value {
    let value = NOTHING;
    this.aside(() => (value = this.evaluate(code, frame)));
    return value;
  }

  /** Runs a test, a hook or a fixture. */
  run(scope: Scope, args: Value[]): void {
    this.invoke({ kind: 'function', scope, outer: scope.parent && this.frameOf(scope.parent) }, args);
  }

  invoke({ scope, outer, self }: Closure, args: Value[]): Value {
    this.cutShort ||= this.#stack.length >= DEEPEST;
    if (this.#stack.length >= DEEPEST) return unknown();
    const frame: Frame = { scope, outer, variables: new Map(self ? [[SELF, self]] : []) };
    this.pass(args, frame);
    const { conditions } = this;
    const activation: Activation = { conditions: conditions.length, results: [], ended: false };
    this.#stack.push(activation);
    const last = this.#all(scope.steps, frame);
    this.#stack.pop();
    this.conditions = conditions;
    if (routineOf(scope)?.returnsLast) return last;
    return activation.results.length > 1 ? unknown('', activation.results) : (activation.results[0] ?? NOTHING);
  }

  pass(args: Value[], frame: Frame): void {
    const { variables } = frame;
    for (const [index, { name, fallback }] of (routineOf(frame.scope)?.parameters ?? []).entries()) {
      const given = args[index];
      if (name.startsWith('{')) {
        for (const [position, part] of name.slice(1, -1).split(',').entries()) {
          variables.set(part, this.member(given ?? unknown(), given?.kind === 'list' ? String(position) : part));
        }
      } else if (name === '...') {
        const rest = routineOf(frame.scope)?.parameters.at(-1)?.name ?? name;
        variables.set(rest, { kind: 'list', items: args.slice(index) });
      } else if (!variables.has(name))
        variables.set(name, given ?? (fallback ? this.quietly(fallback, frame) : NOTHING));
    }
  }

  protected construct(type: Scope, args: Value[]): Fields {
    const self: Fields = { kind: 'record', fields: new Map(), type };
    this.cutShort ||= this.#stack.length >= DEEPEST;
    if (this.#stack.length >= DEEPEST) return self;
    this.#stack.push({ conditions: 0, results: [], ended: false });
    const made = this.method(self, type, 'constructor');
    const parameters = made?.kind === 'function' ? (routineOf(made.scope)?.parameters ?? []) : [];
    for (const part of this.names.ancestry(type).types.toReversed()) {
      const initial: Frame = { scope: part, outer: this.frameOf(part).outer, variables: new Map([[SELF, self]]) };
      for (const code of part.steps) {
        const name = code.kind === 'binding' ? code.names[0]?.name : undefined;
        if (code.kind !== 'binding' || !name) continue;
        const given = args[parameters.findIndex((parameter) => parameter.name === name)];
        self.fields.set(name, code.value ? this.quietly(code.value, initial) : (given ?? unknown(name)));
      }
    }
    if (made?.kind === 'function') this.invoke(made, args);
    this.#stack.pop();
    return self;
  }

  #all(steps: readonly Code[], frame: Frame): Value {
    let last = NOTHING;
    for (const code of steps) if (!this.#stack.at(-1)?.ended) last = this.evaluate(code, frame);
    return last;
  }

  evaluate(code: Code, frame: Frame): Value {
    this.#steps += 1;
    this.cutShort ||= this.#steps > MOST_STEPS;
    if (this.#steps > MOST_STEPS) return unknown();
    switch (code.kind) {
      case 'literal':
        return constant(code.value);
      case 'chain': {
        const value = this.chain(code, frame);
        // Chai ends some assertions with a property, which is no call.
        if (value.kind === 'trail' && !value.args && code.links[0]?.name === 'expect') this.note(value);
        return value;
      }
      case 'labelled':
        return this.evaluate(code.value, frame);
      case 'operation': {
        const written = code.operands.length === 0 ? frame.scope.file.text.slice(code.start, code.end) : '';
        if (written.startsWith('/')) return { kind: 'pattern', source: written.slice(1, written.lastIndexOf('/')) };
        const isShortCircuit = code.operator === '&&' || code.operator === '||';
        const operands = code.operands.map((operand, index) =>
          isShortCircuit && index > 0
            ? this.under(unknown(), () => this.evaluate(operand, frame))
            : this.evaluate(operand, frame),
        );
        return operate(code.operator, operands);
      }
      case 'collection':
        return this.#collection(code, frame);
      case 'routine':
        return { kind: 'function', scope: frame.scope.enter(code), outer: frame };
      case 'type':
        return { kind: 'class', scope: frame.scope.enter(code) };
      case 'binding':
        this.bind(code, code.value ? this.evaluate(code.value, frame) : unknown(), frame);
        return NOTHING;
      case 'assignment':
        return this.#assign(code, frame);
      case 'exit':
        return this.#exit(code.how, code.value ? this.evaluate(code.value, frame) : NOTHING);
      case 'block':
        return this.#block(code, frame);
      case 'attempt':
        if (code.handlers.length === 0) this.#all(code.steps, frame);
        else
          this.under(unknown(), () =>
            this.#all(
              [code, ...code.handlers].flatMap(({ steps }) => steps),
              frame,
            ),
          );
        return this.#all(code.after, frame);
      case 'import':
        return unknown(code.module);
    }
  }

  #exit(how: string, value: Value): Value {
    const activation = this.#stack.at(-1);
    if (how === 'throw') this.note(unknown('@throw', []));
    else if (activation) {
      if (how === 'return') activation.results.push(value);
      activation.ended = how === 'return' && this.conditions.length === activation.conditions;
      this.#mayHaveLeft ||= !activation.ended;
    }
    return value;
  }

  #block({ role, heads, arms }: Block, frame: Frame): Value {
    const [head] = heads;
    if (role === 'each' && head?.kind === 'binding' && head.value?.kind === 'operation' && head.value.operands[0]) {
      return this.loop(this.evaluate(head.value.operands[0], frame), ([item = unknown()]) => {
        this.bind(head, item, frame);
        return this.#all(arms.flat(), frame);
      });
    }
    const [condition = unknown()] = heads.map((code) => this.evaluate(code, frame));
    if (role === 'plain') return this.#all(arms.flat(), frame);
    const truth = role === 'branch' && heads.length === 1 ? truthOf(condition) : undefined;
    if (truth !== undefined) return this.#all(arms[truth ? 0 : 1] ?? [], frame);
    this.#mayHaveLeft = false;
    const values = arms.map((arm, index) =>
      this.under(index === 0 ? condition : unknown(), () => this.#all(arm, frame)),
    );
    if (this.#mayHaveLeft) this.conditions = [...this.conditions, unknown()];
    return unknown('', values);
  }

  #collection({ shape, items }: Collection, frame: Frame): Value {
    const values = items.map((item) => this.evaluate(item, frame));

    if (shape !== 'record') {
      const all = spreadOut(values);
      return all ? { kind: 'list', items: all } : unknown();
    }
    const entries = values.flatMap((value, index): [string, Value][] => {
      const [item, spread] = [items[index], spreadIn(value)];
      if (item?.kind === 'labelled') return [[item.label, value]];
      return spread?.kind === 'record' ? [...spread.fields] : [['...', unknown()]];
    });
    return { kind: 'record', fields: new Map(entries) };
  }

  #assign({ target, value: code }: Assignment, frame: Frame): Value {
    const value = this.evaluate(code, frame);
    const name = target.kind === 'chain' ? target.links.at(-1)?.name : undefined;
    if (target.kind !== 'chain' || name === undefined) return value;
    const kept = this.conditions.length > 0 && value.kind === 'constant' ? unknown() : value;
    if (target.links.length === 1 && !target.head) (this.holderOf(name, frame) ?? frame).variables.set(name, kept);
    else {
      const owner = this.chain({ ...target, links: target.links.slice(0, -1) }, frame);
      if (owner.kind === 'record') owner.fields.set(name, kept);
      else if (owner.kind === 'trail') this.note(step(step(owner, name), '=', [value]));
    }
    return value;
  }
}

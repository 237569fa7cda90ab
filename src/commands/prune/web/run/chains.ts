/** Follows a chain of calls: into helpers and page objects, or out to a library, where the call is noted. */
import type { Scope } from '../../../../analysis/languages/contract/names.js';
import { routineOf } from '../../../../analysis/link/names/scope.js';
import { type Chain, type Code, INDEX, type Link, SUPER } from '../../../../model/code.js';
import { Environment } from './names.js';
import {
  builtIn,
  type Call,
  type Closure,
  entriesOf,
  type Frame,
  step,
  stepsOf,
  spreadOut,
  stringOf,
  textOf,
  type Trail,
  unknown,
  type Value,
  type Written,
} from './values.js';

/** Their callbacks answer a request or an event, and are no steps of the test. */
const HANDLES = /^(?:intercept|route|on|once|waitFor(?:Response|Request|URL|Event))$/;
/** Their callbacks run elsewhere, or not at all. */
const KEEPS = /^(?:\$*eval\w*|addInitScript|waitForFunction|fn|mock\w*|stub|callsFake|filter|find|some|every|sort)$/;
const LOOPS = /^(?:forEach|map|flatMap|each)$/;
const MOST_TURNS = 25;

export abstract class Chains extends Environment {
  calls: Call[] = [];
  setUp = true;
  protected conditions: Value[] = [];
  readonly #within: Trail[] = [];
  #via: string[] = [];
  #written: Written = { text: '', start: 0, end: 0 };

  abstract evaluate(code: Code, frame: Frame): Value;
  abstract invoke(closure: Closure, args: Value[]): Value;

  note(trail: Trail, helper = false): Call {
    const { conditions, setUp } = this;
    const call = {
      trail,
      helper,
      conditions,
      within: [...this.#within],
      setUp,
      via: this.#via,
      written: this.#written,
      handled: [],
      results: [],
    };
    this.calls.push(call);
    return call;
  }

  protected under<T>(condition: Value, run: () => T): T {
    const { conditions } = this;
    this.conditions = [...conditions, condition];
    const result = run();
    this.conditions = conditions;
    return result;
  }

  /** Gives the calls that `run` makes, and keeps them out of the test's own. */
  protected aside(run: () => void): Call[] {
    const { calls } = this;
    const own = (this.calls = []);
    run();
    this.calls = calls;
    return own;
  }

  /** Runs once for each entry, or once under a condition when they are not known. */
  protected loop(over: Value | undefined, turn: (args: Value[]) => Value): Value {
    const entries = entriesOf(over);
    if (entries && entries.length <= MOST_TURNS) return { kind: 'list', items: entries.map(turn) };
    const item = over?.kind === 'trail' ? step(over, INDEX) : unknown();
    return this.under(unknown(), () => unknown('', [turn([item, unknown()])]));
  }

  protected chain({ head, links, start, end }: Chain, frame: Frame): Value {
    let value = head && this.evaluate(head, frame);
    for (const [index, link] of links.entries()) {
      const written = link.args?.map((code) => this.evaluate(code, frame));
      const args = written && (spreadOut(written) ?? written);
      if (this.#via.length === 0) this.#written = { text: frame.scope.file.text, start, end };
      const isInherited = !head && links[0]?.name === SUPER && index === (links[0].args ? 0 : 1);
      const inherited = isInherited ? this.#inherited(link, frame) : undefined;
      if (isInherited) value = inherited ? this.#apply(inherited, link, args ?? []) : unknown();
      else if (!value) value = this.#apply(this.lookup(link.name, frame), link, args);
      else if (link.name === INDEX) value = this.member(value, textOf(args?.[0]));
      else if (link.name === '') value = this.#apply(value, link, args);
      else value = (args && this.#special(value, link.name, args, frame)) ?? this.#access(value, link, args);
    }
    return value ?? unknown();
  }

  #inherited({ name }: Link, frame: Frame): Value | undefined {
    let type: Scope | undefined = frame.scope;
    while (type && type.owner?.kind !== 'type') type = type.parent;
    return type && this.method(this.lookup(SUPER, frame), type, name === SUPER ? 'constructor' : name, 1);
  }

  #access(receiver: Value, link: Link, args: Value[] | undefined): Value {
    const member = this.member(receiver, link.name);
    if (member.kind === 'function' && routineOf(member.scope)?.modifiers.includes('get'))
      return this.invoke(member, []);
    const isOwn = receiver.kind === 'record' || receiver.kind === 'class';
    if (isOwn && args && member.kind === 'trail' && !member.from && !member.origin) member.origin = 'lost';
    return this.#apply(member.kind === 'function' && isOwn ? { self: receiver, ...member } : member, link, args);
  }

  #apply(callee: Value, link: Link, args: Value[] | undefined): Value {
    if (!args) return callee;
    if (callee.kind === 'class') return this.construct(callee.scope, args);
    if (callee.kind === 'function') return this.#enter(callee, link.name, args);
    if (callee.kind !== 'trail') return unknown();
    const trail = callee.args ? step(callee, '', args) : { ...callee, args };
    const path = stepsOf(trail).map(({ name }) => name);
    return builtIn(path.join('.'), args) ?? this.#leave(trail, args);
  }

  #enter(helper: Closure, name: string, args: Value[]): Value {
    // Set-up that calls itself until some condition holds is a loop, and one turn of it is enough.
    if (
      this.setUp &&
      this.conditions.length > 0 &&
      this.#via.at(-1) === name &&
      args.every(({ kind }) => kind === 'trail')
    )
      return unknown();
    this.note(unknown(name, args), true);
    const via = this.#via;
    this.#via = [...via, name];
    const result = this.invoke(helper, args);
    this.#via = via;
    return result;
  }

  #leave(trail: Trail, args: Value[]): Value {
    const call = this.note(trail);
    const callbacks = KEEPS.test(trail.name) ? [] : args.filter((given) => given.kind === 'function');
    const run = (subject: Value): Value[] => callbacks.map((callback) => this.invoke(callback, [subject]));
    if (HANDLES.test(trail.name)) call.handled = this.aside(() => (call.results = run(unknown('@handled'))));
    else if (trail.name === 'catch') this.under(unknown(), () => run(unknown()));
    else call.results = run(trail.from ?? unknown());
    return trail;
  }

  /** Calls that steer the test's own code. */
  #special(receiver: Value, name: string, args: Value[], { scope }: Frame): Value | undefined {
    const callback = args.findLast((given) => given.kind === 'function');
    if (callback && name === 'then') {
      const result = this.invoke(callback, [receiver]);
      return result.kind === 'constant' && result.value === null ? receiver : result;
    }
    if (callback && LOOPS.test(name)) {
      return this.loop(args[0] === callback ? receiver : args[0], (entry) => this.invoke(callback, entry));
    }
    if (receiver.kind !== 'trail') return undefined;
    if (callback && name === 'within') {
      this.#within.push(receiver);
      this.invoke(callback, [receiver]);
      this.#within.pop();
      return receiver;
    }
    return stepsOf(receiver)[0]?.name === 'cy' ? this.#command(receiver, name, args, scope) : undefined;
  }

  #command(subject: Trail, name: string, args: Value[], scope: Scope): Value | undefined {
    const text = stringOf(args[0]) ?? '';
    if (name === 'as') this.context.fields.set(text, subject);
    if (name === 'get' && text.startsWith('@')) {
      const aliased = this.context.fields.get(text.slice(1));
      const isRoute = aliased?.kind !== 'trail' || HANDLES.test(aliased.name);
      return isRoute ? this.#leave(step(subject, 'wait', args), []) : aliased;
    }
    if (name === 'its' && text) return text.split('.').reduce((from, key) => step(from, key), subject);
    if (name === 'mount') return undefined;
    const { naming } = this.names.sources.frontEnd(scope.file);
    const target = naming.extension?.('cy', name, scope, this.names);
    const command = target?.kind === 'routine' && target.scopes[0] ? this.closure(target.scopes[0]) : undefined;
    if (command?.kind !== 'function') return undefined;
    const before = command.scope.file.text.slice(0, command.scope.owner?.start).slice(-120);
    const takesSubject = /prevSubject[^()]*$/.test(before);
    const result = this.#enter(command, name, takesSubject ? [subject, ...args] : args);
    // A command that returns nothing yields what its last command did.
    const last = this.calls.findLast((call) => !call.helper && stepsOf(call.trail)[0]?.name === 'cy');
    return result.kind === 'trail' ? result : (last?.trail ?? subject);
  }
}

/** The effective body of one example: hooks from the outside in, then the test, with `let`s and helpers inlined. */
import type { CodeFile, Repository } from '../../../../analysis/languages/contract/names.js';
import { SUPER } from '../../../../model/code.js';
import type { Unread } from '../../../../model/prune.js';
import { assuming, isInLoop } from '../../ruby/flow.js';
import type { Host, Run } from '../../ruby/host.js';
import { Interpreter } from '../../ruby/interpreter.js';
import {
  callsOf,
  type Closure,
  type Frame,
  type Instance,
  type Invocation,
  NIL,
  optionsOf,
  plain,
  type Term,
  term,
  textOf,
  type Value,
} from '../../ruby/values.js';
import { assertion } from './assertions.js';
import { browserCall, isOnPage, isSessionCommand, SHORTHANDS } from './browser-calls.js';
import { checkCall, isMatcher } from './checks.js';
import { asksForBrowser, noteDriver, runsScripts } from './driver.js';
import { type Deed, ELEMENT, type Event, type Recorder, RESPONSE } from './events.js';
import { isTestSide } from './examples.js';
import { type Example, type Hook, lineage, metadataOf, methodIn, nearest } from './groups.js';
import { isLibrary, productionFilesOf, QUERY, strangerIn } from './libraries.js';
import { callersAmong, writtenAt } from './origins.js';
import { requestCall } from './requests.js';
import { isPlumbing, isStep, withSetUpApart } from './set-up.js';
import { enrols, isHarmless, isSignIn, setupCall } from './setup-calls.js';
import { isLasting, signalOf } from './signals.js';
import { type Configured, isTag, type SupportFiles, type Written } from './support.js';

export interface Trace {
  events: Event[];
  /** Whether it looks up an i18n text. */
  translates: boolean;
  /** False only where it is known to run under rack_test. */
  runsScripts: boolean;
}

interface Setting {
  repository: Repository;
  support: SupportFiles;
  /** `system`, `request`, `controller` and so on. */
  type: string;
  isBrowser: boolean;
  translate(key: string, values: Map<string, Value>): Value | undefined;
}

/** What a hook is given. */
const EXAMPLE = term('@example');
const ALSO_CHECKED = 'is also checked by a hook';

class Tracer implements Host, Recorder {
  readonly events: Event[] = [];
  readonly scopes: Value[] = [];
  readonly fields = new Map<string, Value>();
  readonly isBrowser: boolean;
  response: Term = term(RESPONSE);

  readonly #interpreter: Interpreter;
  readonly #self: Instance;
  readonly #memo = new Map<Closure, Value>();
  /** Finders raise when they find nothing, so one whose element is never used is a check. */
  readonly #unused = new Map<Value, Event>();
  /** The bare calls that were not found, which what is done with their value may yet explain. */
  readonly #missing = new Map<Value, Event>();
  readonly #changes = new Set<Value>();
  #inHook = true;
  /** Where the running hook lets the example run, so that the rest is its clean-up. */
  #runsAt: number | undefined;
  #hasReadTag = false;
  #translates = false;
  #driver: string | undefined;

  constructor(
    private readonly example: Example,
    private readonly setting: Setting,
  ) {
    this.isBrowser = setting.isBrowser;
    this.#interpreter = new Interpreter(setting.repository, this);
    this.#self = {
      kind: 'instance',
      name: 'example',
      fields: this.fields,
      method: (name) => methodIn(example.group, name),
    };
  }

  trace(): Trace {
    const { example, setting } = this;
    const groups = lineage(example.group).toReversed();
    if (metadataOf(example, 'pending')) this.note({ kind: 'skip' });
    if (this.isBrowser) noteDriver(example, setting, this);
    for (const hook of setting.support.hooksFor(example, setting.type))
      this.#runConfigured(this.#closureOf(hook), hook);
    for (const { hooks, unread, isAppWide } of groups) {
      if (!isAppWide) for (const what of unread) this.#opaque(what);
      else for (const { body, when } of hooks) this.#runConfigured(body, { isAfter: when === 'after' });
    }
    const hooks = groups.flatMap((group) => (group.isAppWide ? [] : group.hooks));
    this.#runHooks(hooks, 'before-all');
    this.#runHooks(hooks, 'before');
    this.#inHook = false;
    this.#interpreter.discard(this.#interpreter.invoke(example.body, [EXAMPLE], { self: this.#self }));
    this.#inHook = true;
    const end = this.events.length;
    this.#runHooks(hooks.toReversed(), 'after');
    this.events.push(...this.events.splice(end).filter(({ kind }) => kind === 'check'));
    if (this.#interpreter.cutShort) this.#opaque('is too long or too deep to follow', 'limit');
    const events = withSetUpApart(this.#meant(this.events), this.isBrowser);
    for (const event of events) if (event.kind === 'sign-in') this.#identify(event);
    return { events, translates: this.#translates, runsScripts: runsScripts(this.#driver, events) };
  }

  get driver(): string | undefined {
    return this.#driver;
  }

  set driver(name: string | undefined) {
    this.#driver = asksForBrowser(this.example) || this.#interpreter.assumptions.length > 0 ? undefined : name;
  }

  /** Less the finders whose element is used. */
  #meant(events: readonly Event[]): Event[] {
    const unused = new Set(this.#unused.values());
    return events.filter((event) => event.kind !== 'check' || event.matcher.name !== ELEMENT || unused.has(event));
  }

  #identify(event: Extract<Event, { kind: 'sign-in' }>): void {
    const { fixtures } = this.setting.support;
    const given = event.user ? [event.user] : (event.credentials?.names ?? []);
    event.user = given.map((one) => fixtures.user(one, this.#file.path)).find(Boolean) ?? event.user;
  }

  get #file(): CodeFile {
    return this.example.body.frame.file;
  }

  opens(path: string): boolean {
    return isTestSide(path, this.setting.repository);
  }

  note(deed: Deed): void {
    const isStale =
      deed.kind === 'check' && callsOf(deed.subject).some((one) => one.name === RESPONSE && one !== this.response);
    if (deed.kind === 'check') {
      this.#unused.delete(deed.subject);
      this.#explain(callsOf(deed.matcher)[0]);
    } else if (deed.kind === 'change') this.#changes.add(deed.call);
    const assumed = isStale || this.#interpreter.assumptions.some(({ isGuarded }) => !isGuarded);
    const inHook = this.#inHook && !(deed.kind === 'signal' && isLasting(deed));
    const helpers = callersAmong(this.#interpreter.running).slice(this.#inHook ? 0 : 1);
    this.events.push(Object.assign(deed, { inHook, assumed, helpers }));
  }

  /** A call that was not found turns out to be a matcher. */
  #explain(call: Value | undefined): void {
    const event = call && this.#missing.get(call);
    const at = event ? this.events.indexOf(event) : -1;
    if (at >= 0) this.events.splice(at, 1);
  }

  isIdle(run: Run): boolean {
    return !this.events.some(({ helpers, kind }) => kind !== 'change' && helpers.includes(run));
  }

  /** Whatever is called for its effect is part of the state. */
  discards(call: Term, isSure: boolean): void {
    const root = callsOf(call)[0]!;
    const isInert =
      call.block ||
      QUERY.test(call.name) ||
      isOnPage(call) ||
      isMatcher(call) ||
      /^@(?:response|expect|example)/.test(root.name);
    if (!call.receiver || isInert || this.#changes.has(call)) return;
    this.note({ kind: 'change', call: isSure ? call : term('@unread') });
  }

  run(block: Closure | undefined, args: Value[] = []): Value {
    return block ? this.#interpreter.invoke(block, args) : NIL;
  }

  runUnsure(block: Closure | undefined): Value {
    return assuming(this.#interpreter, { condition: term('@raises'), holds: true }, () => this.run(block));
  }

  override(call: Invocation, frame: Frame): Value | undefined {
    const { receiver, name, args } = call;
    for (const used of [receiver, ...args]) if (used) this.#unused.delete(used);
    // A support file may reopen a library's module, which leaves the rest of it the library's.
    if (
      receiver?.kind === 'instance' &&
      !receiver.method(name) &&
      /^[A-Z]/.test(receiver.name) &&
      isLibrary(receiver.name, this.setting.repository)
    ) {
      return this.#interpreter.call({ ...call, receiver: term(receiver.name) }, frame);
    }
    if (callsOf(receiver)[0] === EXAMPLE) return this.#onExample(call);
    if (receiver) return undefined;
    const defined = frame.self === this.#self ? this.#let(name) : undefined;
    if (defined) return defined;
    if (isSignIn(name) && args[0]?.kind === 'term') return this.#signIn(call, frame);
    const isKnown = (this.isBrowser && (SHORTHANDS.test(name) || (args.length > 0 && signalOf(name)))) || enrols(name);
    return isKnown || (name === 'process' && !this.isBrowser && args.length > 0) ? this.#known(call) : undefined;
  }

  call(call: Invocation, frame: Frame): Value | undefined {
    const { receiver, name, args, block } = call;
    const stranger = strangerIn(call, frame.file, this.setting.repository);
    if (stranger) this.#opaque(`calls ${stranger}.${name}, which was not found`);
    const known = this.#known(call);
    if (known) return known;
    const key = /^(?:t|translate)$/.test(name) ? textOf(args[0]) : undefined;
    if (key) this.#translates = true;
    if (key) return this.setting.translate(key, optionsOf(call));
    if (receiver) return this.#onReceiver(call);
    // Before the first step an error is about the set-up, and in a lower test it is only one more way to fail.
    if (name === 'raise' || name === 'flunk')
      return this.isBrowser && this.events.some(isStep) ? this.#opaque('raises an error of its own') : NIL;
    if (name === SUPER) return this.#inherited(call, frame);
    const helper = this.#helper(name);
    if (helper) return this.#interpreter.invoke(helper, args, { self: frame.self, block });
    if (name === 'described_class' || name === 'subject') return this.#described(name);
    const asserted = this.#written(() => assertion(call, this));
    if (asserted || isHarmless(call)) return asserted;
    // Clearance makes the user itself.
    if (name === 'sign_in' && !this.isBrowser)
      return this.#known({ name, args: [this.#known({ name: 'create', args: [plain('user')] })!] });
    const label = textOf(args[0]);
    const fixture = label && this.setting.support.fixtures.record(name, label, this.#file.path);
    if (fixture) return fixture;
    const isViewHelper = productionFilesOf(name, frame.file, this.setting.repository).some((path) =>
      /(?:^|\/)app\/helpers\//.test(path),
    );
    if (isViewHelper) return undefined;
    this.#opaque(`calls ${name}, which was not found`);
    if (block) return undefined;
    const missing = term(name, undefined, args);
    this.#missing.set(missing, this.events.at(-1)!);
    return missing;
  }

  #helper(name: string): Closure | undefined {
    const written = this.setting.support.method(name, this.#file, this.example, this.setting.type);
    return written && this.#closureOf(written);
  }

  /** A `super` that leaves the project's code goes to the framework's method of that name. */
  #inherited(call: Invocation, frame: Frame): Value | undefined {
    const name =
      this.#interpreter.running.findLast(({ closure }) => closure.routine.name)?.closure.routine.name ?? SUPER;
    if (/^(?:initialize|(?:before_|after_)?(?:setup|teardown))$/.test(name)) return NIL;
    const args = call.args.length > 0 ? call.args : [...frame.locals.values()].slice(0, 1);
    return this.#known({ ...call, name, args }) ?? this.#opaque(`calls the inherited ${name}, which was not found`);
  }

  /** Who signs in is known from the argument. The project's own steps are kept, for the page that they lead to. */
  #signIn(call: Invocation, frame: Frame): Value | undefined {
    const helper = this.isBrowser ? (frame.self.method(call.name) ?? this.#helper(call.name)) : undefined;
    const start = this.events.length;
    if (helper) this.#interpreter.invoke(helper, call.args, { self: frame.self });
    const inner = this.#meant(this.events.splice(start)).flatMap(
      (event) => (event.kind === 'sign-in' && event.steps) || event,
    );
    const isRead = !inner.some(({ kind, assumed }) => kind === 'opaque' || assumed);
    const [user = NIL, password] = call.args;
    const credentials = textOf(password) && password ? { names: [user], password } : undefined;
    this.note({ kind: 'sign-in', user, credentials, steps: isRead ? inner.filter(isStep) : [] });
    return this.run(call.block);
  }

  #onExample({ receiver, name, args }: Invocation): Value {
    if (receiver === EXAMPLE && /^(?:run|call)$/.test(name)) this.#runsAt ??= this.events.length;
    const key = (receiver as Term).name === 'metadata' && name === '[]' ? textOf(args[0]) : undefined;
    if (key === undefined) return term(name, receiver, args);
    const value = key === 'type' ? plain(this.setting.type) : metadataOf(this.example, key);
    this.#hasReadTag ||= value !== undefined && isTag(key);
    return value ?? NIL;
  }

  /** Gives the checks that a call makes its text. A helper's own lines mean nothing to a reader of the test, so its call stands for them. */
  #written(work: () => Value | undefined): Value | undefined {
    const site = callersAmong(this.#interpreter.running)[1]?.calledAt ?? this.#interpreter.site;
    const start = this.events.length;
    const value = work();
    // Explaining a matcher may have taken one event away.
    for (const event of this.events.slice(Math.max(0, start - 1)))
      if (site && event.kind === 'check') event.written ??= writtenAt(site);
    return value;
  }

  #known(call: Invocation): Value | undefined {
    const { receiver } = call;
    return this.#written(
      () =>
        (this.isBrowser && !isMatcher(receiver) ? this.#inBrowser(call) : undefined) ??
        checkCall(call, this, () => this.#subject()) ??
        (isOnPage(receiver) ? assertion(call, this) : undefined) ??
        (this.isBrowser ? undefined : requestCall(call, this)) ??
        (isOnPage(receiver) ? undefined : setupCall(call, this)),
    );
  }

  #subject(): Value {
    const whole = this.#let('subject') ?? this.#described('subject');
    return this.example.its?.split('.').reduce((receiver, name) => term(name, receiver), whole) ?? whole;
  }

  #inBrowser(call: Invocation): Value | undefined {
    if (call.name === 'sleep' && isInLoop(this.#interpreter)) this.#opaque('polls in a loop', 'script');
    const known = call.name.startsWith('wait_') && new Set(this.#unused.keys());
    const value = browserCall(call, this);
    // What a wait looks for is no outcome.
    if (known) for (const found of this.#unused.keys()) if (!known.has(found)) this.#unused.delete(found);
    if (value?.kind === 'term' && value.name === ELEMENT && value !== call.receiver && !call.block) {
      this.note({ kind: 'check', subject: value, matcher: term(ELEMENT), positive: true, within: [...this.scopes] });
      this.#unused.set(value, this.events.at(-1)!);
    }
    return value;
  }

  #onReceiver(call: Invocation): undefined {
    const { receiver, name } = call;
    if (isSessionCommand(call)) return this.#opaque(`calls ${name} on the browser, which was not understood`);
    if (this.isBrowser && /^(?:click(?:_\w+)?|fill_in|visit)$/.test(name))
      return this.#opaque(`calls ${name} on something that is not known to be the page`);
    const isMissing = receiver?.kind === 'instance' && name !== 'class' && !name.endsWith('=');
    return isMissing ? this.#opaque(`calls ${name} on ${receiver.name}, where it was not found`) : undefined;
  }

  #opaque(what: string, cause: Unread['cause'] = 'call'): undefined {
    this.note({ kind: 'opaque', cause, what });
    return undefined;
  }

  #described(name: string): Value {
    const described = nearest(this.example.group, ({ subject }) => (subject?.kind === 'term' ? subject : undefined));
    return name === 'subject' ? term('new', described) : (described ?? NIL);
  }

  #let(name: string): Value | undefined {
    const body = nearest(
      this.example.group,
      ({ lets, methods }) => lets.get(name) ?? (methods.has(name) ? null : undefined),
    );
    if (!body) return undefined;
    let value = this.#memo.get(body);
    if (!value) this.#memo.set(body, (value = this.#interpreter.invoke(body, [], { self: this.#self })));
    return value;
  }

  #closureOf({ routine, file }: Written): Closure {
    return { kind: 'closure', routine, frame: this.#interpreter.frameFor(file, this.#self) };
  }

  #runHooks(hooks: readonly Hook[], when: Hook['when']): void {
    for (const hook of hooks) if (hook.when === when) this.#runHook(hook.body);
  }

  #runHook(body: Hook['body']): void {
    const interpreter = this.#interpreter;
    interpreter.discard(
      typeof body === 'string'
        ? interpreter.call({ name: body, args: [] }, interpreter.frameFor(this.#file, this.#self))
        : interpreter.invoke(body, [EXAMPLE], { self: this.#self }),
    );
    const cleanUp = this.events.splice(this.#runsAt ?? this.events.length);
    this.events.push(
      ...cleanUp
        .filter(({ kind }) => kind === 'check')
        .map((event): Event => ({ ...event, kind: 'doubt', what: ALSO_CHECKED })),
    );
    this.#runsAt = undefined;
  }

  /** A hook for a whole type of test is mostly the driver's plumbing, so what is not understood in it is let pass. */
  #runConfigured(body: Hook['body'], { isAfter, isForAll, isTagged }: Partial<Configured>): void {
    const start = this.events.length;
    this.#hasReadTag = false;
    this.#runHook(body);
    const events = this.#meant(this.events.splice(start));
    const isOwn = isTagged || this.#hasReadTag;
    if (isForAll && !isOwn) return;
    if (!isAfter)
      this.events.push(...events.filter((event) => event.kind !== 'check' && (isOwn || !isPlumbing(event))));
    if (events.some(({ kind }) => kind === 'check')) this.note({ kind: 'doubt', what: ALSO_CHECKED });
  }
}

export function traceOf(example: Example, setting: Setting): Trace {
  return new Tracer(example, setting).trace();
}

/** The effective body of one example: hooks from the outside in, then the test, with `let`s and helpers inlined. */
import type { Repository } from '../../../../analysis/languages/contract/names.js';
import type { Unread } from '../../../../model/prune.js';
import { assuming, isInLoop } from '../../ruby/flow.js';
import type { Host } from '../../ruby/host.js';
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
import { browserCall, isSessionCommand, SHORTHANDS } from './browser-calls.js';
import { assertion, checkCall, isMatcher } from './checks.js';
import { type Deed, ELEMENT, type Event, type Recorder, RESPONSE } from './events.js';
import { isTestSide } from './examples.js';
import { type Example, type Hook, lineage, methodIn, nearest } from './groups.js';
import { enrols, isHarmless, isSignIn, requestCall, setupCall } from './setup-calls.js';
import { signalOf } from './signals.js';
import type { Configured, SupportFiles, Written } from './support.js';

export interface Trace {
  events: Event[];
  /** The methods that it calls on production code. */
  called: Set<string>;
}

interface Setting {
  repository: Repository;
  support: SupportFiles;
  /** `system`, `request`, `controller` and so on. */
  type: string;
  isBrowser: boolean;
  translate(key: string, values: Map<string, Value>): Value | undefined;
}

/** What any model or library class may be asked, with no effect on the page. */
const QUERY = /^(?:new|create!?|find\w*|first|last|all|count|where|exists\?|default|name|to_s|\[\]|order|pluck|sum)$/;
const LIBRARY =
  /^(?:Time\w*|Date\w*|Rails|Faker|JSON|CSV|ENV|File\w*|Dir|I18n|Nokogiri|Capybara|URI|CGI|ERB|Base64|SecureRandom|Regexp|Flipper|Factory\w+|Rack|Selenium|Devise|Warden|Act\w+|Set|Hash|Array|String|Struct|OpenStruct|Tempfile|Sidekiq|Delayed)(?:::|$)/;

const PLUMBING =
  /^(?:Capybara|Selenium|DatabaseCleaner|WebMock|VCR|Warden|FileUtils|Dir|File|Act\w+|Rails|Faker|host!|request|@\w+)/;

class Tracer implements Host, Recorder {
  readonly events: Event[] = [];
  readonly called = new Set<string>();
  readonly scopes: Value[] = [];
  readonly fields = new Map<string, Value>();
  readonly isBrowser: boolean;
  response: Term = term(RESPONSE);

  readonly #interpreter: Interpreter;
  readonly #self: Instance;
  readonly #memo = new Map<Closure, Value>();
  /** Finders raise when they find nothing, so one whose element is never used is a check. */
  readonly #unused = new Map<Value, Event>();
  #inHook = true;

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
    for (const hook of setting.support.hooksFor(example, setting.type)) this.#runConfigured(hook);
    const groups = lineage(example.group).toReversed();
    for (const what of groups.flatMap(({ unread }) => unread)) this.#opaque(what);
    const hooks = groups.flatMap((group) => group.hooks);
    this.#runHooks(hooks, 'before-all');
    this.#runHooks(hooks, 'before');
    this.#inHook = false;
    this.#interpreter.invoke(example.body, [], { self: this.#self });
    this.#inHook = true;
    const end = this.events.length;
    this.#runHooks(hooks.toReversed(), 'after');
    this.events.push(...this.events.splice(end).filter(({ kind }) => kind === 'check'));
    if (this.#interpreter.cutShort) this.#opaque('is too long or too deep to follow', 'limit');
    const unused = new Set(this.#unused.values());
    const isFinder = (event: Event): boolean => event.kind === 'check' && event.matcher.name === ELEMENT;
    return { events: this.events.filter((event) => !isFinder(event) || unused.has(event)), called: this.called };
  }

  opens(path: string): boolean {
    return isTestSide(path, this.setting.repository);
  }

  note(deed: Deed): void {
    const isStale =
      deed.kind === 'check' && callsOf(deed.subject).some((one) => one.name === RESPONSE && one !== this.response);
    if (deed.kind === 'check') this.#unused.delete(deed.subject);
    this.events.push(
      Object.assign(deed, { inHook: this.#inHook, assumed: isStale || this.#interpreter.assumptions.length > 0 }),
    );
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
    if (receiver?.kind === 'instance' && LIBRARY.test(receiver.name) && !receiver.method(name)) {
      return this.#interpreter.call({ ...call, receiver: term(receiver.name) }, frame);
    }
    if (receiver) return undefined;
    const defined = frame.self === this.#self ? this.#let(name) : undefined;
    if (defined) return defined;
    const isKnown = (this.isBrowser && (SHORTHANDS.test(name) || (args.length > 0 && signalOf(name)))) || enrols(name);
    return isKnown || (isSignIn(name) && args[0]?.kind === 'term') ? this.#known(call) : undefined;
  }

  call(call: Invocation, frame: Frame): Value | undefined {
    const { receiver, name, args, block } = call;
    const known = this.#known(call);
    if (known) return known;
    const key = /^(?:t|translate)$/.test(name) ? textOf(args[0]) : undefined;
    if (key) this.called.add('t');
    if (key) return this.setting.translate(key, optionsOf(call));
    if (receiver) return this.#onReceiver(call, frame);
    const helper = this.setting.support.method(name, this.example, this.setting.type);
    if (helper) return this.#interpreter.invoke(this.#closureOf(helper), args, { self: frame.self, block });
    if (name === 'described_class' || name === 'subject') return this.#described(name);
    if (name === 'raise') return this.#opaque('raises an error of its own');
    const asserted = assertion(call, this);
    if (asserted || isHarmless(call)) return asserted;
    const fixture = textOf(args[0]);
    if (fixture && this.#isFixture(name))
      return term('create', undefined, [plain(name.replace(/s$/, '')), plain(fixture)]);
    return this.#opaque(`calls ${name}, which was not found`);
  }

  #known(call: Invocation): Value | undefined {
    const { receiver, name } = call;
    const start = this.events.length;
    const { site } = this.#interpreter;
    const value =
      (this.isBrowser && !isMatcher(receiver) ? this.#inBrowser(call) : undefined) ??
      checkCall(call, this, () => this.#let('subject') ?? this.#described('subject')) ??
      (this.isBrowser ? undefined : requestCall(call, this)) ??
      setupCall(call, this);
    if (receiver?.kind === 'term' && !isMatcher(receiver)) this.called.add(name);
    const last = this.events.length > start ? this.events.at(-1) : undefined;
    if (site && last?.kind === 'check') last.written ??= site[1].text.slice(site[0].start, site[0].end);

    return value;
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

  /** A page object that was not found looks like any other class, so a class must be known to be trusted. */
  #onReceiver(call: Invocation, frame: Frame): undefined {
    const { receiver, name } = call;
    if (isSessionCommand(call)) return this.#opaque(`calls ${name} on the browser, which was not understood`);
    if (receiver?.kind === 'instance' && name !== 'class' && !name.endsWith('=')) {
      return this.#opaque(`calls ${name} on ${receiver.name}, where it was not found`);
    }
    const [first] = callsOf(receiver);
    const isClass = first && /^[A-Z]/.test(first.name) && !LIBRARY.test(first.name);
    const isFresh = first === receiver || (receiver?.kind === 'term' && receiver.name === 'new');
    if (!isClass || !isFresh || QUERY.test(name)) return undefined;
    const { repository } = this.setting;
    const declaring = repository.filesDeclaring(first.name.replace(/^.*::/, ''), frame.file);
    const isProduction = declaring.some((path) => !this.opens(path));
    return isProduction ? undefined : this.#opaque(`calls ${first.name}.${name}, which was not found`);
  }

  #opaque(what: string, cause: Unread['cause'] = 'call'): undefined {
    this.note({ kind: 'opaque', cause, what });
    return undefined;
  }

  #isFixture(name: string): boolean {
    const { layout } = this.setting.repository;
    const folder = /^(?:.*?\/)?(?:test|spec)\//.exec(this.example.body.frame.file.path)?.[0];
    return layout.has(`${folder}fixtures/${name}.yml`);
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
    const frame = this.#interpreter.frameFor(this.example.body.frame.file, this.#self);
    for (const { body } of hooks.filter((hook) => hook.when === when)) {
      if (typeof body === 'string') this.#interpreter.call({ name: body, args: [] }, frame);
      else this.#interpreter.invoke(body, [], { self: this.#self });
    }
  }

  /** A hook for a whole type of spec is mostly the driver's plumbing, so what is not understood in it is let pass. */
  #runConfigured(hook: Configured): void {
    const start = this.events.length;
    this.run(this.#closureOf(hook));
    const events = this.events.splice(start);
    const isPlumbing = (event: Event): boolean =>
      event.kind === 'change'
        ? PLUMBING.test(callsOf(event.call)[0]?.name ?? '')
        : !/^(?:sign-in|stub|record|skip)$/.test(event.kind);
    if (!hook.isAfter)
      this.events.push(...events.filter((event) => event.kind !== 'check' && (hook.isTagged || !isPlumbing(event))));
    if (events.some(({ kind }) => kind === 'check')) this.#opaque('is also checked by a configured hook');
  }
}

export function traceOf(example: Example, setting: Setting): Trace {
  return new Tracer(example, setting).trace();
}

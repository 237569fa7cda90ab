/** Runs a spec file's declarations, which expands its loops and shared examples. */
import type { CodeFile, Repository } from '../../../../analysis/languages/contract/names.js';
import { hookRole } from '../../../../analysis/languages/ruby/hooks.js';
import { DEFINES_METHOD, GROUP, indexOf, SHARED_GROUP } from '../../../../analysis/languages/ruby/outline.js';
import { sideOf } from '../../../../analysis/languages/ruby/sides.js';
import type { Code, Routine, TypeDefinition } from '../../../../model/code.js';
import { link, literal, routine as routineAt } from '../../../../analysis/syntax/build.js';
import { declarationOf, statementsOf } from '../../ruby/declarations.js';
import type { Host } from '../../ruby/host.js';
import { Interpreter } from '../../ruby/interpreter.js';
import {
  type Closure,
  type Frame,
  type Instance,
  type Invocation,
  NIL,
  optionsOf,
  plain,
  positionalOf,
  type Term,
  term,
  textOf,
  type Value,
} from '../../ruby/values.js';
import { type Example, type Group, methodIn, nearest, newGroup } from './groups.js';
import { SMALL_SCREEN } from './signals.js';
import type { SupportFiles } from './support.js';

const EXAMPLE = /^(?:[fx]?(?:its?|specify|example|scenario)|test|focus|skip|pending|should(?:_not|_eventually)?)$/;
const INCLUDES = /^include_(?:context|examples)$/;
const BEHAVES = /^it_(?:behaves|should_behave)_like$/;
/** It starts the server and the driver, and does nothing to a test's outcome. */
const CANVAS_SERVER = 'in-process server selenium tests';
const INERT =
  /^(?:require\w*|load|delegate|fixtures|set_fixture_class|[cm]?attr_\w+|private|protected|public|parallelize\w*|specs_require_\w+|puts|warn|raise|make_my_diffs_pretty!|i_suck_and_\w+!|served_by|helper(?:_method)?|\w+_(?:path|url))$/;
const NOWHERE = { start: 0, end: 0 };

export function isTestSide(path: string, repository: Repository): boolean {
  return sideOf(path, repository) !== 'source';
}

function metadataIn(call: Invocation): Map<string, Value> {
  const flags = positionalOf(call)
    .slice(1)
    .flatMap((flag) => textOf(flag) ?? []);
  const entries = new Map<string, Value>([...flags.map((flag) => [flag, plain(true)] as const), ...optionsOf(call)]);
  if (/^(?:x[a-z]+|skip|should_eventually)$/.test(call.name)) entries.set('skip', plain(true));
  if (call.name === 'pending') entries.set('pending', plain(true));
  return entries;
}

class Declarer implements Host {
  readonly examples: Example[] = [];
  readonly #interpreter: Interpreter;
  readonly #root = newGroup();
  #group = this.#root;
  readonly #owner: Instance = {
    kind: 'instance',
    name: 'group',
    fields: new Map(),
    method: (name) => {
      const method = methodIn(this.#group, name);
      return method?.routine.modifiers.includes('static') ? method : undefined;
    },
  };

  /** Calls that may declare anything. */
  readonly #unknown = new Set<Value>();
  readonly #bases = new Map<string, Group>();
  /** The shared contexts that the configuration has given to each group. */
  readonly #contexts = new Map<Group, string[]>();

  constructor(
    private readonly file: CodeFile,
    private readonly repository: Repository,
    private readonly support: SupportFiles,
  ) {
    this.#interpreter = new Interpreter(repository, this);
  }

  opens(path: string): boolean {
    return isTestSide(path, this.repository);
  }

  declare(): void {
    const { steps } = this.file.facts;
    this.#runBody(steps, this.#interpreter.frameFor(this.file, this.#owner));
    this.#declareTypes(steps);
  }

  call(call: Invocation, frame: Frame): Value | undefined {
    const { receiver, name, args, block } = call;
    const isOwn = receiver?.kind === 'instance' && receiver.name === this.#owner.name && !name.endsWith('=');
    if (receiver && !isOwn && !(receiver.kind === 'term' && receiver.name === 'RSpec')) return undefined;
    const group = this.#group;
    const label = textOf(args[0]);
    if (GROUP.test(name) && block) {
      this.#within(newGroup(group, args[0]), metadataIn(call), () => {
        this.#includeConfigured(frame);
        this.#runGroup(block, []);
      });
    } else if (SHARED_GROUP.test(name) && block) group.shared.set(label ?? '', block);
    else if (BEHAVES.test(name)) this.#within(newGroup(group), new Map(), () => this.#include(call, frame));
    else if (INCLUDES.test(name)) this.#include(call, frame);
    else if (EXAMPLE.test(name)) this.#declareExample(call, frame);
    else if (name === 'include' || name === 'extend') for (const module of args) this.#mixIn(module, frame);
    else if (/^(?:included|class_eval)$/.test(name) && block) this.#runGroup(block, []);
    else if (name === 'render_views') group.metadata.set(name, args[0] ?? plain(true));
    else if (name === 'tests' && args[0]?.kind === 'term') group.subject = args[0];
    else if (name === 'driven_by') group.driver = call;
    else if (name === 'described_class')
      return nearest(group, ({ subject }) => (subject?.kind === 'term' ? subject : undefined));
    else if (!this.#declareLet(call) && !this.#declareHook(call)) return this.#macro(call, frame);
    return NIL;
  }

  /** A call whose value is used, as a condition or a tag is, declares nothing. */
  discards(call: Term): void {
    if (this.#unknown.has(call)) this.#group.unread.push(`is in a group that calls ${call.name}, which was not found`);
  }

  get #type(): string {
    const declared = textOf(nearest(this.#group, ({ metadata }) => metadata.get('type')));
    return declared ?? /(?:^|\/)spec\/(\w+?)s?\//.exec(this.file.path)?.[1] ?? '';
  }

  #macro({ receiver, name, args, block }: Invocation, frame: Frame): Value {
    const made = term(name, undefined, args);
    if (receiver?.kind === 'term' || INERT.test(name)) return made;
    const group = this.#group;
    const written = this.support.method(name, this.file, { group, metadata: group.metadata }, this.#type);
    const macro = methodIn(group, name) ?? (written && this.#closureOf(written.routine, written.file));
    if (macro) return this.#interpreter.invoke(macro, args, { self: frame.self, block });
    this.#unknown.add(made);
    // Any other block that no declaration takes is not run here.
    if (block && /^(?:with|if)_/.test(name)) this.#runGroup(block, []);
    return made;
  }

  #closureOf(routine: Routine, file: CodeFile): Closure {
    return { kind: 'closure', routine, frame: this.#interpreter.frameFor(file) };
  }

  #declareExample(call: Invocation, frame: Frame): void {
    const { name, args, block } = call;
    const [code] = this.#interpreter.site ?? [];
    // Shoulda's `should respond_with :ok` is its own body.
    const isOneLine = !block && code && name.startsWith('should') && args[0]?.kind === 'term';
    const body: Closure | undefined = isOneLine
      ? { kind: 'closure', routine: routineAt(code, { steps: [code] }), frame }
      : block;
    const its = name.endsWith('its') ? (textOf(args[0]) ?? '@unread') : undefined;
    if (!body) return;
    const metadata = metadataIn(call);
    if (metadata.size === 0) return this.#add(body, metadata, { its });
    this.#within(newGroup(this.#group), metadata, () => {
      this.#includeConfigured(frame);
      this.#add(body, metadata, { its });
    });
  }

  #includeConfigured(frame: Frame): void {
    const group = this.#group;
    const earlier = nearest(group, (around) => this.#contexts.get(around)) ?? [];
    const labels = this.support.contextsFor({ group, metadata: group.metadata }, this.#type, this.file);
    this.#contexts.set(group, labels);
    for (const label of labels) if (!earlier.includes(label)) this.#include({ name: '', args: [plain(label)] }, frame);
  }

  /** With what the module declares once it is included. */
  #mixIn(module: Value, frame: Frame): void {
    if (module.kind !== 'instance') return;
    this.#group.modules.push(module);
    const hook = module.method('included');
    if (hook) this.#interpreter.discard(this.#interpreter.invoke(hook, [frame.self], { self: frame.self }));
    for (const [type, file] of this.#partsOf(module.name, frame.file)) {
      const steps = type.steps.filter((step) => step.kind === 'chain' && step.links[0]?.name === 'included');
      this.#runBody(steps, this.#interpreter.frameFor(file, frame.self));
    }
  }

  #partsOf(name: string, from: CodeFile): [TypeDefinition, CodeFile][] {
    const parts = declarationOf(name, from, this.repository, (path) => this.opens(path))?.parts ?? [];
    return parts.flatMap(({ code, scope }) => (code.kind === 'type' ? [[code, scope.file]] : []));
  }

  #declareLet({ name, args, block }: Invocation): boolean {
    if (!DEFINES_METHOD.test(name) || !block) return false;
    const label = textOf(args[0]) ?? 'subject';
    const { lets, methods, hooks } = this.#group;
    if (name === 'define_method') methods.set(label, block);
    else lets.set(label, block);
    if (name.startsWith('subject')) lets.set('subject', block);
    if (/!$|^let_(?:it_be|once)/.test(name)) hooks.push({ when: 'before', body: label });
    return true;
  }

  #declareHook({ name, args, block }: Invocation): boolean {
    const label = textOf(args[0]);
    const role = hookRole(link(NOWHERE, name, label === undefined ? [] : [literal(NOWHERE, label)]));
    const body = block ?? label;
    if (!role || body === undefined) return false;
    const isEarly = role === 'before-all' || label === 'once';
    this.#group.hooks.push({ when: role.startsWith('after') ? 'after' : isEarly ? 'before-all' : 'before', body });
    return true;
  }

  #add(body: Closure, metadata: Map<string, Value>, more: Partial<Example>): void {
    const assumed = this.#interpreter.assumptions.length > 0;
    this.examples.push({ body, group: this.#group, metadata, assumed, ...more });
  }

  #within(group: Group, metadata: Map<string, Value>, work: () => void): void {
    const outer = this.#group;
    group.metadata = metadata;
    this.#group = group;
    try {
      work();
    } finally {
      this.#group = outer;
    }
  }

  #runGroup(body: Closure, args: Value[]): void {
    this.#noteMethods(body.routine.steps ?? [], body.frame);
    // An owner of its own keeps a `def` from leaking into other groups.
    this.#interpreter.discard(this.#interpreter.invoke(body, args, { self: { ...this.#owner } }));
  }

  #runBody(steps: readonly Code[], frame: Frame): void {
    this.#noteMethods(steps, frame);
    this.#interpreter.discard(this.#interpreter.runAll(steps, frame));
  }

  #noteMethods(steps: readonly Code[], frame: Frame): void {
    for (const routine of statementsOf(steps)) {
      if (routine.kind === 'routine' && routine.name)
        this.#group.methods.set(routine.name, { kind: 'closure', routine, frame });
    }
  }

  #include({ args: [name, ...args], block }: Invocation, frame: Frame): void {
    const label = textOf(name) ?? '';
    if (label === CANVAS_SERVER) return;
    const shared = nearest(this.#group, (group) => group.shared.get(label)) ?? this.#sharedElsewhere(label, frame.file);
    // A block's parameters that are given nothing are nil.
    const { parameters = [] } = shared?.routine ?? {};
    const isPadded = args.at(-1)?.kind !== 'hash' && parameters.every(({ fallback }) => !fallback);
    if (shared) this.#runGroup(shared, isPadded ? parameters.map((_, at) => args[at] ?? NIL) : args);
    else this.#group.unread.push(`includes "${label}", which was not found`);
    if (block) this.#runGroup(block, []);
  }

  #sharedElsewhere(label: string, from: CodeFile): Closure | undefined {
    for (const path of this.repository.filesDeclaring(label, from)) {
      const file = this.repository.file(path);
      const routine = file && indexOf(file).sharedGroups.get(label)?.[0]?.code;
      if (routine) return this.#closureOf(routine, file);
    }
    return undefined;
  }

  /** The hooks and the driver that a class inherits. Its methods are found through the class itself. */
  #baseOf(type: TypeDefinition, from: CodeFile): Group {
    const name = type.bases[0]?.links[0]?.name;
    const known = name === undefined ? this.#root : this.#bases.get(name);
    if (known || name === undefined) return known!;
    this.#bases.set(name, this.#root);
    const parts = this.#partsOf(name, from);
    const heir = parts.find(([{ bases }]) => bases.length > 0);
    const group = newGroup(heir ? this.#baseOf(...heir) : this.#root);
    const isFirst = !heir || /^Act\w+::/.test(heir[0].bases[0]?.links[0]?.name ?? '');
    const hasRival =
      SMALL_SCREEN.test(name) || this.repository.filesDeclaring('ApplicationSystemTestCase', from).length > 0;
    group.isAppWide = /^(?:Act\w+::|Application)/.test(name) || (isFirst && !hasRival);
    const { length } = this.examples;
    this.#within(group, new Map(), () => {
      for (const [{ steps }, file] of parts)
        this.#interpreter.discard(
          this.#interpreter.runAll(steps, this.#interpreter.frameFor(file, { ...this.#owner })),
        );
    });
    this.examples.length = length;
    this.#bases.set(name, group);
    return group;
  }

  /** Minitest's classes, and groups that are written inside a module. */
  #declareTypes(steps: readonly Code[]): void {
    for (const type of statementsOf(steps).filter((step) => step.kind === 'type')) {
      const frame = this.#interpreter.frameFor(this.file, { ...this.#owner });
      const group = newGroup(
        this.#baseOf(type, this.file),
        type.name.endsWith('Test') ? term(type.name.slice(0, -4)) : undefined,
      );
      const own = this.#interpreter.constant(type.name, frame);
      if (own.kind === 'instance') group.modules.push(this.#interpreter.instantiate(own));
      const { length } = this.examples;
      this.#within(group, new Map(), () => {
        this.#runBody(type.steps, frame);
        if (methodIn(group, 'setup')) group.hooks.push({ when: 'before', body: 'setup' });
        if (group.methods.has('teardown')) group.hooks.push({ when: 'after', body: 'teardown' });
        for (const [name, method] of group.methods)
          if (name.startsWith('test_'))
            this.#add(method, new Map(), {
              assumed: method.routine.name !== undefined && !type.steps.includes(method.routine),
            });
      });
      this.#declareTypes(type.steps);
      if (!steps.includes(type)) for (const example of this.examples.slice(length)) example.assumed = true;
    }
  }
}

export function examplesOf(file: CodeFile, repository: Repository, support: SupportFiles): Example[] {
  const declarer = new Declarer(file, repository, support);
  declarer.declare();
  return declarer.examples;
}

/** Runs a spec file's declarations, which expands its loops and shared examples. */
import type { CodeFile, Repository } from '../../../../analysis/languages/contract/names.js';
import { hookRole } from '../../../../analysis/languages/ruby/hooks.js';
import { DEFINES_METHOD, GROUP, indexOf, SHARED_GROUP } from '../../../../analysis/languages/ruby/outline.js';
import { sideOf } from '../../../../analysis/languages/ruby/sides.js';
import type { Code, TypeDefinition } from '../../../../model/code.js';
import { link, literal } from '../../../../analysis/syntax/build.js';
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
  term,
  textOf,
  type Value,
} from '../../ruby/values.js';
import { type Example, type Group, methodIn, nearest, newGroup } from './groups.js';

const EXAMPLE = /^(?:[fx]?(?:it|specify|example|scenario)|test|focus|skip|pending)$/;
const INCLUDES = /^include_(?:context|examples)$/;
const BEHAVES = /^it_(?:behaves|should_behave)_like$/;
/** It starts the server and the driver, and does nothing to a test's outcome. */
const CANVAS_SERVER = 'in-process server selenium tests';
const INERT =
  /^(?:its|should\w*|require\w*|fixtures|attr_\w+|private|protected|driven_by|parallelize|specs_require_\w+|\w+_(?:path|url))$/;
const NOWHERE = { start: 0, end: 0 };

export function isTestSide(path: string, repository: Repository): boolean {
  return sideOf(path, repository) !== 'source';
}

function metadataIn(call: Invocation): Map<string, Value> {
  const flags = positionalOf(call)
    .slice(1)
    .flatMap((flag) => textOf(flag) ?? []);
  const entries = new Map<string, Value>([...flags.map((flag) => [flag, plain(true)] as const), ...optionsOf(call)]);
  if (/^(?:x[a-z]+|skip|pending)$/.test(call.name)) entries.set('skip', plain(true));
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

  constructor(private readonly repository: Repository) {
    this.#interpreter = new Interpreter(repository, this);
  }

  opens(path: string): boolean {
    return isTestSide(path, this.repository);
  }

  declare(file: CodeFile): void {
    const frame = this.#interpreter.frameFor(file, this.#owner);
    this.#noteMethods(file.facts.steps, frame);
    this.#interpreter.runAll(file.facts.steps, frame);
    this.#declareTypes(file.facts.steps, frame);
  }

  call(call: Invocation, frame: Frame): Value | undefined {
    const { receiver, name, args, block } = call;
    if (receiver && !(receiver.kind === 'term' && receiver.name === 'RSpec')) return undefined;
    const group = this.#group;
    const label = textOf(args[0]);
    if (GROUP.test(name) && block) {
      this.#within(newGroup(group, args[0]), metadataIn(call), () => this.#runGroup(block, []));
    } else if (SHARED_GROUP.test(name) && block) group.shared.set(label ?? '', block);
    else if (BEHAVES.test(name)) this.#within(newGroup(group), new Map(), () => this.#include(call, frame));
    else if (INCLUDES.test(name)) this.#include(call, frame);
    else if (EXAMPLE.test(name) && block) this.#add(block, metadataIn(call));
    else if (name === 'include' || name === 'extend')
      group.modules.push(...args.filter((one) => one.kind === 'instance'));
    else if (name === 'render_views') group.metadata.set(name, args[0] ?? plain(true));
    else if (name === 'described_class')
      return nearest(group, ({ subject }) => (subject?.kind === 'term' ? subject : undefined));
    else if (!this.#declareLet(call) && !this.#declareHook(call)) return this.#unknown(call);
    return NIL;
  }

  /** A block that no declaration takes is not run here. */
  #unknown({ name, block }: Invocation): Value | undefined {
    if (!INERT.test(name) && !EXAMPLE.test(name))
      this.#group.unread.push(`is in a group that calls ${name}, which was not found`);
    return block && !/^(?:with_\w+|if_\w+)$/.test(name) ? term(name) : undefined;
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

  #add(body: Closure, metadata: Map<string, Value>): void {
    this.examples.push({ body, group: this.#group, metadata, assumed: this.#interpreter.assumptions.length > 0 });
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
    this.#interpreter.invoke(body, args, { self: { ...this.#owner } });
  }

  #noteMethods(steps: readonly Code[], frame: Frame): void {
    for (const routine of steps) {
      if (routine.kind === 'routine' && routine.name)
        this.#group.methods.set(routine.name, { kind: 'closure', routine, frame });
    }
  }

  #include({ args: [name, ...args], block }: Invocation, frame: Frame): void {
    const label = textOf(name) ?? '';
    if (label === CANVAS_SERVER) return;
    const shared = nearest(this.#group, (group) => group.shared.get(label)) ?? this.#sharedElsewhere(label, frame.file);
    if (shared) this.#runGroup(shared, args);
    else this.#group.unread.push(`includes "${label}", which was not found`);
    if (block) this.#runGroup(block, []);
  }

  #sharedElsewhere(label: string, from: CodeFile): Closure | undefined {
    for (const path of this.repository.filesDeclaring(label, from)) {
      const file = this.repository.file(path);
      const routine = file && indexOf(file).sharedGroups.get(label)?.[0]?.code;
      if (routine) return { kind: 'closure', routine, frame: this.#interpreter.frameFor(file) };
    }
    return undefined;
  }

  /** Minitest's classes, and groups that are written inside a module. */
  #declareTypes(steps: readonly Code[], outer: Frame): void {
    for (const type of steps.filter((step): step is TypeDefinition => step.kind === 'type')) {
      const frame = this.#interpreter.frameFor(outer.file, { ...this.#owner });
      const group = newGroup(this.#root, type.name.endsWith('Test') ? term(type.name.slice(0, -4)) : undefined);
      const own = this.#interpreter.constant(type.name, frame);
      if (own.kind === 'instance') group.modules.push(this.#interpreter.instantiate(own));
      this.#within(group, new Map(), () => {
        this.#noteMethods(type.steps, frame);
        if (methodIn(group, 'setup')) group.hooks.push({ when: 'before', body: 'setup' });
        this.#interpreter.runAll(type.steps, frame);
        for (const [name, method] of group.methods) if (name.startsWith('test_')) this.#add(method, new Map());
      });
      this.#declareTypes(type.steps, outer);
    }
  }
}

export function examplesOf(file: CodeFile, repository: Repository): Example[] {
  const declarer = new Declarer(repository);
  declarer.declare(file);
  return declarer.examples;
}

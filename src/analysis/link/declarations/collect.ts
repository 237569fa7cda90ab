/** Walks a file, and asks its language's conventions what each thing declares. */
import type { Conventions, Declaration, Site } from '../../languages/contract/conventions.js';
import type { CodeFile, Scope } from '../../languages/contract/names.js';
import type { Chain, Code, Routine, Span, TypeDefinition } from '../../../model/code.js';
import type { Mark } from '../../../model/tests.js';
import { bareName, callbackOf, forEachPart, isCalled } from '../../../model/traverse.js';
import { markOf } from '../behaviour/body-marks.js';
import type { Linker } from '../linker.js';
import type { LinkedCall } from '../names/parts.js';
import { routineOf } from '../names/scope.js';
import { typeNamed } from '../names/types.js';
import { marksThroughVariable } from './aliases.js';
import { type Found, type Group, groupsAround } from './found.js';

interface Position {
  scope: Scope;
  group: Group;
  /** The innermost arm of a branch. Two declarations in different arms may exclude each other. */
  arm: readonly Code[] | undefined;
  /** In a function that is no suite, so its statements say nothing of the group. */
  inFunction: boolean;
}

export function collect(linker: Linker, file: CodeFile): Found {
  return new Collector(linker, file).run();
}

class Collector {
  readonly #conventions: Conventions;
  readonly #found: Found;
  readonly #suitesAround = new Map<Group, Declaration[]>();
  readonly #byType = new Map<Scope, Group>();
  readonly #replaceable = new Map<object, Map<string, Declaration>>();
  readonly #replaced = new Map<Declaration, Declaration>();

  constructor(
    private readonly linker: Linker,
    private readonly file: CodeFile,
  ) {
    this.#conventions = linker.sources.frontEnd(file).conventions;
    const marks = [...(this.#conventions.fileMarks?.(file, linker.names) ?? [])];
    const end = file.text.length;
    const whole = { start: 0, end, declaration: undefined, parent: undefined, type: undefined, marks, hooks: [] };
    this.#found = { file: whole, suites: [], tests: [], shadowed: [], uncollected: [] };
  }

  run(): Found {
    const { scope } = this.file;
    this.#steps(scope.steps, { scope, group: this.#found.file, arm: undefined, inFunction: false });
    return this.#replaced.size > 0 ? this.#withoutReplaced() : this.#found;
  }

  #steps(steps: readonly Code[], at: Position): void {
    for (const step of steps) this.#visit(step, at);
  }

  #visit(code: Code, at: Position): void {
    if (code.kind === 'routine') this.#routine(code, at);
    else if (code.kind === 'type') this.#type(code, at);
    else if (code.kind === 'chain') this.#chain(code, at);
    else if (code.kind === 'block' && code.role === 'branch') {
      this.#steps(code.heads, at);
      for (const arm of code.arms) this.#steps(arm, { ...at, arm });
    } else if (code.kind === 'attempt') {
      this.#steps([...code.steps, ...code.after], at);
      for (const { steps } of code.handlers) this.#steps(steps, { ...at, arm: steps });
    } else if (code.kind === 'operation' && (code.operator === '&&' || code.operator === '||')) {
      this.#steps(code.operands, { ...at, arm: code.operands });
    } else forEachPart(code, (part) => this.#visit(part, at));
  }

  #site({ scope, group }: Pick<Position, 'scope' | 'group'>): Site {
    let suites = this.#suitesAround.get(group);
    if (!suites)
      this.#suitesAround.set(group, (suites = groupsAround(group).flatMap(({ declaration }) => declaration ?? [])));
    return { scope, suites, resolver: this.linker.names };
  }

  #type(type: TypeDefinition, at: Position): void {
    const scope = at.scope.enter(type);
    const group =
      this.#byType.get(scope) ?? this.#groupOfType(scope, at, this.#conventions.ofType?.(type, this.#site(at)));
    if (group?.declaration) this.#noteName(group.declaration, type, at);
    this.#steps(type.steps, { ...at, scope, arm: undefined, group: group ?? at.group });
  }

  #groupOfType(type: Scope, at: Position, declaration: Declaration | undefined): Group | undefined {
    if (!declaration || !type.owner) return undefined;
    const group = this.#open(declaration, type.file === this.file ? type.owner : { start: 0, end: 0 }, at, type);
    this.#byType.set(type, group);
    for (const base of this.linker.names.ancestry(type).types.slice(1)) {
      for (const step of base.steps) {
        if (step.kind !== 'routine') continue;
        const role = this.#conventions.ofRoutine?.(step, this.#site({ scope: base, group }))?.role;
        if (role && role !== 'test' && role !== 'suite') group.hooks.push({ role, scope: base.enter(step) });
      }
    }
    return group;
  }

  #open(declaration: Declaration, { start, end }: Span, at: Position, type?: Scope): Group {
    const group = { start, end, declaration, parent: at.group, type, marks: guarded(declaration.marks, at), hooks: [] };
    this.#found.suites.push(group);
    return group;
  }

  #routine(routine: Routine, at: Position): void {
    const declaration = routine.name ? this.#conventions.ofRoutine?.(routine, this.#site(at)) : undefined;
    if (declaration) {
      this.#noteName(declaration, routine, at);
      const group = this.#receiverGroup(routine, at) ?? at.group;
      this.#declare(declaration, routine, routine, group === at.group ? at : { ...at, group }, routine.annotations, []);
    } else if (!this.#noteUncollected(routine, at) && this.#conventions.ofCall) {
      this.#steps(routine.steps ?? [], {
        scope: at.scope.enter(routine),
        group: at.group,
        arm: at.arm,
        inFunction: true,
      });
    }
  }

  #noteUncollected(routine: Routine, at: Position): boolean {
    const { name, nameStart, start, end } = routine;
    const omission =
      name && !at.inFunction ? this.#conventions.uncollectedRoutine?.(routine, this.#site(at)) : undefined;
    if (name && omission) this.#found.uncollected.push({ name, nameStart, start, end, ...omission });
    return omission !== undefined;
  }

  /** A method that is declared outside its type belongs to that type's suite. */
  #receiverGroup({ receiver, nameStart }: Routine, at: Position): Group | undefined {
    const type = receiver ? typeNamed(this.linker.names, receiver, at.scope) : undefined;
    if (!receiver || type?.kind !== 'type') return undefined;
    const declaration: Declaration = { role: 'suite', name: receiver, nameStart, marks: [] };
    return this.#byType.get(type.scope) ?? this.#groupOfType(type.scope, at, declaration);
  }

  #chain(chain: Chain, at: Position): void {
    const call = isCalled(chain) ? this.linker.names.resolve(chain, at.scope) : undefined;
    const declaration = call && this.#conventions.ofCall?.(call, this.#site(at));
    if (!call || !declaration) {
      if (call && !at.inFunction) this.#markGroup(call, at);
      return forEachPart(chain, (part) => this.#visit(part, at));
    }
    declaration.marks = marksThroughVariable(declaration, chain, at.scope, (other) =>
      this.#conventions.ofCall?.(this.linker.names.resolve(other, at.scope), this.#site(at)),
    );
    this.#noteName(declaration, call, at);
    const { body } = declaration;
    const wrapper = body?.kind === 'chain' ? body : undefined;
    const routine = body?.kind === 'routine' ? body : callbackOf(wrapper?.links.at(-1));
    const inputs: Code[] = [];
    for (const { args } of chain.links) if (args) for (const given of args) if (given !== body) inputs.push(given);
    const isHook = declaration.role !== 'test' && declaration.role !== 'suite';
    const named = isHook && wrapper && !routine ? this.linker.names.target(wrapper, at.scope) : undefined;
    if (isHook && named?.kind === 'routine') {
      at.group.hooks.push(...named.scopes.map((scope) => ({ role: declaration.role as 'after-each', scope })));
    } else {
      this.#declare(declaration, chain, routine, at, wrapper && routine ? [wrapper] : [], inputs);
      if (declaration.role === 'test' && !routine && !at.inFunction)
        this.#found.tests.at(-1)!.scope = this.#bodyNamed(wrapper, at);
    }
  }

  /** A function of this file that is there for one test alone. One with parameters may be given a `done` or a row. */
  #bodyNamed(body: Chain | undefined, at: Position): Scope | undefined {
    const name = bareName(body);
    const target = body && name ? this.linker.names.target(body, at.scope) : undefined;
    const [scope, overload] = target?.kind === 'routine' ? target.scopes : [];
    if (scope?.file !== this.file || overload || routineOf(scope)?.parameters.length !== 0) return undefined;
    // A title may be the same word, in quotes.
    return this.file.text.split(/[^\w$'"]+/).filter((word) => word === name).length === 2 ? scope : undefined;
  }

  /** A statement among the declarations, such as a skip of the whole file. */
  #markGroup(call: LinkedCall, { scope, group, arm }: Position): void {
    const meaning = this.linker.termLookup.meaningOf(call);
    if (!meaning || meaning.is === 'todo' || meaning.is === 'check' || meaning.is === 'runs') return;
    const { chain } = call;
    const around = { scope, steps: [], step: chain, frame: undefined, attempts: [], deadAfter: undefined };
    const place = { ...around, conditional: arm !== undefined, polling: false };
    const isCondition = meaning.is === 'virtual-clock' || meaning.is === 'captures-output';
    const mark = isCondition
      ? { kind: meaning.is, start: chain.start, end: chain.end }
      : markOf({ code: chain, call, meaning, use: 'dropped', place });
    if (mark && !group.marks.some((known) => known.start <= mark.start && mark.start < known.end)) {
      group.marks.push(mark as Mark);
    }
  }

  #declare(
    found: Declaration,
    span: Span,
    body: Routine | undefined,
    at: Position,
    wrappers: Chain[],
    inputs: Code[],
  ): void {
    const scope = body?.steps ? at.scope.enter(body) : undefined;
    const { role } = found;
    if (role === 'test') {
      const start = wrappers.reduce((first, wrapper) => Math.min(first, wrapper.start), span.start);
      const isOff = found.marks.some(({ kind }) => kind === 'skip');
      found.marks = guarded(found.marks, at);
      this.#found.tests.push({
        start,
        end: span.end,
        declaration: found,
        group: at.group,
        scope,
        isOff,
        wrappers,
        inputs,
      });
    } else if (role === 'suite') {
      const group = this.#open(found, span, at);
      this.#steps(inputs, { ...at, group, arm: undefined });
      if (scope) this.#steps(scope.steps, { scope, group, arm: undefined, inFunction: false });
    } else if (scope) {
      at.group.hooks.push({ role, scope });
    }
  }

  #noteName(declaration: Declaration, declared: Routine | TypeDefinition | LinkedCall, at: Position): void {
    if (declaration.role !== 'test' && declaration.role !== 'suite') return;
    if (!this.#conventions.replacedByName?.(declared)) return;
    const place = at.arm ?? firstOpening(at.scope);
    const names = this.#replaceable.get(place) ?? new Map<string, Declaration>();
    this.#replaceable.set(place, names);
    const earlier = names.get(declaration.name);
    if (earlier) this.#replaced.set(earlier, declaration);
    names.set(declaration.name, declaration);
  }

  #withoutReplaced(): Found {
    const { file, suites, tests, uncollected } = this.#found;
    const isLost = (group: Group): boolean =>
      groupsAround(group).some(({ declaration }) => declaration && this.#replaced.has(declaration));
    return {
      file,
      uncollected,
      suites: suites.filter((group) => !isLost(group)),
      tests: tests.filter((test) => !this.#replaced.has(test.declaration) && !isLost(test.group)),
      shadowed: [...this.#replaced].map(([{ name, nameStart, role }, later]) => ({
        name,
        nameStart,
        what: role === 'test' ? 'test' : 'class',
        replacementStart: later.nameStart,
      })),
    };
  }
}

/** A skip that is declared under an `if` holds only sometimes. */
function guarded(marks: readonly Mark[], { arm }: Position): Mark[] {
  return marks.map((mark) => (arm && mark.kind === 'skip' ? { ...mark, kind: 'conditional-skip' } : mark));
}

/** A class that is opened again shares its names with the first opening. */
function firstOpening(scope: Scope): Scope {
  const { owner, parent } = scope;
  if (owner?.kind !== 'type' || !owner.modifiers.includes('extension')) return scope;
  const first = parent?.steps.find((step) => step.kind === 'type' && step.name === owner.name);
  return parent && first?.kind === 'type' ? parent.enter(first) : scope;
}

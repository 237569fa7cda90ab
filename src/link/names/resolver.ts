import type { CodeFile, Naming, Scope, Target } from '../../languages/contract/names.js';
import { type Binding, type Chain, type Code, type Constant, type Parameter, SELF } from '../../model/code.js';
import { contains, entry, walk } from '../../model/traverse.js';
import type { Sources } from '../sources.js';
import { ResolvedCall } from './call.js';
import { evaluate } from './constants.js';
import { fromNeighbours, fromWildcards, importTarget, moduleMember } from './modules.js';
import type { Lineage, LinkedCall, Names } from './parts.js';
import { assignedValues, routineOf, type Scoped, walkScoped } from './scope.js';
import { external, isOpaque, UNKNOWN } from './targets.js';
import { selfType, traceLineage, typeMember, typeNamed } from './types.js';

/** Finds what names stand for. Unless it is `thorough`, it leaves production files closed. */
export class NameResolver implements Names {
  readonly #known = new WeakMap<object, Map<string, Target | undefined>>();
  readonly #lineages = new WeakMap<Scope, Lineage>();
  #thorough: NameResolver | undefined;

  constructor(
    readonly sources: Sources,
    readonly durationOf: (call: LinkedCall) => number | undefined,
    readonly opens: (path: string) => boolean = (path) => sources.mayHelp(path),
  ) {}

  get repository(): Sources {
    return this.sources;
  }

  get thorough(): NameResolver {
    if (!this.#thorough) {
      this.#thorough = new NameResolver(this.sources, this.durationOf, () => true);
      this.#thorough.#thorough = this.#thorough;
    }
    return this.#thorough;
  }

  once(subject: object, question: string, answer: () => Target | undefined): Target | undefined {
    let answers = this.#known.get(subject);
    if (!answers) this.#known.set(subject, (answers = new Map()));
    if (answers.has(question)) return answers.get(question);
    answers.set(question, undefined);
    const found = answer();
    answers.set(question, found);
    return found;
  }

  call(chain: Chain, scope: Scope): ResolvedCall {
    return new ResolvedCall(this, chain, scope);
  }

  evaluate(code: Code | undefined, scope: Scope): Constant | undefined {
    return evaluate(this, code, scope);
  }

  target(code: Code, scope: Scope): Target {
    if (code.kind === 'chain') return this.call(code, scope).target;
    if (code.kind === 'routine') return { kind: 'routine', scopes: [scope.enter(code)] };
    if (code.kind === 'type') return { kind: 'type', scope: scope.enter(code) };
    if (code.kind === 'import') return importTarget(this, code, scope.file);
    if (code.kind === 'labelled') return this.target(code.value, scope);
    if (code.kind === 'operation' && code.operator === 'await' && code.operands[0]) {
      return this.target(code.operands[0], scope);
    }
    return { kind: 'value', code, scope };
  }

  lookup(name: string, from: Scope, at = Infinity, called = false): Target | undefined {
    const { naming } = this.sources.frontEnd(from.file);
    for (let scope: Scope | undefined = from; scope; scope = scope.parent) {
      const routine = routineOf(scope);
      let found: Target | undefined;
      if (scope.owner?.kind === 'type') {
        if (naming.implicitSelf) found = this.member({ kind: 'type', scope }, name, called);
        else if (scope === from || scope.owner.modifiers.includes('module')) found = this.declared(name, scope);
      } else {
        const parameters = called && naming.methodsApart ? undefined : routine?.parameters;
        const parameter = parameters?.find((candidate) => candidate.name === name);
        const rebound = !parameter || scope.declarations(name).some((code) => code.end <= at);
        found = rebound ? this.declared(name, scope, at, called) : this.#parameter(parameter, scope);
        const receiver = !found && routine?.receiver && naming.implicitSelf ? selfType(this, scope) : undefined;
        if (receiver?.kind === 'type') found = this.member(receiver, name, called);
      }
      if (!found && scope.parent) found = fromWildcards(this, name, scope);
      if (found) return found;
    }
    const { file } = from;
    const shared = this.once(file, name, () => {
      const neighbour = fromNeighbours(this, name, file);
      return isOpaque(neighbour) ? (fromWildcards(this, name, file.scope) ?? neighbour) : neighbour;
    });
    return shared ?? (naming.ambient && this.once(from, `ambient ${name}`, () => naming.ambient?.(name, from, this)));
  }

  declared(name: string, scope: Scope, at = Infinity, called = false): Target | undefined {
    const all = scope.declarations(name);
    if (all.length === 0) return undefined;
    const { naming } = this.sources.frontEnd(scope.file);
    const visible = fitting(all, naming, called);
    // In `x = wrap(x)` the second `x` is an earlier or an outer one. A function may call itself.
    const isMaking = (code: Code): boolean =>
      code.kind === 'binding' && code.start < at && at < code.end && !(code.value && isInFunction(code.value, at));
    const chosen = visible.findLast((code) => code.end <= at) ?? visible.findLast((code) => !isMaking(code));
    if (!chosen) return undefined;
    if (chosen.kind === 'routine') {
      const routines = visible.filter((code) => code.kind === 'routine');
      return { kind: 'routine', scopes: routines.map((code) => scope.enter(code)) };
    }
    if (chosen.kind === 'import' && naming.overloads && visible.length > 1) {
      const targets = visible.map((code) =>
        code.kind === 'import' ? this.once(code, name, () => this.target(code, scope)) : undefined,
      );
      const scopes = targets.flatMap((target) => (target?.kind === 'routine' ? target.scopes : []));
      if (scopes.length > 0) return { kind: 'routine', scopes };
    }
    const work = (): Target =>
      chosen.kind === 'binding' ? this.#variable(name, chosen, scope, visible.length > 1) : this.target(chosen, scope);
    return this.once(chosen, name, work) ?? UNKNOWN;
  }

  #variable(name: string, binding: Binding, scope: Scope, rebound: boolean): Target {
    let found = binding.value ? this.target(binding.value, scope) : undefined;
    for (const step of binding.names.find((bound) => bound.name === name)?.path ?? []) {
      // The first of several results is what the call is for; the rest are errors and flags.
      if (found && (step !== '0' || found.kind === 'value')) found = this.member(found, step) ?? UNKNOWN;
    }
    if (!found || (found.kind === 'value' && found.code.kind === 'literal')) {
      const assigned = assignedValues(scope, name);
      if (assigned.length > 0) found = this.firstKnown(assigned);
      if (found?.kind === 'value' && found.code.kind === 'literal' && (rebound || assigned.length > 0)) found = UNKNOWN;
    }
    const declared = isOpaque(found) && binding.type ? typeNamed(this, binding.type, scope) : UNKNOWN;
    return declared.kind === 'unknown' ? (found ?? UNKNOWN) : declared;
  }

  #parameter(parameter: Parameter, routine: Scope): Target {
    const work = (): Target | undefined => {
      if (parameter.self) return selfType(this, routine);
      const typed = parameter.type && routine.parent ? typeNamed(this, parameter.type, routine.parent) : undefined;
      if (typed && typed.kind !== 'unknown') return typed;
      return this.sources.frontEnd(routine.file).naming.injected?.(parameter.name, routine, this);
    };
    return this.once(parameter, '', work) ?? UNKNOWN;
  }

  firstKnown(values: readonly Scoped[]): Target {
    let fallback = UNKNOWN;
    for (const { code, scope } of values) {
      const found = this.once(code, '', () => this.target(code, scope)) ?? UNKNOWN;
      if (found.kind === 'value' && found.code.kind === 'literal') fallback = values.length === 1 ? found : fallback;
      else if (found.kind !== 'unknown') return found;
    }
    return fallback;
  }

  member(of: Target, name: string, called = false): Target | undefined {
    switch (of.kind) {
      case 'external':
        return external(`${of.path}.${name}`, of.links);
      case 'module':
        return moduleMember(this, of, name);
      case 'type': {
        const { types } = this.ancestry(of.scope);
        return this.once(of.scope, called ? `${name}()` : name, () => typeMember(this, types, name, called));
      }
      case 'routine': {
        const [first] = of.scopes;
        return first && this.once(first, `().${name}`, () => this.member(this.result(first), name));
      }
      case 'value':
        return this.once(of.code, `.${name}`, () => this.#entry(of, name));
      case 'production':
        return of;
      case 'unknown':
        return undefined;
    }
  }

  #entry({ code, scope }: Scoped, name: string): Target | undefined {
    if (code.kind !== 'collection') return undefined;
    const own = entry(code.items, name) ?? (code.shape === 'record' ? undefined : code.items[Number(name)]);
    if (own) return this.target(own, scope);
    if (code.type) return this.member(typeNamed(this, code.type, scope), name);
    for (const item of code.items) {
      const spread = item.kind === 'operation' && item.operator === 'spread' ? item.operands[0] : undefined;
      const found = spread && this.member(this.target(spread, scope), name);
      if (found) return found;
    }
    return undefined;
  }

  result(scope: Scope): Target {
    const routine = routineOf(scope);
    const work = (): Target => {
      const typed = routine?.returnType ? typeNamed(this, routine.returnType, scope) : UNKNOWN;
      if (typed.kind === 'type' || typed.kind === 'production') return typed;
      const returned = this.firstKnown(returnedValues(scope));
      return returned.kind === 'unknown' ? typed : returned;
    };
    return this.once(scope, '()', work) ?? UNKNOWN;
  }

  ancestry(type: Scope): Lineage {
    let lineage = this.#lineages.get(type);
    if (!lineage) {
      this.#lineages.set(type, (lineage = { types: [], external: [], production: false }));
      traceLineage(this, type, lineage);
    }
    return lineage;
  }

  helpersNamed(name: string, from: CodeFile): Scope[] {
    if (name === SELF) return [];
    const found = this.once(from, `helpers ${name}`, () => {
      const others = this.sources.filesDeclaring(name, from).filter((path) => path !== from.path);
      const files = [from, ...others.map((path) => (this.sources.mayHelp(path) ? this.sources.file(path) : undefined))];
      return { kind: 'routine', scopes: files.flatMap((file) => (file && routinesIn(file).get(name)) ?? []) };
    });
    return found?.kind === 'routine' ? found.scopes : [];
  }
}

/** The declarations that a use can mean. Where a method and a variable may share a name, a call means the method. */
function fitting(all: readonly Code[], naming: Naming, called: boolean): readonly Code[] {
  const visible = naming.implicitSelf ? all : all.filter((code) => code.kind !== 'routine' || !code.receiver);
  if (!naming.overloads) return visible;
  const likely = visible.filter((code) => code.kind !== (called ? 'binding' : 'routine'));
  return likely.length > 0 || (called && naming.methodsApart) ? likely : visible;
}

function isInFunction(value: Code, at: number): boolean {
  return contains(value, (part) => part.kind === 'routine' && part.start <= at && at < part.end);
}

function returnedValues(scope: Scope): Scoped[] {
  const values: Scoped[] = [];
  for (const step of scope.steps) {
    walk(step, (code) => {
      const yielded = code.kind === 'operation' && code.operator === 'yield' ? code.operands[0] : undefined;
      const value = code.kind === 'exit' && code.how === 'return' ? code.value : yielded;
      if (value) values.push({ code: value, scope });
      return code.kind !== 'routine' && code.kind !== 'type';
    });
  }
  const last = routineOf(scope)?.returnsLast ? scope.steps.at(-1) : undefined;
  if (last && last.kind !== 'exit') values.push({ code: last, scope });
  return values;
}

const routineIndexes = new WeakMap<CodeFile, Map<string, Scope[]>>();

function routinesIn(file: CodeFile): Map<string, Scope[]> {
  const known = routineIndexes.get(file);
  if (known) return known;
  const index = new Map<string, Scope[]>();
  walkScoped(file.scope.steps, file.scope, (code, scope) => {
    const routine = code.kind === 'labelled' || code.kind === 'binding' ? code.value : code;
    if (routine?.kind !== 'routine') return;
    const bound = code.kind === 'binding' ? code.names[0]?.name : routine.name;
    const name = code.kind === 'labelled' ? code.label : bound;
    if (name) index.set(name, [...(index.get(name) ?? []), scope.enter(routine)]);
  });
  routineIndexes.set(file, index);
  return index;
}

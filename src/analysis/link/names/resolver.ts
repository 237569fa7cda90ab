import { markReads, noteRead, readsSince } from '../../languages/contract/memo.js';
import type { CodeFile, Naming, Scope, Target } from '../../languages/contract/names.js';
import { PerScope } from '../../languages/contract/per-scope.js';
import { type Binding, type Chain, type Code, type Constant, type Parameter, SELF } from '../../../model/code.js';
import { entry } from '../../../model/traverse.js';
import type { Sources } from '../sources.js';
import { ResolvedCall } from './call.js';
import { type Among, helperFiles } from './helper-files.js';
import { fitting, lastBefore, lastReady, routinesAmong } from './choice.js';
import { evaluate } from './constants.js';
import { fromNeighbours, fromWildcards, importTarget, moduleMember } from './modules.js';
import type { Lineage, LinkedCall, Names } from './parts.js';
import { isAnswered, isNoneOpen, Question, workOut } from './questions.js';
import { returnedValues, routinesIn } from './routines.js';
import { assignedValues, parameterOf, routineOf, type Scoped } from './scope.js';
import { external, isOpaque, UNKNOWN } from './targets.js';
import { selfType, traceLineage, typeMember, typeNamed } from './types.js';

/** What one resolver has worked out about a file. It lives and dies with the file. */
interface Findings {
  /** By what is asked, then by what it is asked of. */
  questions: Map<string, Map<object, Question<unknown>>>;
  /** What a declaration of one name means. That is most of the questions, and needs no map for each name. */
  meanings: Map<Code, Question<Target>>;
  calls: Map<Chain, ResolvedCall>;
}

const plainFindings = new PerScope<Findings>();
const thoroughFindings = new PerScope<Findings>();

function ensured<Subject, Answer>(questions: Map<Subject, Question<Answer>>, subject: Subject): Question<Answer> {
  let question = questions.get(subject);
  if (!question) questions.set(subject, (question = new Question()));
  return question;
}

/** Finds what names stand for. Unless it is `thorough`, it leaves production files closed. */
export class NameResolver implements Names {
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

  #findingsOf({ scope }: CodeFile): Findings {
    const findings = this.#thorough === this ? thoroughFindings : plainFindings;
    return findings.get(scope) ?? findings.set(scope, { questions: new Map(), meanings: new Map(), calls: new Map() });
  }

  #question<Answer = Target>(file: CodeFile, subject: object, asked: string): Question<Answer> {
    const { questions } = this.#findingsOf(file);
    let bySubject = questions.get(asked);
    if (!bySubject) questions.set(asked, (bySubject = new Map()));
    return ensured(bySubject, subject) as Question<Answer>;
  }

  once(file: CodeFile, subject: object, asked: string, work: () => Target | undefined): Target | undefined {
    const question = this.#question(file, subject, asked);
    return isAnswered(question) ? question.answer : workOut(question, work);
  }

  resolve(chain: Chain, scope: Scope): ResolvedCall {
    return new ResolvedCall(this, chain, scope);
  }

  call(chain: Chain, scope: Scope): ResolvedCall {
    if (!isNoneOpen()) return this.resolve(chain, scope);
    const { calls } = this.#findingsOf(scope.file);
    let call = calls.get(chain);
    if (call?.scope === scope) noteRead(call.reads);
    else {
      const mark = markReads();
      calls.set(chain, (call = new ResolvedCall(this, chain, scope)));
      call.reads = readsSince(mark);
    }
    return call;
  }

  evaluate(code: Code | undefined, scope: Scope): Constant | undefined {
    return evaluate(this, code, scope);
  }

  target(code: Code, scope: Scope): Target {
    if (code.kind === 'chain') return this.resolve(code, scope).target;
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
    const { hasWildcards } = from.file;
    for (let scope: Scope | undefined = from; scope; scope = scope.parent) {
      const { owner } = scope;
      let found: Target | undefined;
      if (owner?.kind === 'type') {
        if (naming.implicitSelf) found = this.member({ kind: 'type', scope }, name, called);
        else if (scope === from || owner.modifiers.includes('module')) found = this.declared(name, scope);
      } else {
        const parameter = called && naming.methodsApart ? undefined : parameterOf(scope, name);
        const all = scope.declarations(name);
        if (parameter && !lastBefore(all, at)) found = this.#parameter(parameter, scope);
        else if (all.length > 0) found = this.#among(all, name, scope, at, called);
        const receiver = !found && naming.implicitSelf && owner?.receiver ? selfType(this, scope) : undefined;
        if (receiver?.kind === 'type') found = this.member(receiver, name, called);
      }
      if (hasWildcards && !found && scope.parent) found = fromWildcards(this, name, scope);
      if (found) return found;
    }
    const question = this.#question(from.file, from.file, name);
    const shared = isAnswered(question) ? question.answer : this.#shared(question, name, from.file, naming);
    return shared ?? (naming.ambient && !naming.ambientIsGlobal ? this.#ambient(name, from, naming) : undefined);
  }

  #shared(question: Question<Target>, name: string, file: CodeFile, naming: Naming): Target | undefined {
    return workOut(question, () => {
      const neighbour = fromNeighbours(this, name, file);
      const found = isOpaque(neighbour) ? (fromWildcards(this, name, file.scope) ?? neighbour) : neighbour;
      return found ?? (naming.ambientIsGlobal ? naming.ambient?.(name, file.scope, this) : undefined);
    });
  }

  #ambient(name: string, from: Scope, naming: Naming): Target | undefined {
    return this.once(from.file, from, `ambient ${name}`, () => naming.ambient?.(name, from, this));
  }

  declared(name: string, scope: Scope, at = Infinity, called = false): Target | undefined {
    const all = scope.declarations(name);
    return all.length > 0 ? this.#among(all, name, scope, at, called) : undefined;
  }

  #among(all: readonly Code[], name: string, scope: Scope, at: number, called: boolean): Target | undefined {
    const { naming } = this.sources.frontEnd(scope.file);
    const visible = fitting(all, naming, called);
    const chosen = lastBefore(visible, at) ?? lastReady(visible, at);
    if (!chosen) return undefined;
    const { kind } = chosen;
    if (kind === 'routine') return routinesAmong(visible, scope);
    const imported =
      kind === 'import' && naming.overloads && visible.length > 1 && this.#overloads(visible, name, scope);
    return imported || this.#meaning(chosen, name, scope, visible.length > 1);
  }

  #overloads(visible: readonly Code[], name: string, scope: Scope): Target | undefined {
    const targets = visible.map((code) =>
      code.kind === 'import' ? this.#meaning(code, name, scope, true) : undefined,
    );
    const scopes = targets.flatMap((target) => (target?.kind === 'routine' ? target.scopes : []));
    return scopes.length > 0 ? { kind: 'routine', scopes } : undefined;
  }

  #meaning(declaration: Code, name: string, scope: Scope, rebound: boolean): Target {
    const isOfOne = declaration.kind !== 'binding' || declaration.names.length === 1;
    const question = isOfOne
      ? ensured(this.#findingsOf(scope.file).meanings, declaration)
      : this.#question(scope.file, declaration, name);
    if (isAnswered(question)) return question.answer ?? UNKNOWN;
    const work = (): Target =>
      declaration.kind === 'binding'
        ? this.#variable(name, declaration, scope, rebound)
        : this.target(declaration, scope);
    return workOut(question, work) ?? UNKNOWN;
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
    return this.once(routine.file, parameter, '', work) ?? UNKNOWN;
  }

  firstKnown(values: readonly Scoped[]): Target {
    let fallback = UNKNOWN;
    for (const { code, scope } of values) {
      const found = this.once(scope.file, code, '', () => this.target(code, scope)) ?? UNKNOWN;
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
      case 'type':
        return this.#typeMember(of.scope, name, called);
      case 'routine':
        return of.scopes[0] && this.#resultMember(of.scopes[0], name);
      case 'value':
        return of.code.kind === 'collection' ? this.#valueMember(of, name) : undefined;
      case 'production':
        return of;
      case 'unknown':
        return undefined;
    }
  }

  #typeMember(type: Scope, name: string, called: boolean): Target | undefined {
    // A call and a mention are different questions. Two subjects tell them apart with no string to build.
    const question = this.#question(type.file, called ? type.notes : type, name);
    if (isAnswered(question)) return question.answer;
    return workOut(question, () => typeMember(this, this.ancestry(type).types, name, called));
  }

  #resultMember(routine: Scope, name: string): Target | undefined {
    return this.once(routine.file, routine, `().${name}`, () => this.member(this.result(routine), name));
  }

  #valueMember(value: Scoped, name: string): Target | undefined {
    return this.once(value.scope.file, value.code, `.${name}`, () => this.#entry(value, name));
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
    return this.once(scope.file, scope, '()', work) ?? UNKNOWN;
  }

  ancestry(type: Scope): Lineage {
    const question = this.#question<Lineage>(type.file, type, ' lineage');
    if (isAnswered(question) && question.answer) return question.answer;
    const lineage: Lineage = { types: [], external: [], production: false };
    workOut(question, () => traceLineage(this, type, lineage), lineage);
    return lineage;
  }

  helpersNamed(
    name: string,
    from: CodeFile,
    wanted?: ((path: string) => boolean) | 'none',
    among: Among = 'all',
  ): Scope[] {
    if (name === SELF) return [];
    const search = (): Scope[] => {
      const scopes = [...(routinesIn(from).get(name) ?? [])];
      for (const path of wanted === 'none' ? [] : helperFiles(this.sources, name, from, among)) {
        const isWanted = path !== from.path && (typeof wanted !== 'function' || wanted(path));
        const file = isWanted && this.sources.mayShare(path, name, from) ? this.sources.file(path) : undefined;
        if (file) scopes.push(...(routinesIn(file).get(name) ?? []));
      }
      return scopes;
    };
    if (wanted || among !== 'all') return search();
    const found = this.once(from, from, `helpers ${name}`, () => ({ kind: 'routine', scopes: search() }));
    return found?.kind === 'routine' ? found.scopes : [];
  }
}

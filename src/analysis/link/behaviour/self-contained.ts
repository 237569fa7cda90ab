/** Finds the tests that run nothing but their own file's code. Whatever is not known to be harmless may reach the project. */
import { derivedQuery } from '../../languages/contract/derived.js';
import type { CodeFile, Scope } from '../../languages/contract/names.js';
import type { Chain, Code, Operation, Span } from '../../../model/code.js';
import type { Behaviour } from '../../../model/tests.js';
import { forEachPart, isCalled } from '../../../model/traverse.js';
import type { Runnable } from '../declarations/found.js';
import type { Linker } from '../linker.js';
import { isSelf, isTestCode, parameterOf, routineOf } from '../names/scope.js';
import type { Trace } from './trace.js';

/** Whether any file of the language may add a method of this name to a type. */
const mayBeExtension = derivedQuery('may be an extension', (repository, language, name) => {
  const sources = repository as Linker['sources'];
  const { files, languageOf } = sources.layout;
  return files.some(
    (path) => languageOf(path) === language && sources.frontEndAt(path)?.naming.mayExtend?.(path, name, sources),
  );
});

/** Members by which a plain value leads to any code or file. */
const REFLECTS =
  /^(?:__\w+__|(?:public_)?send|\w*_?eval|\w*constantize|const_get|getClass|GetType|class|javaClass|constructor|prototype|(?:import|require)(?:Actual|Mock)|isolateModules\w*)$/;
const SHELL_LITERAL = /^(?:`|%x)/;
const TYPE_IMPORT = 'import type ';
const WORD = /[\p{L}_$][\p{L}\d_$]*/gu;
const STANDARD_OPERATOR = /^(?:[-+*/%!<>&]|[=!<>]=|&&|\|\||\w*)$/;
const COMPUTES = /^[-+*/%]$/;

/** Follows one test's names to their declarations, until one leaves the file. */
class Reach {
  /** The code that it runs. */
  readonly spans: Span[] = [];
  /** The names that it uses, and that are declared outside it. */
  readonly shared = new Set<string>();
  hasLogic = false;
  readonly #file: CodeFile;
  readonly #seen = new Set<Code>();
  readonly #entered = new Set<Scope>();
  readonly #locals = new Set<string>();
  readonly #members = new Set<string>();
  readonly #called = new Set<string>();
  readonly #literals: Span[] = [];
  #leaves = false;

  constructor(
    private readonly linker: Linker,
    private readonly test: Runnable,
  ) {
    this.#file = test.scope.file;
  }

  staysInTheFile(): boolean {
    const { conventions } = this.linker.sources.frontEnd(this.#file);
    // Its declared type does not say what a fixture holds.
    if (conventions.fixturesOf?.(this.test.scope, this.linker.names).length) return false;
    for (const scope of [this.test.scope, ...this.test.hooks.map((hook) => hook.scope)]) {
      if (scope.file !== this.#file) return false;
      for (const step of scope.steps) this.#follow(step, scope);
    }
    return !this.#leaves && this.#loadsNothingForItsEffect();
  }

  #follow(code: Code, scope: Scope): void {
    if (this.#leaves || this.#seen.has(code)) return;
    this.#seen.add(code);
    this.spans.push(code);
    this.#visit(code, scope);
  }

  #visit(code: Code, scope: Scope): void {
    if (this.#leaves) return;
    if (code.kind === 'import' || ('annotations' in code && code.annotations?.length)) this.#leaves = true;
    else if (code.kind === 'literal') this.#literals.push(code);
    else if (code.kind === 'chain') this.#chain(code, scope);
    else if (code.kind === 'binding') for (const { name } of code.names) this.#locals.add(name);
    else if (code.kind === 'block')
      this.hasLogic ||= code.role === 'branch' && code.arms.flat().some((step) => hasAnEffect(step, scope));
    else if (code.kind === 'operation') {
      this.hasLogic ||= COMPUTES.test(code.operator) && code.operands.some(({ kind }) => kind === 'chain');
      this.#leaves ||= this.#mayBeCustom(code);
    } else if (code.kind === 'collection')
      this.#leaves ||= code.type !== undefined && !this.#declared(code.type, code, scope);
    if (code.kind === 'operation' || code.kind === 'literal') {
      const { shellLiterals } = this.linker.sources.frontEnd(this.#file).libraries;
      this.#leaves ||= Boolean(shellLiterals) && SHELL_LITERAL.test(this.#file.text.slice(code.start, code.start + 2));
    }
    if (code.kind !== 'routine' && code.kind !== 'type') return forEachPart(code, (part) => this.#visit(part, scope));
    const inner = scope.enter(code);
    this.#entered.add(inner);
    if (code.kind === 'routine') {
      for (const name of [code.name ?? '', ...code.parameters.map((one) => one.name)]) this.#locals.add(name);
      for (const { fallback } of code.parameters) if (fallback) this.#visit(fallback, scope);
      this.#leaves ||= !code.steps;
    } else for (const base of code.bases) this.#visit(base, scope);
    for (const step of inner.steps) this.#visit(step, inner);
  }

  #chain(chain: Chain, scope: Scope): void {
    const [first, second] = chain.links;
    for (const link of chain.links) {
      this.#leaves ||= REFLECTS.test(link.name);
      if (link !== first || chain.head) this.#members.add(link.name);
      else if (link.args) this.#called.add(link.name);
    }
    if (!first || chain.head) return;
    const onSelf = isSelf(first.name, scope);
    if (onSelf && scope.owner && this.#isInReachedType(scope)) return;
    const own = onSelf ? second : first;
    if (own && this.#declared(own.name, chain, scope, own.args !== undefined)) return;
    const { pure } = this.linker.sources.frontEnd(this.#file).libraries;
    this.#leaves ||= !pure.test(this.linker.names.resolve(chain, scope).path);
  }

  #mayBeCustom({ operator, operands: [left, right], start, end }: Operation): boolean {
    if (!left || operator === 'template' || this.linker.sources.frontEnd(this.#file).naming.closedTypes) return false;
    const { text } = this.#file;
    const written = right
      ? text.slice(left.end, right.start)
      : text.slice(start, left.start) + text.slice(left.end, end);
    return !STANDARD_OPERATOR.test(written.replaceAll(/[\s()]/g, ''));
  }

  #isInReachedType(from: Scope): boolean {
    for (let scope: Scope | undefined = from; scope; scope = scope.parent) {
      if (scope.owner?.kind === 'type') return this.#entered.has(scope);
    }
    return false;
  }

  /** Whether test code of this file declares the name. Its declarations are then followed. */
  #declared(name: string, use: Span, from: Scope, called = false): boolean {
    const { methodsApart } = this.linker.sources.frontEnd(this.#file).naming;
    for (let scope: Scope | undefined = from; scope; scope = scope.parent) {
      // What the runner passes may be anything.
      if (parameterOf(scope, name)) return this.#entered.has(scope) && !(called && methodsApart);
      const isReady = ({ kind, end }: Code): boolean =>
        kind !== 'binding' || (!(called && methodsApart) && (scope !== from || end <= use.start));
      const found = scope.declarations(name).filter(isReady);
      if (found.length === 0) continue;
      if (!isTestCode(scope) || found.some(({ kind }) => kind === 'import')) return false;
      const isOutside = scope !== this.test.scope && !this.#entered.has(scope);
      if (isOutside) this.shared.add(name);
      for (const code of found) {
        const value = code.kind === 'binding' ? code.value : code;
        this.hasLogic ||= called && value?.kind === 'routine' && givesAValue(scope.enter(value));
        // A field with no value may be filled by a framework.
        this.#leaves ||= !value && scope.owner?.kind === 'type' && isOutside;
        if (isOutside) this.#follow(code, scope);
      }
      return true;
    }
    return false;
  }

  /** Such a module may replace the language's own functions. */
  #loadsNothingForItsEffect(): boolean {
    const { naming } = this.linker.sources.frontEnd(this.#file);
    return !naming.closedTypes || this.#file.imports.every(({ local }) => local !== '');
  }

  /** Lowering drops types, casts and patterns, and a method of a plain value may be the project's extension. So each word counts. */
  namesTheProject(): boolean {
    const { names, sources } = this.linker;
    const file = this.#file;
    const { naming, libraries } = sources.frontEnd(file);
    const isText = (at: number): boolean => holds(this.#literals, at) || holds(file.facts.comments, at);
    const words = new Set<string>();
    for (const { start, end } of this.spans) {
      for (const { 0: word, index } of file.text.slice(start, end).matchAll(WORD)) {
        if (!isText(start + index)) words.add(word);
      }
    }
    const isPure = (path: string): boolean => [path, `${path}()`, `${path}.`].some((one) => libraries.pure.test(one));
    const isAnothers = (path: string): boolean => path !== file.path || file.role !== 'test';
    return [...words].some((word) => {
      const isType = /^\p{Lu}/u.test(word) && !this.#members.has(word);
      // A project may extend `Int`, which only matters where a member or a constructor is used.
      if (isType && !naming.closedTypes && isPure(word) && !this.#called.has(word)) return false;
      const target = names.lookup(word, this.test.scope);
      if (target?.kind === 'production' || target?.kind === 'module') return true;
      const homes = target?.kind === 'routine' ? target.scopes : target?.kind === 'type' ? [target.scope] : [];
      if (homes.some((home) => home.file !== file || !isTestCode(home))) return true;
      const imported = file.imports.find(({ local }) => local === word);
      if (imported)
        return (
          target?.kind !== 'external' || !(isPure(target.path) || file.text.startsWith(TYPE_IMPORT, imported.start))
        );
      if (naming.closedTypes && !naming.overloads) return false;
      if (isType) return !this.#locals.has(word) && sources.allFilesDeclaring(word, file).some(isAnothers);
      if (naming.closedTypes || !this.#members.has(word)) return false;
      return sources.allFilesDeclaring(word, file).some(isAnothers) || mayBeExtension(sources, file.language, word);
    });
  }
}

function holds(spans: readonly Span[], at: number): boolean {
  return spans.some(({ start, end }) => start <= at && at < end);
}

/** In the arm of a branch, as against a check or a guard. */
function hasAnEffect(step: Code, scope: Scope): boolean {
  if (step.kind === 'exit') return step.how === 'return' && step.value !== undefined;
  if (step.kind === 'chain') return scope.declarations(step.links[0]?.name ?? '').length > 0;
  return step.kind === 'assignment' || step.kind === 'literal';
}

/** A function that works something out, as against one that checks or makes a sample. */
function givesAValue(routine: Scope): boolean {
  const { parameters = [], returnsLast } = routineOf(routine) ?? {};
  const returns = routine.steps.some((step) => step.kind === 'exit' && step.how === 'return' && step.value);
  return parameters.some(({ self }) => !self) && (returns || Boolean(returnsLast));
}

function reachOf(linker: Linker, test: Runnable, { events }: Trace): Reach | undefined {
  const isExcused = test.marks.some(({ kind }) => kind === 'may-not-check' || kind === 'expectation');
  if (isExcused || test.inputs.some((code) => code.kind === 'chain' && isCalled(code))) return undefined;
  if (events.some(({ call }) => call?.hops[0]?.target.kind === 'production')) return undefined;
  const reach = new Reach(linker, test);
  return reach.staysInTheFile() ? reach : undefined;
}

/** Other code that names a declaration may fill it from the project, or use it as a helper, which is then fair to test. */
function isUsedElsewhere({ sources }: Linker, name: string, file: CodeFile, reached: readonly Span[]): boolean {
  for (const { 0: word, index } of file.text.matchAll(WORD)) {
    if (word !== name || holds(reached, index) || holds(file.facts.comments, index)) continue;
    const line = file.text.slice(file.text.lastIndexOf('\n', index) + 1, index);
    const isInATitle = /^[^"'`]*["'`][^"'`{]*$/.test(line);
    if (!isInATitle) return true;
  }
  const homes = sources.frontEnd(file).naming.forwards ? undefined : sources.allFilesDeclaring(name, file);
  return (
    homes !== undefined &&
    sources.testFilesMentioning(name, file).some((path) => path !== file.path && !homes.includes(path))
  );
}

/** For each test, what it runs where that is nothing of the project. */
export function selfContainmentsOf(
  linker: Linker,
  tests: readonly Runnable[],
  traces: readonly Trace[],
): Behaviour['selfContained'][] {
  const candidates = tests.map((test, index) => reachOf(linker, test, traces[index]!));
  // The rest opens other files, and matters only where some test has logic.
  if (!candidates.some((reach) => reach?.hasLogic)) return [];
  const reaches = candidates.map((reach) => (reach?.namesTheProject() ? undefined : reach));
  for (let isSettled = false; !isSettled;) {
    const reached = reaches.flatMap((reach) => reach?.spans ?? []);
    const names = new Set(reaches.flatMap((reach) => [...(reach?.shared ?? [])]));
    const used = [...names].filter((name) => isUsedElsewhere(linker, name, tests[0]!.scope.file, reached));
    reaches.forEach((reach, index) => {
      if (used.some((name) => reach?.shared.has(name))) reaches[index] = undefined;
    });
    isSettled = used.length === 0;
  }
  return reaches.map((reach) => reach && (reach.hasLogic ? 'logic' : 'values'));
}

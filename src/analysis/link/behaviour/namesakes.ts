/** Which helpers a call may run, going by its name, where it could not be resolved to one. */
import type { CodeFile, Scope } from '../../languages/contract/names.js';
import { type Code, SELF, SUPER } from '../../../model/code.js';
import type { Linker } from '../linker.js';
import { FILE_OF_TESTS, helperFiles } from '../names/helper-files.js';
import type { Hop, LinkedCall } from '../names/parts.js';
import { isSelf, routineOf } from '../names/scope.js';
import { selfType } from '../names/types.js';

/** Where more files than this offer a helper of one name, to follow each for every test would take quadratic time. */
const MOST_GUESSES = 200;
/** Every other class has a method of such a name, so it says nothing of whose it is. */
const COMMONPLACE =
  /^(__\w+__|new|get|set|put|add|remove|delete|update|create|build|open|close|start|stop|run|join|read|write|send|call|apply|next|clear|reset|to_?string)$/i;

export class Namesakes {
  /** The receiver is a library's, the language's or production code, so only an extension can add to it. */
  readonly isKnown: boolean;
  /** Nothing is known of the receiver, so any helper of the name is worth a guess. */
  readonly mayBeAnyone: boolean;

  /** `test` is the test that the search is for. Without one, nothing is opened for a guess. */
  constructor(
    private readonly linker: Linker,
    private readonly call: LinkedCall,
    private readonly hop: Hop,
    private readonly test: Scope | undefined,
  ) {
    const { receiver, target, path } = hop;
    const isLibrary = target.kind === 'external' && receiver !== undefined && !path.startsWith(`${SELF}.`);
    const isBuiltIn = receiver?.kind === 'value' && isPlainValue(receiver.code);
    const isGlobal = target.kind === 'external' && !receiver;
    this.isKnown = isLibrary || isBuiltIn || target.kind === 'production';
    const { implicitSelf } = linker.sources.frontEnd(call.scope.file).naming;
    this.mayBeAnyone = test !== undefined && !this.isKnown && (!isGlobal || implicitSelf);
  }

  /** The extension methods of that name, which are taken to be what it runs. */
  extensions(): Scope[] {
    const { names, sources } = this.linker;
    const { file } = this.call.scope;
    const { name } = this.hop.link;
    const { closedTypes, implicitSelf, mayExtend } = sources.frontEnd(file).naming;
    if (closedTypes || !(implicitSelf || this.mayBeAnyone)) return [];
    return names.helpersNamed(name, file, undefined, mayExtend ? 'extensions' : 'all').filter(isExtension);
  }

  /** The other helpers of that name that are within its reach. Undefined where there are too many to follow. */
  guesses(): Scope[] | undefined {
    const { names, sources } = this.linker;
    const { scope } = this.call;
    const { name } = this.hop.link;
    const { closedTypes, mayExtend, implicitSelf, neighbours } = sources.frontEnd(scope.file).naming;
    const mayOverride = this.#overriders();
    const mayBeMeant = (home: string): boolean => mayOverride?.(home) || this.#isShared(home, scope.file);
    const isOwnOnly = closedTypes && !mayOverride && COMMONPLACE.test(name);
    // With no filter the answer is kept, and `extensions` has asked for it already.
    const wanted = isOwnOnly ? 'none' : closedTypes || mayExtend ? mayBeMeant : undefined;
    const mayBeShared = mayOverride !== undefined || !COMMONPLACE.test(name);
    if (mayBeShared && helperFiles(sources, name, scope.file, 'outsideTests').length > MOST_GUESSES) return undefined;
    const mayBeInTests = !wanted || mayOverride !== undefined || (!implicitSelf && neighbours !== undefined);
    return names
      .helpersNamed(name, scope.file, wanted, mayBeInTests ? 'all' : 'outsideTests')
      .filter((helper) => closedTypes || !isExtension(helper))
      .filter((helper) => isWithinReach(helper, scope) && mayBeMeant(helper.file.path));
  }

  /** Which files may hold a method that overrides the one that is called. Missing where none can. */
  #overriders(): ((home: string) => boolean) | undefined {
    const { link, target, path } = this.hop;
    const { chain, scope } = this.call;
    const { overloads } = this.linker.sources.frontEnd(scope.file).naming;
    // No subclass takes the place of a base's constructor, nor, where types are fixed when compiled, of `super.method()`.
    if (link.name === '__init__' || (overloads && chain.links.at(-2)?.name === SUPER)) return undefined;
    if (target.kind !== 'routine' && !path.startsWith(`${SELF}.`)) return undefined;
    const family = this.#filesOfTheSuite();
    return (home) => !family || family.has(home) || !FILE_OF_TESTS.test(home);
  }

  /** The files of the test's class and its bases, if the call is on the test itself and no other file names that class. */
  #filesOfTheSuite(): Set<string> | undefined {
    const { names, sources } = this.linker;
    const { chain, scope, hops } = this.call;
    const index = hops.indexOf(this.hop);
    const isOnSelf = !chain.head && (index === 0 || (index === 1 && isSelf(chain.links[0]!.name, scope)));
    const suite = isOnSelf && this.test ? selfType(names, this.test) : undefined;
    const caller = suite && selfType(names, scope);
    if (suite?.kind !== 'type' || caller?.kind !== 'type') return undefined;
    const { types } = names.ancestry(suite.scope);
    const { file, owner } = suite.scope;
    if (!owner?.name || !types.includes(caller.scope)) return undefined;
    if (sources.testFilesMentioning(owner.name, file).some((path) => path !== file.path)) return undefined;
    return new Set(types.map((type) => type.file.path));
  }

  /** A file of tests keeps its helpers to itself and its package. */
  #isShared(home: string, from: CodeFile): boolean {
    const { sources } = this.linker;
    const { name } = this.hop.link;
    if (home === from.path) return true;
    if (COMMONPLACE.test(name)) return false;
    if (!FILE_OF_TESTS.test(home)) return true;
    const { neighbours, implicitSelf } = sources.frontEnd(from).naming;
    return !implicitSelf && (neighbours?.(name, from, sources).includes(home) ?? false);
  }
}

/** A string, a number or a list, whose methods are the language's. */
function isPlainValue(code: Code): boolean {
  if (code.kind === 'collection') return code.shape !== 'record' && !code.type;
  return code.kind === 'literal' ? code.value !== null : code.kind === 'operation' && code.operator === 'template';
}

/** What another test declares inside itself is out of reach. What a factory function declares is not. */
function isWithinReach(helper: Scope, from: Scope): boolean {
  let home = helper.parent;
  while (home && !routineOf(home)) home = home.parent;
  const name = home?.owner?.name;
  const isFactory = name && !/^test/i.test(name) && home?.owner?.annotations.length === 0;
  if (!home || isFactory || helper.file.role === 'support') return true;
  for (let scope: Scope | undefined = from; scope; scope = scope.parent) if (scope === home) return true;
  return false;
}

export function isExtension(routine: Scope): boolean {
  const owner = routineOf(routine);
  if (owner?.receiver) return !owner.parameters[0]?.self || routine.parent?.owner?.kind === 'type';
  const modifiers = routine.parent?.owner?.modifiers ?? [];
  return modifiers.includes('extension') && !modifiers.includes('partial');
}

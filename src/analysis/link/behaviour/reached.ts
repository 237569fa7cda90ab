/** The test code that a call leads to: helpers, extensions, and the objects that it makes. */
import { type Kept, remembered } from '../../languages/contract/memo.js';
import type { Scope } from '../../languages/contract/names.js';
import { PerScope } from '../../languages/contract/per-scope.js';
import type { Code, Link } from '../../../model/code.js';
import { unlabelled } from '../../../model/traverse.js';
import type { Linker } from '../linker.js';
import type { Hop, LinkedCall } from '../names/parts.js';
import { isSelf, isTestCode, routineOf } from '../names/scope.js';
import { isExtension } from './namesakes.js';
import { type Place, type Trace, traceOf, traceSteps } from './trace.js';
import { endOfTerm } from './trait-terms.js';

export interface Helper {
  /** A routine, or a type whose fields are set up. */
  scope: Scope;
  call: LinkedCall;
  link: Link;
  place: Place | undefined;
  /** A method of a fake or a rule, which other code may call. */
  calledBack: boolean;
}

const DOUBLE = /fake|mock|stub|spy|dummy/i;
const DOUBLE_TYPE = /^(?:Fake|Mock|Stub)[A-Z]|^[A-Z]\w*(?:Fake|Mock|Stub)$/;
const TAKES_A_LIST = /^\w?$|Any|Array|Set|List|Sequence|Collection|Dictionary/;
const fieldTraces = new PerScope<Kept<Trace>>();

/** A type's own code is its annotations, the arguments of its bases, and its fields. */
export function ownTrace(linker: Linker, scope: Scope): Trace {
  const { owner } = scope;
  if (owner?.kind !== 'type') return traceOf(linker, scope);
  return remembered(fieldTraces, scope, () => {
    const fields = scope.steps.filter(({ kind }) => kind !== 'routine' && kind !== 'type');
    const given = owner.bases.flatMap(({ links }) => links.flatMap(({ args }) => args ?? []));
    return traceSteps(linker, [...owner.annotations, ...given, ...fields], scope);
  });
}

/** The types that a test is written in or extends, with their bases. */
export function typesAround({ names }: Linker, test: Scope): Scope[] {
  const types: Scope[] = [];
  for (let scope = test.parent; scope; scope = scope.parent) {
    if (scope.owner?.kind === 'type') types.push(...names.ancestry(scope).types);
  }
  return types;
}

/** An app may keep doubles with its production code, so that previews can use them too, and helpers in a module of its own. */
function servesTests({ sources }: Linker, scope: Scope): boolean {
  const { naming, inlineTests } = sources.frontEnd(scope.file);
  return (
    isTestCode(scope) ||
    [scope, scope.parent].some((each) => DOUBLE_TYPE.test(each?.owner?.name ?? '')) ||
    (!inlineTests && sources.matches(scope.file.path, naming.testKit))
  );
}

export function helpersOf(linker: Linker, written: LinkedCall, place?: Place): Helper[] {
  // The doubles that such a double makes for itself are mostly left unused.
  const isShipped =
    isTestCode(written.scope) &&
    written.hops.some(({ link, target }) => target.kind === 'production' && DOUBLE_TYPE.test(link.name));
  const names = isShipped ? linker.names.thorough : linker.names;
  const call = isShipped ? names.call(written.chain, written.scope) : written;
  return call.hops.flatMap((hop) => {
    const { link } = hop;
    const known = call.routinesAt(hop);
    const types = typesMadeAt(linker, names, call, hop);
    const run =
      known.length > 0
        ? known.filter((routine) => takes(routine, link))
        : [...extensionsAt(linker, call, hop), ...inModuleAt(linker, call, hop)];
    const helper = (calledBack: boolean) => (scope: Scope) => ({ scope, call, link, place, calledBack });
    return [
      ...[...(run.length > 0 ? run : known), ...types].map(helper(false)),
      ...callbacksOf(types).map(helper(true)),
    ].filter(
      ({ scope }) =>
        servesTests(linker, scope) &&
        !linker.isHiddenFrom?.(call.scope.file, scope.file.path) &&
        !isFrameworksOwn(linker, call, link, scope),
    );
  });
}

/** Tells overloads apart by how many arguments they take and need. */
function takes(routine: Scope, { args }: Link): boolean {
  const parameters = routineOf(routine)?.parameters.filter(({ self }) => !self) ?? [];
  const needed = parameters.filter(({ fallback }) => !fallback).length;
  return !args || (needed <= args.length && args.length <= parameters.length);
}

/** A call that the framework has a method for means that one, unless its arguments fit the extension of the same name. */
function isFrameworksOwn({ sources }: Linker, call: LinkedCall, link: Link, routine: Scope): boolean {
  const { terms } = sources.frontEnd(call.scope.file).traits;
  if (!routineOf(routine) || !isExtension(routine) || link !== call.chain.links.at(-1)) return false;
  if (!terms.some((term) => term.kind !== 'ui' && endOfTerm(term, call) === call.path.length)) return false;
  const parameters = routineOf(routine)!.parameters.filter(({ self }) => !self);
  const isMisfit = (given: Code, index: number): boolean =>
    unlabelled(given).kind === 'collection' && !TAKES_A_LIST.test(parameters[index]?.type ?? '');
  return !takes(routine, link) || (link.args ?? []).some(isMisfit);
}

/** A double that is only named may be a singleton. */
function typesMadeAt(linker: Linker, names: Linker['names'], call: LinkedCall, { link, target }: Hop): Scope[] {
  if (target.kind !== 'type' || isSelf(link.name, call.scope) || !servesTests(linker, target.scope)) return [];
  const name = target.scope.owner?.name ?? '';
  const isMade = link.args ? true : link.name === name && DOUBLE.test(name) && call.hops.length === 1;
  return isMade ? names.ancestry(target.scope).types : [];
}

/** Other code can only call an object that stands in for something. */
function callbacksOf(types: readonly Scope[]): Scope[] {
  const standsIn = types.some(
    ({ owner }) => owner?.kind === 'type' && (owner.bases.length > 0 || DOUBLE.test(owner.name)),
  );
  return (standsIn ? types : []).flatMap((type) =>
    type.steps.flatMap((step) =>
      step.kind === 'routine' && !step.modifiers.includes('constructor') ? [type.enter(step)] : [],
    ),
  );
}

/** What test code adds to a library's or a production type can only be found by its name. */
function extensionsAt({ names, sources }: Linker, { scope: { file } }: LinkedCall, { link, target }: Hop): Scope[] {
  if (!link.args || !link.name || target.kind === 'type' || !sources.frontEnd(file).naming.implicitSelf) return [];
  const found = names.once(file, file, `extensions ${link.name}`, () => ({
    kind: 'routine',
    scopes: names.helpersNamed(link.name, file, undefined, 'extensions').filter((routine) => {
      const [own, type] = [routineOf(routine), routine.parent?.owner];
      const isAdded = type?.kind === 'type' && type.modifiers.includes('extension') && type.bases.length === 0;
      const isPrivate = [own, type].some((code) => code?.modifiers.some((word) => word.endsWith('private')));
      return (isAdded || own?.receiver) && (routine.file === file || !isPrivate);
    }),
  }));
  return found?.kind === 'routine' ? found.scopes.filter((routine) => takes(routine, link)) : [];
}

/** Swift's `Module.helper()`. A module's files are in a folder of its name. */
function inModuleAt({ names }: Linker, { scope: { file }, hops: [first, second] }: LinkedCall, hop: Hop): Scope[] {
  if (file.language !== 'swift' || hop !== second || !hop.link.args || first?.target.kind !== 'external') return [];
  return names
    .helpersNamed(hop.link.name, file, (path) => `/${path}`.includes(`/${first.link.name}/`))
    .filter((routine) => routine.parent === routine.file.scope && routine.file.path.includes(`${first.link.name}/`));
}

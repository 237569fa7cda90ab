/** The signs of traits in one piece of code, whichever test runs it. */
import { type Kept, remembered } from '../../languages/contract/memo.js';
import type { Scope } from '../../languages/contract/names.js';
import { PerScope } from '../../languages/contract/per-scope.js';
import type { TraitTerm } from '../../languages/contract/traits.js';
import { type Chain, type Code, INDEX, spanOf } from '../../../model/code.js';
import type { Trait } from '../../../model/tests.js';
import { callbackOf, unlabelled, walk } from '../../../model/traverse.js';
import type { Linker } from '../linker.js';
import type { LinkedCall } from '../names/parts.js';
import { isSelf, routineOf, walkScoped } from '../names/scope.js';
import { type Helper, helpersOf, ownTrace } from './reached.js';
import { type Pause, pausesIn, SHORT_LIMIT } from './sleeps.js';
import { endOfTerm, spell, textOf } from './trait-terms.js';

export interface Sign extends Trait {
  /** It takes its kind away from the test. */
  remedy?: boolean;
  /** A network call that may go to a server which the test has started. */
  addressUnknown?: boolean;
  /** The shared variable that is written, which set-up may reset. */
  variable?: string;
  /** All of what is written to, which tear-down may restore. */
  written?: string;
}

interface Signs {
  own: Sign[];
  pauses: Pause[];
  helpers: Helper[];
}

export const LOOPBACK = /\blocalhost\b|\b127\.0\.0\.1\b|\[::1\]|\b0\.0\.0\.0\b/;

const inRoutine = new PerScope<Kept<Signs>>();
const inSurroundings = new PerScope<Kept<(Sign & { wraps: boolean })[]>>();

/** Production code is not followed, so handing it a real client stands for its requests. */
function handedClient({ names, sources }: Linker, call: LinkedCall): Sign[] {
  const { chain, scope } = call;
  const { isLiveClient } = sources.frontEnd(scope.file).traits;
  if (!isLiveClient) return [];
  const isLive = (code: Code): boolean => {
    const value = unlabelled(code);
    const label = code.kind === 'labelled' ? code.label : undefined;
    return value.kind === 'chain' && isLiveClient(names.call(value, scope), label, call);
  };
  const at = chain.links.findIndex(({ args }) => args?.some(isLive));
  if (at < 0) return [];
  return [
    { kind: 'network', what: `${spell(chain, at + 1)} with a real session`, addressUnknown: true, ...spanOf(chain) },
  ];
}

export function signOf(linker: Linker, call: LinkedCall): Sign[] {
  const { chain, scope } = call;
  const { terms, remedies } = linker.sources.frontEnd(scope.file).traits;
  const endOf = (term: TraitTerm): number => endOfTerm(term, call);
  const cures = remedies.filter((remedy) => endOf(remedy) > 0);
  const cured = cures.map(({ kind }) => ({ kind, what: '', remedy: true, ...spanOf(chain) }));

  // A driver is at work wherever its handle is used; anything else happens once, where it is written.
  const term = terms.find((candidate) => endOf(candidate) > (candidate.kind === 'ui' ? 0 : call.ownFrom));
  if (!term) return [...cured, ...handedClient(linker, call)];
  // A server that stands in for the network still opens a socket.
  if (term.kind === 'sleep' || (cured.length > 0 && term.kind !== 'io')) return cured;
  const last = call.hops.findIndex((hop) => hop.path.length >= endOf(term));
  const sign = { kind: term.kind, what: spell(chain, last < 0 ? undefined : last + 1), ...spanOf(chain) };
  if (term.limit) {
    const limit = term.limit(call);
    return limit && limit < SHORT_LIMIT ? [{ ...sign, what: `${sign.what} with a limit of ${limit} ms` }] : [];
  }
  if (term.kind !== 'network') return [...cured, sign];
  const given = chain.links.flatMap((link) => link.args ?? []).map((code) => call.evaluate(unlabelled(code)));
  const address = given.find((value): value is string => typeof value === 'string' && /^\/|^\w+:./.test(value));
  if (LOOPBACK.test(address ?? textOf(scope.file, chain))) return [{ ...sign, kind: 'io' }];
  if (address === undefined) return [{ ...sign, addressUnknown: true }];
  return /^(?:\/|data:|file:|blob:)/.test(address) ? [] : [sign];
}

/** Of a type, in its annotations and fields. */
export function signsIn(linker: Linker, routine: Scope): Signs {
  return remembered(inRoutine, routine, () => findSigns(linker, routine));
}

function findSigns(linker: Linker, routine: Scope): Signs {
  const { events, mentions } = ownTrace(linker, routine);
  const named = mentions.map(({ code, scope }) => linker.names.call(code, scope));
  const own = [...events.flatMap(({ call }) => call ?? []), ...named].flatMap((call) => signOf(linker, call));
  walkScoped(routine.owner?.kind === 'type' ? [] : routine.steps, routine, (code, scope) => {
    if (code.kind !== 'assignment' || code.target.kind !== 'chain') return;
    const { target } = code;
    if (own.some(({ start }) => start === target.start) || !isShared(linker, target, scope)) return;
    const variable = target.links[0]?.name;
    own.push({
      kind: 'shared-state',
      what: `a write to ${spell(target)}`,
      variable,
      written: textOf(scope.file, target),
      ...spanOf(code),
    });
  });
  const helpers = [
    ...events.flatMap(({ call, place }) => (call ? helpersOf(linker, call, place) : [])),
    ...named.flatMap((call) => helpersOf(linker, call)),
  ];
  return { own, pauses: pausesIn(linker, events, named), helpers };
}

/** Whether what is assigned to outlives the test: a global, a static, or a member of a module. */
function isShared({ names, sources }: Linker, target: Chain, from: Scope): boolean {
  const [first, second] = target.links;
  if (!first || target.head || first.args || isSelf(first.name, from)) return false;
  const { traits, naming } = sources.frontEnd(from.file);
  const isGlobal = (): boolean => traits.globals?.test(names.call(target, from).path) ?? false;
  for (let scope: Scope | undefined = from; scope; scope = scope.parent) {
    if (routineOf(scope)?.parameters.some(({ name }) => name === first.name)) return false;
    const [declared] = scope.declarations(first.name);
    if (!declared) continue;
    // An entry of an imported object is often local to a request, as a session is.
    if (declared.kind === 'import' && target.links.at(-1)?.name === INDEX) return isGlobal();
    return !scope.parent;
  }
  if (isGlobal()) return true;
  // Where a bare name may be an inherited field, only a type's name shows a static.
  if (naming.implicitSelf) return second !== undefined && /^[A-Z][a-z]/.test(first.name) && !second.args;
  return names.lookup(first.name, from) !== undefined;
}

/** From the files and groups around a test, of which only remedies and ordering count. */
export function signsAround(linker: Linker, test: Scope): Sign[] {
  const signs: Sign[] = [];
  const at = test.owner?.start ?? 0;
  for (let scope = test.parent; scope; scope = scope.parent) {
    const around = scope;
    if (around.owner?.kind === 'type') continue;
    for (const { wraps, ...sign } of remembered(inSurroundings, around, () => surroundingsOf(linker, around))) {
      if (!wraps || (sign.start <= at && at < sign.end)) signs.push(sign);
    }
  }
  return signs;
}

function surroundingsOf(linker: Linker, scope: Scope): (Sign & { wraps: boolean })[] {
  const found: (Sign & { wraps: boolean })[] = [];
  const visit = (code: Code): boolean => {
    if (code.kind !== 'chain') return code.kind !== 'routine' && code.kind !== 'type';
    const wraps = code.links.some((link) => callbackOf(link));
    for (const sign of signOf(linker, linker.names.call(code, scope))) {
      if (sign.remedy || sign.kind === 'ordering') found.push({ ...sign, wraps: wraps && !sign.remedy });
    }
    return true;
  };
  for (const code of [...(scope.owner?.annotations ?? []), ...scope.steps]) walk(code, visit);
  return found;
}

/** What `this` and `it` are inside a lambda, which the call that takes it decides. */
import { linkAt, ownerOf, withLinks } from '../../../model/chains.js';
import type { Chain } from '../../../model/code.js';
import { positional, unlabelled, walk } from '../../../model/traverse.js';
import type { Resolver, Scope, Target } from '../contract/names.js';
import { WITH_RECEIVER } from './reading.js';

interface EnclosingCall {
  chain: Chain;
  /** The link that takes the lambda. */
  index: number;
  scope: Scope;
}

const enclosingCallsByScope = new WeakMap<Scope, Map<object, EnclosingCall>>();

export function enclosingCallOf({ owner, parent }: Scope): EnclosingCall | undefined {
  if (owner?.kind !== 'routine' || owner.name || !parent) return undefined;
  const enclosingCalls = enclosingCallsByScope.get(parent) ?? new Map<object, EnclosingCall>();
  if (!enclosingCallsByScope.has(parent)) {
    enclosingCallsByScope.set(parent, enclosingCalls);
    for (const step of parent.steps) {
      walk(step, (chain) => {
        if (chain.kind !== 'chain') return chain.kind !== 'routine' && chain.kind !== 'type';
        for (const [index, { args }] of chain.links.entries()) {
          const given = args?.at(-1);
          if (given) enclosingCalls.set(unlabelled(given), { chain, index, scope: parent });
        }
        return true;
      });
    }
  }
  return enclosingCalls.get(owner);
}

/** The receiver type that a project function declares for its lambda. */
function declaredReceiver({ chain, index, scope }: EnclosingCall, resolver: Resolver): Target | undefined {
  const links = chain.links
    .slice(0, index + 1)
    .map((link, at) => (at === index ? linkAt(link.start, link.end, link.name) : link));
  const callee = resolver.target(withLinks(chain, links), scope);
  for (const candidate of callee.kind === 'routine' ? callee.scopes : []) {
    const type = candidate.owner?.kind === 'routine' ? candidate.owner.parameters.at(-1)?.type : undefined;
    if (!type?.endsWith(WITH_RECEIVER)) continue;
    const [outer = '', ...nested] = type.slice(0, -WITH_RECEIVER.length).split('.');
    let found = resolver.lookup(outer, candidate);
    for (const name of nested) found &&= resolver.member(found, name);
    return found;
  }
  return undefined;
}

function receiverIn(lambda: Scope, resolver: Resolver): Target | undefined {
  const enclosingCall = enclosingCallOf(lambda);
  const link = enclosingCall?.chain.links[enclosingCall.index];
  if (!enclosingCall || !link) return undefined;
  if (!/^(?:with|apply|run)$/.test(link.name)) return declaredReceiver(enclosingCall, resolver);
  const subject = link.name === 'with' ? positional(link)[0] : ownerOf(enclosingCall.chain, enclosingCall.index);
  return subject && resolver.target(subject, enclosingCall.scope);
}

/** A bare name may be a member of the receiver of any lambda around it. */
export function memberOfReceiver(name: string, from: Scope, resolver: Resolver): Target | undefined {
  for (let scope: Scope | undefined = from; scope; scope = scope.parent) {
    const receiver = receiverIn(scope, resolver);
    const found = receiver?.kind === 'type' ? resolver.member(receiver, name) : undefined;
    if (found) return found;
  }
  return undefined;
}

/** `let`, `also` and `use` pass their receiver. */
export function passedReceiver(_parameter: string, lambda: Scope, resolver: Resolver): Target | undefined {
  const enclosingCall = enclosingCallOf(lambda);
  if (!enclosingCall || !/^(?:let|also|use)$/.test(enclosingCall.chain.links[enclosingCall.index]?.name ?? ''))
    return undefined;
  const subject = ownerOf(enclosingCall.chain, enclosingCall.index);
  return subject && resolver.target(subject, enclosingCall.scope);
}

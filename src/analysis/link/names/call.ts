import type { Read } from '../../languages/contract/memo.js';
import type { Scope, Target } from '../../languages/contract/names.js';
import { type Chain, type Code, type Constant, type Link, SELF, SUPER } from '../../../model/code.js';
import { evaluate } from './constants.js';
import type { Arguments, Hop, LinkedCall, Names } from './parts.js';
import { isSelf } from './scope.js';
import { spelt, speltAsOwn } from './spelling.js';
import { external, PRODUCTION, UNKNOWN } from './targets.js';
import { constructorsOf, selfType, typeMember } from './types.js';

const ALLOCATOR = 'new';

/** The short cases are written out: `concat` and spreads take many times longer. */
function followedBy(links: readonly Link[], link: Link): Link[] {
  if (links.length === 0) return [link];
  return links.length === 1 ? [links[0]!, link] : [...links, link];
}

/** A chain, resolved link by link. */
export class ResolvedCall implements LinkedCall {
  // Declared only, so that each field is written once.
  declare readonly chain: Chain;
  declare readonly scope: Scope;
  declare readonly hops: readonly Hop[];
  declare readonly path: string;
  declare readonly ownFrom: number;
  declare readonly links: readonly Link[];
  /** What resolving it has read. */
  declare reads: Read | undefined;
  declare private readonly names: Names;
  /** The values of the enclosing routine's parameters, when it is read on behalf of one caller. */
  declare private readonly given: Arguments | undefined;

  constructor(names: Names, chain: Chain, scope: Scope, given?: Arguments) {
    this.names = names;
    this.chain = chain;
    this.scope = scope;
    this.given = given;
    this.reads = undefined;
    let receiver = chain.head && names.target(chain.head, scope);
    let path = speltAsOwn('');
    let ownFrom = 0;
    let links: readonly Link[] = chain.links;
    let previous: Hop | undefined;
    // Made at its final size, which `push` would overshoot many times.
    const hops = Array<Hop>(chain.links.length);
    for (let index = 0; index < hops.length; index += 1) {
      const link = chain.links[index]!;
      if (previous) receiver = this.#outcome(previous);
      if (receiver?.kind === 'external' && previous?.target.kind === 'external') {
        const from = path.text.length;
        if (link.name) path = path.member(link.name);
        const target = link.name ? external(path.text, receiver.links) : receiver;
        if (link.args) path = path.called();
        hops[index] = previous = { link, receiver, target, path: path.text, from };
        continue;
      }
      let target = receiver ? this.#member(receiver, link, index) : this.#root(link);
      if (target.kind === 'module' && link.args) target = names.member(target, 'default') ?? UNKNOWN;
      const inherited = receiver?.kind === 'external' ? receiver : target;
      if (inherited.kind === 'external' && previous?.target.kind !== 'external') {
        ownFrom = inherited === receiver || inherited.links.length > 0 ? inherited.path.length : 0;
        links = inherited.links.length > 0 ? [...inherited.links, ...chain.links.slice(index)] : links;
      }
      const from =
        previous && (target.kind !== 'external' || previous.target.kind === 'external') ? path.text.length : ownFrom;
      if (target.kind === 'external') path = spelt(target.path);
      else if (link.name) path = receiver ? path.member(link.name) : speltAsOwn(link.name);
      if (link.args) path = path.called();
      hops[index] = previous = { link, receiver, target, path: path.text, from };
    }
    this.hops = hops;
    this.path = path.text;
    this.ownFrom = ownFrom;
    this.links = links;
  }

  get target(): Target {
    const last = this.hops.at(-1);
    return last ? this.#outcome(last) : UNKNOWN;
  }

  evaluate(code: Code | undefined): Constant | undefined {
    return evaluate(this.names, code, this.scope, this.given);
  }

  givenValues(given: Arguments | undefined): ResolvedCall {
    return given ? new ResolvedCall(this.names, this.chain, this.scope, given) : this;
  }

  routinesAt({ link, target, receiver }: Hop): readonly Scope[] {
    if (receiver?.kind === 'external' && link.args) {
      const { naming } = this.names.sources.frontEnd(this.scope.file);
      target = naming.extension?.(receiver.path, link.name, this.scope, this.names) ?? target;
    }
    if (target.kind === 'routine') return target.scopes;
    return target.kind === 'type' && link.args ? constructorsOf(this.names, target.scope) : [];
  }

  #root({ name, start, args }: Link): Target {
    if (name === SELF || name === SUPER) return selfType(this.names, this.scope) ?? external(SELF);
    const found = name.startsWith('@') ? undefined : this.names.lookup(name, this.scope, start, args !== undefined);
    return found ?? external(name);
  }

  #member(receiver: Target, { name, args }: Link, index: number): Target {
    if (name === '') return receiver;
    if (receiver.kind !== 'type') return this.names.member(receiver, name) ?? UNKNOWN;
    const first = index === 1 && !this.chain.head ? this.chain.links[0]?.name : undefined;
    const found =
      first === SUPER
        ? typeMember(this.names, this.names.ancestry(receiver.scope).types.slice(1), name)
        : this.names.member(receiver, name, args !== undefined);
    if (found) return found;
    if (name === ALLOCATOR) return receiver;
    if (first && (first === SUPER || isSelf(first, this.scope))) return external(`${SELF}.${name}`);
    const { external: bases, production } = this.names.ancestry(receiver.scope);
    if (production) return PRODUCTION;
    return bases.some((base) => !base.startsWith('~')) ? external(`${SELF}.${name}`) : UNKNOWN;
  }

  /** What a link gives once it is called. */
  #outcome({ link, target, receiver, path }: Hop): Target {
    if (link.args && receiver?.kind === 'type' && target.kind !== 'routine') {
      if (this.names.sources.frontEnd(this.scope.file).naming.returnsReceiver?.includes(link.name)) return receiver;
    }
    if (target.kind === 'external') return external(path, followedBy(target.links, link));
    if (!link.args) return target;
    if (target.kind === 'routine') return target.scopes[0] ? this.names.result(target.scopes[0]) : UNKNOWN;
    return target.kind === 'type' || target.kind === 'production' ? target : UNKNOWN;
  }
}

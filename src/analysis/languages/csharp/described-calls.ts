/** Reads the call that a set-up or a verification describes. */
import type { Chain, Code, Link } from '../../../model/code.js';
import { callbackOf, unlabelled } from '../../../model/traverse.js';
import type { Reference } from '../contract/doubles.js';
import { receiverOf } from './calls.js';

export interface Described {
  what: Reference;
  given: 'unchecked' | 'any' | 'checked';
}

const ANYTHING = /^(?:(?:It|ItExpr)\.Is(?:Any|NotNull)|Arg\.Any|A\.(?:_|Ignored))$/;

/** A cancellation token is no data. */
function isToken(code: Code): boolean {
  if (code.kind !== 'chain') return false;
  return code.links.some(({ name, typeArguments }) => (typeArguments?.[0] ?? name).endsWith('CancellationToken'));
}

/** Of an event or a command, the type is what is checked. */
function namesAMessage({ links }: Chain): boolean {
  return /[a-z](?:Event|Command|Notification)$/.test(links.at(-1)?.typeArguments?.[0] ?? '');
}

function acceptsAnything(code: Code): boolean {
  return code.kind === 'chain' && !namesAMessage(code) && ANYTHING.test(code.links.map(({ name }) => name).join('.'));
}

function givenTo(args: readonly Code[]): Described['given'] {
  const data = args.map(unlabelled).filter((code) => !isToken(code));
  if (data.length === 0) return 'unchecked';
  return data.every(acceptsAnything) ? 'any' : 'checked';
}

/** The links are members of `owner`, or with no owner they are those of the `whole` call. */
export function describedBy(owner: Code | undefined, links: readonly Link[], whole?: Chain): Described {
  const what = owner ? { on: owner, members: links.map(({ name }) => name).filter(Boolean) } : { on: whole };
  return { what, given: givenTo(links.flatMap(({ args }) => args ?? [])) };
}

/** `m => m.Save(order)`, or for a protected member its name and arguments. */
export function inLambda(owner: Code | undefined, link: Link | undefined): Described | undefined {
  const [name, ...args] = link?.args ?? [];
  if (!owner) return undefined;
  if (name?.kind === 'literal') return { what: { on: owner, members: [String(name.value)] }, given: givenTo(args) };
  const body = callbackOf(link && { ...link, args: name && [name] })?.steps?.[0];
  if (body?.kind !== 'chain' || body.head) return undefined;
  const [parameter, ...members] = body.links;
  return describedBy(owner, parameter?.args ? [{ ...parameter, name: '' }, ...members] : members);
}

/** The mock that the link at this index is called on, through `Mock.Get(x)`, `Protected()` and `As<T>()`. */
export function mockBefore(chain: Chain, index: number): Code | undefined {
  const [first, second] = chain.links;
  if (first?.name === 'Mock' && second?.name === 'Get') return second.args?.[0];
  const kept = chain.links.slice(0, index).findLastIndex(({ name }) => !/^(?:Protected|As|InSequence)$/.test(name));
  return receiverOf(chain, chain.links.length - kept - 1);
}

/** Reads `1`, `Times.Once`, `Times.Never()` or `Times.Exactly(2)`. With no count, one call is enough. */
export function countOf(given: Code | undefined): 'once' | 'never' | 'other' {
  const code = given && unlabelled(given);
  if (!code) return 'once';
  if (code.kind === 'literal') return code.value === 1 ? 'once' : code.value === 0 ? 'never' : 'other';
  const { name = '', args } = (code.kind === 'chain' && code.links.at(-1)) || {};
  if (name === 'Exactly' && args?.[0]) return countOf(args[0]);
  return /^(?:AtLeast)?Once$/.test(name) ? 'once' : name === 'Never' ? 'never' : 'other';
}

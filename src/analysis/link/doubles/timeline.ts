/** A test's set-up and steps in order: which doubles are live at each, and which calls run real code. */
import type { Scope } from '../../languages/contract/names.js';
import { type Chain, INDEX, SUPER } from '../../../model/code.js';
import type { Action } from '../../../model/doubles.js';
import type { Runnable } from '../declarations/found.js';
import type { Linker } from '../linker.js';
import type { Hop } from '../names/parts.js';
import { isTestCode } from '../names/scope.js';
import { type Step, holds } from './steps.js';
import { UNWRAPS } from './flow.js';
import { type Key, keyOf, keyOfReference, originOf, prefixesOf } from './keys.js';
import { type LiveDouble, findLiveDoubles } from './live.js';
import { Overlaps } from './overlaps.js';
import { callsMember } from './production.js';
import { isFirstOperand, type SetUp } from './set-up.js';
import { verifies } from './uses.js';

const MAKES_AN_OBJECT = /^(new|New[A-Z]\w*|New|default|init)$/;
const REQUEST =
  /^(?:this\.|~)?(?:get|post|put|patch|delete|visit|page|browser|driver|(?:test_?|api_?)?client)\b|\bTestClient\b/;

export class Timeline {
  readonly checks: Step[];
  #liveDoubles: readonly LiveDouble[] | undefined;
  #real: Step[] | undefined;
  #verified: Key[] | undefined;

  constructor(
    readonly linker: Linker,
    readonly test: Runnable,
    private readonly setUps: readonly SetUp[],
    readonly steps: readonly Step[],
    /** Shared by the tests of a file, many of which have the same doubles. */
    private readonly overlapsByList: Map<readonly LiveDouble[], Overlaps>,
  ) {
    this.checks = steps.filter((step) => step.isCheck || step.uses.some(verifies));
  }

  get setUpSteps(): Step[] {
    return this.setUps.flatMap(({ steps }) => steps);
  }

  get liveDoubles(): readonly LiveDouble[] {
    return (this.#liveDoubles ??= findLiveDoubles(this.linker, this.setUps, this.steps));
  }

  get overlaps(): Overlaps {
    const { liveDoubles, overlapsByList } = this;
    if (!overlapsByList.has(liveDoubles)) overlapsByList.set(liveDoubles, new Overlaps(liveDoubles));
    return overlapsByList.get(liveDoubles)!;
  }

  get verifiedKeys(): Key[] {
    return (this.#verified ??= this.checks.flatMap(({ uses, scope }) =>
      uses.filter((use) => use.does === 'verify').map((use) => keyOfReference(this.linker, use.what, scope)),
    ));
  }

  get realCalls(): Step[] {
    return (this.#real ??= this.steps.filter((step) => this.isReal(step)));
  }

  /** A call that may run the project's code. Making an object does not count. */
  isReal(step: Step): boolean {
    return this.isCall(step) && this.#mayRunProjectCode(step) && !this.doubleBehind(step);
  }

  /** A call that the test makes for its own sake. */
  isCall({ event, uses, isCheck, isQuoted }: Step): boolean {
    if (!event?.call || event.code.kind !== 'chain' || isCheck || isQuoted || uses.length > 0) return false;
    return (!event.meaning || event.meaning.is === 'runs') && event.call.hops.some(isCalled);
  }

  /** A call that sends a real request to the application, or drives a browser. */
  isRequest({ event, scope }: Step): boolean {
    const path = event?.call?.path ?? '';
    return REQUEST.test(path) || (this.linker.sources.frontEnd(scope.file).libraries.requests?.test(path) ?? false);
  }

  keyAt({ code, scope }: Step): Key {
    return keyOf(this.linker, code, scope);
  }

  /** The double that a call lands in. The latest to be installed wins. */
  doubleBehind(step: Step, at?: number): LiveDouble | undefined {
    if (this.liveDoubles.length === 0 || step.code.kind !== 'chain') return undefined;
    const { code, scope } = step;
    const index = at ?? this.steps.indexOf(step);
    const isPresent = (one: LiveDouble): boolean => one.from < index && code.start < one.until;
    if (!this.liveDoubles.some(isPresent)) return undefined;
    const key = this.keyAt(step);
    const ofItsType = this.overlaps.hasKeyEndingIn(code.links[1]?.name) ? this.#keyByType(code, scope) : [];
    const matching = this.overlaps
      .withKeys([...prefixesOf(key), ...prefixesOf(ofItsType).slice(-1)])
      .filter((one) => isPresent(one) && (code.links.length !== 1 || one.reachesImports || one.key.length === 1));
    if (matching.length === 0) return undefined;
    // What a double is told in its own block comes after it, though it ends before it.
    const isOuter = (one: LiveDouble): boolean =>
      matching.some(({ step: other }) => other !== one.step && holds(one.step.code, other.code));
    const live = matching.findLast((one) => !one.creation || !isOuter(one));
    return !live || live.answer === 'real' || this.#isInherited(live, key) ? undefined : live;
  }

  isConstruction(hop: Hop): boolean {
    return constructs(this.linker, this.test, hop);
  }

  actionOf({ code, event }: Step): Action {
    const read = !event && code.kind === 'chain' ? code.links.at(-1)?.name : undefined;
    const name = event?.call?.hops.findLast((hop) => isCalled(hop) && hop.link.name)?.link.name ?? read ?? 'the action';
    return { start: code.start, end: code.end, name };
  }

  /** What a hand-written double inherits from a production class is real code. */
  #isInherited({ creation, key: holder }: LiveDouble, key: Key): boolean {
    const [type, name] = [creation?.handWritten, key[holder.length]];
    if (!type || type === 'factory' || !name) return false;
    const member = this.linker.names.member({ kind: 'type', scope: type }, name, true);
    return (
      member?.kind !== 'routine' ||
      !member.scopes.some(isTestCode) ||
      member.scopes.some((scope) => callsMember(scope, SUPER))
    );
  }

  /** `fare.amount()` as `Fare.amount`, for a replacement that holds for every instance. */
  #keyByType({ links: [root, member, third], head, start }: Chain, scope: Scope): Key {
    const origin =
      root && member && !third && !head ? originOf(this.linker, root.name, scope, false, start) : undefined;
    const maker =
      origin?.code.kind === 'chain' ? this.linker.names.call(origin.code, origin.scope).hops.at(-1) : undefined;
    if (!origin || !member || !maker?.link.args || !this.isConstruction(maker)) return [];
    return [...keyOf(this.linker, origin.code, origin.scope), member.name];
  }

  #mayRunProjectCode(step: Step): boolean {
    const calls = step.event?.call?.hops.filter((hop) => isCalled(hop) && !this.isConstruction(hop)) ?? [];
    if (calls.length === 0) return false;
    // Inside a check, a library's bare function is a matcher.
    const isMatcher = calls.every(({ target, receiver }) => target.kind === 'external' && !receiver);
    return (
      !isMatcher ||
      !this.checks.some(({ code }) => code !== step.code && holds(code, step.code) && !isFirstOperand(code, step.code))
    );
  }
}

function isCalled({ link, receiver }: Hop): boolean {
  return link.args !== undefined && link.name !== INDEX && !(receiver && UNWRAPS.test(link.name));
}

export function constructs({ sources }: Linker, test: Runnable, { link, target }: Hop): boolean {
  if (link.constructs || target.kind === 'type' || MAKES_AN_OBJECT.test(link.name)) return true;
  return (sources.frontEnd(test.scope.file).doubleTable?.capitalsConstruct ?? false) && /^[A-Z]/.test(link.name);
}

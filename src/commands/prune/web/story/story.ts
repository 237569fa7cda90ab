/** What a test does and checks, in order. Browser tests and lower tests are read alike. */

import type { BrowserSignal } from '../../reading.js';
import type { Body } from '../run/body.js';
import { type Call, HOLE, stepsOf, stringOf, textOf, type Trail, trailsIn, type Value } from '../run/values.js';
import { type Assertion, assertionOf, type Outcome, outcomeOfPage, outcomeOfResponse } from './checks.js';
import { type Element, elementOf, isQuery } from './elements.js';
import { gesturesOf, type Move } from './gestures.js';
import { doubtOf, isMock, isSnapshot } from './opaque.js';
import {
  awaitedBy,
  endpointOf,
  isCredential,
  type Request,
  sameEndpoint,
  sentBy,
  signsIn,
  watchedBy,
  withBody,
} from './requests.js';
import { actorAfter, withSignInAsSetUp } from './sign-in.js';
import { signalOfAssertion, signalOfCall, signalOfField } from './signals.js';

export interface Moment {
  /** Its place among all that the test does. */
  at: number;
  setUp: boolean;
  conditional: boolean;
}

export type Gesture = Moment & Move;

export interface Exchange extends Moment, Request {
  /** The test sends it. Otherwise the page does, and the test waits for it. */
  direct: boolean;
  actor: string | undefined;
}

export interface Check extends Moment, Outcome {
  exchange?: Exchange;
}

export interface Story {
  visits: (Moment & Request)[];
  gestures: Gesture[];
  exchanges: Exchange[];
  checks: Check[];
  stubs: Request[];
  signals: BrowserSignal[];
  /** The components that it mounts, outermost last. Missing when it mounts nothing. */
  mounted?: string[];
  /** The production functions that the test itself calls. */
  called: string[];
  mocks: boolean;
  signsIn: boolean;
  /** It gives the component that it mounts values of its own. */
  hasProps: boolean;
  snapshots: boolean;
  /** Each follows "it". */
  doubts: string[];
}

export function storyOf({ calls: written, cutShort }: Body): Story {
  const calls = withSignInAsSetUp(written);
  const teller = new Teller();
  for (const [at, call] of calls.entries())
    teller.take(call, { at, setUp: call.setUp, conditional: call.conditions.length > 0 }, calls[at + 1]);
  if (cutShort) teller.story.doubts.push('could not be read to its end');
  return teller.story;
}

class Teller {
  readonly story: Story = {
    visits: [],
    gestures: [],
    exchanges: [],
    checks: [],
    stubs: [],
    signals: [],
    called: [],
    mocks: false,
    signsIn: false,
    hasProps: false,
    snapshots: false,
    doubts: [],
  };
  readonly #watched = new Map<Trail | string, Request>();
  readonly #responses = new Map<Trail, Exchange>();
  #actor: string | undefined;

  take(call: Call, moment: Moment, next: Call | undefined): void {
    const { trail } = call;
    const { name, args = [] } = trail;
    const { story } = this;
    if (call.helper) this.#actor = actorAfter(name, args, this.#actor);
    story.signsIn ||= this.#actor !== undefined;
    if (call.helper) return;
    const doubt = doubtOf(trail);
    if (doubt && !story.doubts.includes(doubt)) story.doubts.push(doubt);
    if (!moment.setUp) this.#signal(signalOfCall(trail));
    if (!moment.setUp && trail.origin === 'production') story.called.push(name);
    story.mocks ||= isMock(trail);
    story.snapshots ||= isSnapshot(trail);
    const within = call.within.flatMap((outer) => elementOf(outer) ?? []);
    const assertion = assertionOf(call);
    if (assertion) this.#check(assertion, within, moment);
    else if (/^(?:visit|goto)$/.test(name)) story.visits.push({ ...moment, ...endpointOf('GET', pageIn(args[0])) });
    else if (/(?:^|\.)(?:(?:shallowM|m)ount|render(?!Hook))\w*$/.test(name)) Object.assign(story, mountOf(args));
    else if (!this.#network(call, moment) && !this.#gesture(trail, within, moment))
      this.#query(trail, within, moment, next);
  }

  #signal(signal: BrowserSignal | undefined): void {
    if (signal && !this.story.signals.some(({ what }) => what === signal.what)) this.story.signals.push(signal);
  }

  #exchange(request: Request, direct: boolean, trail: Trail, moment: Moment): void {
    const exchange = { ...moment, ...request, direct, actor: this.#actor ?? (request.authorised ? HOLE : undefined) };
    this.story.exchanges.push(exchange);
    this.#responses.set(trail, exchange);
    if (signsIn(request)) this.#actor ??= HOLE;
    const expected = String(request.status);
    if (request.status)
      this.story.checks.push({ ...moment, aspect: 'status', expected, positive: true, element: [], exchange });
  }

  #network(call: Call, moment: Moment): boolean {
    const { trail } = call;
    const { name, from, args: [first] = [] } = trail;
    const sent = sentBy(trail);
    const earlier = this.#responseIn(trail)?.exchange;
    if (earlier && name === 'send') Object.assign(earlier, withBody(earlier, first));
    else if (earlier && (name === 'auth' || (name === 'set' && isCredential(textOf(first))))) earlier.actor ??= HOLE;
    else if (sent && !earlier) this.#exchange(sent, true, trail, moment);
    else if (name === 'intercept' || name === 'route') {
      const { whole, aliased } = watchedBy(call);
      for (const [key, request] of [[trail, whole] as const, ...aliased]) this.#watched.set(key, request);
      if (whole.stubbed)
        this.story.stubs.push(...(aliased.length > 0 ? aliased.map(([, request]) => request) : [whole]));
    } else if (name === 'as' && from) {
      const request = this.#watched.get(from);
      if (request) this.#watched.set(textOf(first), request);
    } else if (name === 'wait') {
      for (const alias of (first?.kind === 'list' ? first.items : [first]).flatMap((one) => stringOf(one) ?? [])) {
        const request = this.#watched.get(alias.slice(1).replace(/\.(?:all|\d+)$/, ''));
        if (request) this.#exchange(request, false, trail, moment);
        else this.story.doubts.push(`waits for ${alias}, whose request could not be found`);
      }
    } else if (name === 'waitForResponse' || name === 'waitForRequest') {
      const request = awaitedBy(call);
      const stubbed = this.story.stubs.some((stub) =>
        sameEndpoint(stub, { ...request, operations: stub.operations && request.operations }),
      );
      this.#exchange({ ...request, stubbed, early: true }, false, trail, moment);
    } else return false;
    return true;
  }

  #responseIn(value: Value): { exchange: Exchange; path: string[] } | undefined {
    const steps = value.kind === 'trail' ? stepsOf(value) : [];
    const at = steps.findLastIndex((one) => this.#responses.has(one));
    const exchange = steps[at] && this.#responses.get(steps[at]);
    const path = steps.slice(at + 1).map(({ name }) => name);
    return (
      exchange && {
        exchange,
        path: path.filter((name) => !/^(?:should|and|as|send|set|expect|auth|query)$/.test(name)),
      }
    );
  }

  #check(assertion: Assertion, within: Element, moment: Moment): void {
    if (!moment.setUp) this.#signal(signalOfAssertion(assertion));
    const response = this.#responseIn(assertion.subject);
    const outcome = response ? outcomeOfResponse(assertion, response.path) : outcomeOfPage(assertion, within);
    this.story.checks.push({ ...moment, ...outcome, exchange: response?.exchange });
  }

  #gesture(trail: Trail, within: Element, moment: Moment): boolean {
    const gestures = gesturesOf(trail).map((one) => ({ ...moment, ...one, element: [...within, ...one.element] }));
    this.story.gestures.push(...gestures);
    if (gestures[0]?.kind === 'fill' && !moment.setUp) this.#signal(signalOfField(gestures[0].element));
    return gestures.length > 0;
  }

  /** A look-up that nothing is done with is there to fail when it finds nothing. */
  #query(trail: Trail, within: Element, moment: Moment, next: Call | undefined): void {
    const isCypress = stepsOf(trail)[0]?.name === 'cy';
    const isLazy = !isCypress && stepsOf(trail).some(({ name }) => /page$|^locator$|^mount$/i.test(name));
    const throws = isCypress
      ? /^(?:contains|get|find)$/.test(trail.name) || isQuery(trail)
      : !isLazy && isQuery(trail) && !trail.name.startsWith('query');
    const waits = /^waitFor(?:Selector)?$/.test(trail.name) && isLazy;
    if (!(throws || waits) || (next && trailsIn([next.trail]).includes(trail))) return;
    const state = trail.args
      ?.map((given) => (given.kind === 'record' ? stringOf(given.fields.get('state')) : undefined))
      .at(-1);
    const positive = state !== 'hidden' && state !== 'detached';
    this.#check({ subject: trail, matcher: waits ? 'visible' : 'exist', args: [], positive }, within, moment);
  }
}

/** A router's helper, as in `href('/users/:id', { id })`, is given the page's pattern. */
function pageIn(url: Value | undefined): Value | undefined {
  const pattern = url?.kind === 'trail' ? url.args?.[0] : undefined;
  return stringOf(pattern)?.startsWith('/') ? pattern : url;
}

function mountOf(args: Value[]): Pick<Story, 'mounted' | 'hasProps'> {
  const props = [...args, ...trailsIn(args).flatMap((element) => element.args ?? [])];
  const hasProps = props.some(
    (given) =>
      given.kind === 'record' && [...given.fields.values()].some(({ kind }) => kind !== 'trail' && kind !== 'function'),
  );
  const inner = args.flatMap((given) => (given.kind === 'record' ? [] : given));
  const names = trailsIn(inner).filter(({ from, origin }) => !from && (origin === 'production' || origin === 'lost'));
  return { mounted: names.map(({ name }) => name).filter((name) => /^[A-Z]/.test(name)), hasProps };
}

/** What a test does and checks, in order. Browser tests and lower tests are read alike. */

import type { Unread } from '../../../../model/prune.js';
import type { BrowserSignal } from '../../reading.js';
import type { Body } from '../run/body.js';
import {
  type Call,
  fieldOf,
  HOLE,
  quote,
  stepsOf,
  stringOf,
  textOf,
  type Trail,
  trailsIn,
  type Value,
  type Written,
} from '../run/values.js';
import { type Assertion, assertionOf, type Outcome, outcomeOfPage, outcomeOfResponse } from './checks.js';
import { type Element, elementOf, identityOf, isQuery, sameLocator } from './elements.js';
import { gesturesOf, type Move } from './gestures.js';
import { isMock, unreadIn } from './opaque.js';
import {
  awaitedBy,
  changesState,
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
import { isSnapshot, readsMail, signalOfAssertion, signalOfCall, signalOfField, watchesErrors } from './signals.js';

export interface Moment {
  /** Its place among all that the test does. */
  at: number;
  setUp: boolean;
  conditional: boolean;
  written: Written;
  inHelper: boolean;
}

export type Gesture = Moment & Move & { actor: string | undefined };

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
  stubs: (Moment & Request)[];
  signals: BrowserSignal[];
  /** When it reads a mail, or anything else from a service that is not the application. */
  outsideReads: number[];
  /** It listens for the page's uncaught errors or its console. */
  watchesErrors: boolean;
  /** The components that it mounts, outermost last. Missing when it mounts nothing. */
  mounted?: string[];
  /** The production functions that the test itself calls. */
  called: string[];
  mocks: boolean;
  signsIn: boolean;
  /** It gives the component that it mounts values of its own. */
  hasProps: boolean;
  /** For each visual snapshot, the helper that takes it, if one does. */
  snapshots: (string | undefined)[];
  /** Each follows "it". */
  unread: Unread[];
}

/** `name` is the test's file and title. */
export function storyOf({ calls: written, cutShort }: Body, name = ''): Story {
  const calls = withSignInAsSetUp(written, name);
  const teller = new Teller();
  for (const [at, call] of calls.entries()) {
    const { setUp, conditions, via } = call;
    const moment = { at, setUp, conditional: conditions.length > 0, written: call.written, inHelper: via.length > 0 };
    teller.take(call, moment, calls[at + 1]);
  }
  const { story } = teller;
  if (cutShort) story.unread.push({ cause: 'limit', what: 'could not be read to its end' });
  story.checks = story.checks.filter(
    (check) =>
      !isWaitFor(
        story.gestures.find(({ at }) => at > check.at),
        check,
        story,
      ),
  );
  for (const check of story.checks)
    check.setUp ||= isOnTheWay(check, story) || isWaitInHelper(check, story) || isHousekeeping(check, story);
  return story;
}

/** A helper checks that it has made its data or reached its page, and the test then goes on. */
function isOnTheWay({ at, inHelper, positive, aspect }: Check, { visits, gestures, checks }: Story): boolean {
  const next = [...visits, ...gestures].filter((step) => step.at > at);
  if (!inHelper || !next.some((step) => step.at < checks.at(-1)!.at)) return false;
  const hasActed = gestures.some((gesture) => gesture.at < at && !gesture.setUp);
  return !hasActed || (positive && /^(?:visible|present|url)$/.test(aspect));
}

/** A helper acts and waits until that is done, and the test then makes checks of its own. */
function isWaitInHelper({ at, inHelper, written }: Check, { gestures, checks }: Story): boolean {
  const acts =
    inHelper &&
    gestures.some((gesture) => gesture.inHelper && gesture.written.start === written.start && gesture.at > at);
  return acts && checks.some((check) => check.at > at && !check.inHelper);
}

/** A test that works through the page makes or removes its data by requests of its own, and sees that they went through. */
function isHousekeeping({ exchange, aspect, positive, expected }: Check, { gestures }: Story): boolean {
  const isOk = aspect === 'status' && positive && expected.startsWith('2');
  return isOk && !!exchange?.direct && changesState(exchange) && gestures.some(({ setUp }) => !setUp);
}

/** To see a control and then use it is one step, where the test goes on to check something else. */
function isWaitFor(gesture: Gesture | undefined, { aspect, positive, element }: Check, { checks }: Story): boolean {
  const isThere = positive && (aspect === 'visible' || aspect === 'present');
  return (
    isThere &&
    !!gesture &&
    sameLocator(identityOf(element), identityOf(gesture.element)) &&
    checks.at(-1)!.at > gesture.at
  );
}

class Teller {
  readonly story: Story = {
    visits: [],
    gestures: [],
    exchanges: [],
    checks: [],
    stubs: [],
    signals: [],
    outsideReads: [],
    watchesErrors: false,
    called: [],
    mocks: false,
    signsIn: false,
    hasProps: false,
    snapshots: [],
    unread: [],
  };
  readonly #watched = new Map<Trail | string, Request>();
  readonly #responses = new Map<Trail, Exchange>();
  #actor: string | undefined;
  /** When the latest call gave a signal. */
  #signalled = -1;

  take(call: Call, moment: Moment, next: Call | undefined): void {
    const { trail } = call;
    const { name, args = [] } = trail;
    const { story } = this;
    if (call.helper) this.#actor = actorAfter(name, args, this.#actor);
    const session = fieldOf(args[0], 'storageState');
    if (session) this.#actor = session.kind === 'record' ? undefined : textOf(session);
    story.signsIn ||= this.#actor !== undefined;
    if (!moment.setUp && readsMail(trail)) story.outsideReads.push(moment.at);
    if (call.helper) return;
    story.watchesErrors ||= !moment.setUp && watchesErrors(trail);
    const unread = unreadIn(trail);
    if (unread) story.unread.push(unread);
    const signal = signalOfCall(call);
    if (signal) this.#signalled = moment.at;
    this.#signal(signal);
    if (!moment.setUp && trail.origin === 'production') story.called.push(name);
    story.mocks ||= isMock(trail);
    if (!moment.setUp && isSnapshot(trail))
      story.snapshots.push(trail.name.startsWith('to') ? undefined : call.via.at(-1));
    const within = call.within.flatMap((outer) => elementOf(outer) ?? []);
    const assertion = assertionOf(call);
    if (assertion) this.#check(assertion, within, moment);
    else if (/^(?:visit|goto)$/.test(name)) story.visits.push({ ...moment, ...endpointOf('GET', pageIn(args[0])) });
    else if (/(?:^|\.)(?:(?:shallowM|m)ount|render(?!Hook))\w*$/.test(name)) Object.assign(story, mountOf(args));
    else if (!this.#network(call, moment) && !this.#gesture(trail, within, moment))
      this.#query(trail, within, moment, next);
  }

  #signal(signal: BrowserSignal | undefined): void {
    if (signal) this.story.signals.push(signal);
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
      const stubs = aliased.length > 0 ? aliased.map(([, request]) => request) : [whole];
      if (whole.stubbed) this.story.stubs.push(...stubs.map((stub) => ({ ...moment, ...stub })));
    } else if (name === 'as' && from) {
      const request = this.#watched.get(from);
      if (request) this.#watched.set(textOf(first), request);
    } else if (name === 'wait') {
      for (const alias of (first?.kind === 'list' ? first.items : [first]).flatMap((one) => stringOf(one) ?? [])) {
        const request = this.#watched.get(alias.slice(1).replace(/\.(?:all|\d+)$/, ''));
        if (request) this.#exchange(request, false, trail, moment);
        else
          this.story.unread.push({
            cause: 'route',
            what: `waits for ${quote(call.written)}, whose request was not found`,
          });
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
    const gestures = gesturesOf(trail).map((one) => ({
      ...moment,
      ...one,
      actor: this.#actor,
      element: [...within, ...one.element],
    }));
    this.story.gestures.push(...gestures);
    // A hover before a click may only uncover the control.
    const { signals } = this.story;
    if (
      gestures[0]?.kind === 'click' &&
      signals.at(-1)?.what === 'hovers' &&
      !this.story.checks.some(({ at }) => at > this.#signalled)
    )
      signals.at(-1)!.movable = true;
    if (gestures[0]?.kind === 'fill' && !moment.setUp)
      this.#signal(signalOfField(gestures[0].element, moment.inHelper));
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

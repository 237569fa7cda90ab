/** Tells what a test claims from what only gets it there: signing in, and the checks of hooks and set-up helpers. */
import { callsOf, outlineOf, type Value } from '../../ruby/values.js';
import { entriesOf } from '../story/input.js';
import type { Event } from './events.js';

const PASSWORD = /pass(?:word|phrase)/i;
export const SIGNS_IN = /(?:sign|log)(?:g?ed)?[ _-]?(?:in(?![a-z])|on\b|user)|authenticate|session/i;
const SIGNS_UP = /sign[ _-]?up|regist/i;

const PLUMBING =
  /^(?:Capybara|Selenium|DatabaseCleaner|WebMock|VCR|Warden|FileUtils|Dir|File|Act\w+|Rails|Faker|host!|request|@(?!stub)\w+)/;
const CLEANS = /^(?:clear|clean|reset|flush|(?:delete|destroy)_all)/;

function isAction({ kind }: Event): boolean {
  return kind === 'visit' || kind === 'reload' || kind === 'click' || kind === 'fill' || kind === 'request';
}

export function isStep(event: Event): boolean {
  return isAction(event) || event.kind === 'check' || event.kind === 'follow';
}

/** What is let pass in a hook for a whole type of test, which mostly serves the driver. */
export function isPlumbing(event: Event): boolean {
  if (event.kind === 'change') return PLUMBING.test(callsOf(event.call)[0]?.name ?? '') || CLEANS.test(event.call.name);
  return event.kind === 'opaque' || event.kind === 'signal' || (event.assumed && isStep(event));
}

function loads(event: Event | undefined): boolean {
  return event?.kind === 'visit' || event?.kind === 'request';
}

function wordsOf(event: Event): string {
  if ('locator' in event) return event.locator.by === 'label' ? event.locator.text : event.locator.selector;
  const url = event.kind === 'visit' ? event.url : event.kind === 'request' ? event.target : undefined;
  return url ? (callsOf(url).at(-1)?.name ?? outlineOf(url)) : '';
}

function givenBy(event: Event): { key: string; value: Value }[] {
  if (event.kind === 'request') return event.verb === 'POST' ? entriesOf(event.options.get('params')) : [];
  return event.kind === 'fill' && !event.isChoice ? [{ key: wordsOf(event), value: event.value }] : [];
}

/** The sign-in whose password is given at `at`, and the steps that make it up. */
function signInAt(events: readonly Event[], at: number): Extract<Event, { kind: 'sign-in' }> | undefined {
  const typing = events[at]!;
  const password = givenBy(typing).find(({ key }) => PASSWORD.test(key))?.value;
  const end = password
    ? events.findIndex((event, index) => index >= at && isAction(event) && event.kind !== 'fill')
    : -1;
  const sending = events[end];
  if (!password || !sending || (sending !== typing && sending.kind !== 'click')) return undefined;
  const helper = typing.helpers.findLast((one) => sending.helpers.includes(one));
  const name = helper?.closure.routine.name ?? '';
  const isWithin = (event: Event): boolean => (helper ? event.helpers.includes(helper) : event.helpers.length === 0);
  let steps = events.filter((event, index) => index <= end && isStep(event) && isWithin(event));
  // A helper that is named for it does nothing else first. Elsewhere the sign-in starts where its page is opened.
  if (!SIGNS_IN.test(name)) steps = steps.slice(Math.max(0, steps.findLastIndex(loads)));
  const given = steps.flatMap(givenBy);
  const names = given.flatMap(({ key, value }) => (PASSWORD.test(key) ? [] : [value]));
  const words = [name, ...steps.filter((step) => step.kind !== 'fill').map(wordsOf)].join(' ');
  const isSignIn = SIGNS_IN.test(words) && !SIGNS_UP.test(words) && given.length === names.length + 1;
  if (!isSignIn || names.length === 0 || names.length > 2 || steps.some(({ assumed }) => assumed)) return undefined;
  for (const event of events.slice(end + 1).filter(isStep)) {
    if (isAction(event) || !isWithin(event)) break;
    steps.push(event);
  }
  return { ...sending, kind: 'sign-in', user: undefined, credentials: { names, password }, steps };
}

/** Puts one event in the place of the steps by which a hook or a helper signs in. The test's own steps stay. */
function folded(events: readonly Event[]): Event[] {
  const replaced = new Map<Event, Event[]>();
  for (const at of events.keys()) {
    const signIn = signInAt(events, at);
    const steps = signIn?.steps ?? [];
    const last = steps.findLast(isAction);
    if (!signIn || !last) continue;
    const isOwn = !steps.every(({ helpers }) => helpers.length > 0);
    if (!isOwn) for (const step of steps) replaced.set(step, []);
    replaced.set(last, isOwn ? [last, { ...signIn, steps: [] }] : [signIn]);
  }
  return events.flatMap((event) => replaced.get(event) ?? event);
}

function asGuard(event: Event): Event {
  return event.kind === 'check' ? { ...event, kind: 'guard', check: event } : event;
}

/** How a sign-in went matters only to a test that goes on from its page, and is claimed only by one that stops there. */
function unfolded(events: readonly Event[]): Event[] {
  return events.flatMap((event, at) => {
    if (event.kind !== 'sign-in' || !event.steps?.length) return [event];
    const next = events.find((other, index) => index > at && isStep(other));
    if (loads(next)) return [event];
    const goesOn = events.some((other, index) => index > at && isAction(other));
    return [...(goesOn ? event.steps.map(asGuard) : event.steps), event];
  });
}

/** The checks that hooks, and helpers that act, make before the test acts and makes its first claim. */
function guardsIn(events: readonly Event[]): Event[] {
  const guards: Event[] = [];
  for (const [at, event] of events.entries()) {
    if (event.kind !== 'check') continue;
    const [helper] = event.helpers;
    const isIn = (other: Event): boolean => other.helpers[0] === helper;
    const acts = helper && events.some((other, index) => index < at && isAction(other) && isIn(other));
    const isFollowed = events.some((other, index) => index > at && isAction(other) && (event.inHook || !isIn(other)));
    if (!isFollowed || !(event.inHook || acts)) return guards;
    guards.push(event);
  }
  return [];
}

export function withSetUpApart(all: readonly Event[], isBrowser: boolean): Event[] {
  const events = unfolded(folded(all));
  // Below the browser, a check counts wherever it is made.
  const guards = isBrowser ? guardsIn(events) : [];
  return events.flatMap((event): Event[] => {
    if (!guards.includes(event)) return [event];
    return [asGuard(event), { ...event, kind: 'doubt', what: 'has set-up that makes checks of its own' }];
  });
}

/** Keeps the story while events are played: who is signed in, what exists, and the latest request. */
import { optionsOf, outlineOf, type Term, term, textOf, type Value } from '../../ruby/values.js';
import type { Application, Destination } from '../application.js';
import type { Credentials, Event } from '../specs/events.js';
import { Cast, recordUnder } from './cast.js';
import { settle } from './ending.js';
import { type Entry, entriesOf, inputOf } from './input.js';
import { outcomesOf } from './outcomes.js';
import { type Exchange, isSignIn, methodOf, type Outcome, type Story, UNKNOWN } from './story.js';

export interface Sending extends Pick<Exchange, 'how' | 'from'> {
  destination: Destination | undefined;
  /** What was done, for when there is no destination. */
  deed: string;
  /** What the URL was made from. */
  url?: Value;
  entries?: Entry[];
  format?: string;
}

const NAMES_A_HOST = /^https?:[^/]*\/*[^/]*|\b(?:subdomain|domain|host|port|protocol): [^,)]*/;

export class Teller {
  readonly cast = new Cast();
  readonly story: Story = { exchanges: [], signals: [], opaque: [], stubs: [], maySkip: false, isClientSide: false };
  latest: Exchange;
  #isSettled = false;
  /** What set-up has checked of the latest request. */
  #guards: Outcome[] = [];

  constructor(readonly application: Application) {
    this.latest = this.send({ destination: undefined, deed: 'no request', how: 'render' });
  }

  send({ destination, deed, how, from, url, entries = [], format }: Sending): Exchange {
    const { cast } = this;
    const query = new Map(destination?.query);
    // Clearance's back door.
    const backDoor = recordUnder(query.get('as'));
    if (backDoor && query.delete('as')) cast.actor = backDoor;
    const asked = textOf(query.get('format')) ?? textOf(entries.find(({ key }) => key === 'format')?.value);
    const given = [...entriesOf({ kind: 'hash', entries: query }), ...entries].filter(({ key }) => key !== 'format');
    const signsIn = destination?.verb !== 'GET' && isSignIn(destination?.action);
    if (signsIn)
      cast.actor = this.#userAmong(given.flatMap(({ key, value }) => (key.includes('password') ? [] : [value])));
    const creates = methodOf(destination?.action ?? '') === 'create' && !signsIn;
    const updates = methodOf(destination?.action ?? '') === 'update';
    this.latest = {
      destination,
      label: destination?.action ?? deed,
      from,
      how,
      actor: cast.role(),
      format: asked ?? format ?? (destination?.path.startsWith('/api/') ? 'json' : 'html'),
      address: url && outlineOf(url),
      subjects: url && cast.subjectsOf(url),
      state: cast.state(),
      ...inputOf(given, creates || updates, cast),
      isFollowed: how !== 'request',
      doubts: destination?.doubt ? [destination.doubt] : [],
      unread: [],
      outcomes: [],
    };
    // The credentials may be those of a seeded user, so what follows is not known to be signed out.
    if (signsIn) cast.actor ??= term('@unread');
    const host = url && NAMES_A_HOST.exec(cast.spell(url))?.[0];
    if (host) {
      this.latest.doubts.push(`the URL of ${this.latest.label} names a host`);
      this.latest.state.add(`the host set to ${host.replace(/^https?:\/\//, '')}`);
    }
    this.#guards = [];
    this.story.exchanges.push(this.latest);
    this.#isSettled = false;
    return this.latest;
  }

  settleLatest(): void {
    const exchange = this.story.exchanges.at(-1);
    const action = exchange?.destination?.action;
    if (exchange && action && !this.#isSettled) {
      exchange.outcomes.unshift(...this.#guards);
      settle(exchange, this.application.controllers.endingsOf(action) ?? []);
      exchange.outcomes.splice(0, this.#guards.length);
    }
    this.#isSettled = true;
  }

  check(event: Extract<Event, { kind: 'check' }>): Outcome[] {
    const { assumed, inHook, written } = event;
    const outcomes = outcomesOf(event, this.application.routes, this.cast).map((said) => ({
      ...said,
      assumed,
      inHook,
      written,
    }));
    this.latest.outcomes.push(...outcomes);
    this.#isSettled = false;
    return outcomes;
  }

  #guard(event: Extract<Event, { kind: 'check' }>): void {
    const { outcomes } = this.latest;
    const { length } = outcomes;
    this.check(event);
    this.#guards.push(...outcomes.splice(length));
  }

  /** Plays an event that means the same on both layers. */
  play(event: Event): void {
    const { cast, story } = this;
    if (event.kind === 'sign-in')
      cast.actor = event.credentials ? this.#userWith(event.credentials, event.user) : event.user;
    else if (event.kind === 'doubt') this.latest.doubts.push(`it ${event.what}`);
    else if (event.kind === 'guard') this.#guard({ ...event, ...event.check });
    else if (event.kind === 'record') cast.records.push(event.record);
    else if (event.kind === 'change') cast.change(event.call);
    else if (event.kind === 'skip') story.maySkip = true;
    else if (event.kind === 'opaque') story.opaque.push({ cause: event.cause, what: event.what });
    else if (event.kind === 'stub') {
      const owner = cast.spell(event.owner);
      story.stubs.push({ owner, method: event.method });
      cast.conditions.push(`a stub of ${owner}.${event.method}`);
    }
    if (!event.assumed) return;
    if (/^(?:record|change|stub)$/.test(event.kind)) cast.conditions.push(`${UNKNOWN} under a condition`);
    else if (!/^(?:skip|opaque|check|guard|doubt|signal)$/.test(event.kind))
      story.opaque.push({ cause: 'condition', what: 'takes some of its steps under a condition or in a loop' });
  }

  /** With another password than its record's, a user may not get in. */
  #userWith({ names, password }: Credentials, fixture: Value | undefined): Value {
    const user = this.#userAmong(names);
    const [own, given] = [textOf(user && optionsOf(user).get('password')), textOf(password)];
    return (own && given !== undefined && own !== given ? undefined : (user ?? fixture)) ?? term('@unread');
  }

  #userAmong(values: readonly Value[]): Term | undefined {
    return values.map((value) => recordUnder(value) ?? this.cast.recordWith(textOf(value))).find(Boolean);
  }
}

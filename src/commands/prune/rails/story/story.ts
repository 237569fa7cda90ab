/** A test as requests and their outcomes. Browser tests and lower tests are told in the same form. */
import type { Unread } from '../../../../model/prune.js';
import type { BrowserSignal } from '../../reading.js';
import type { Branch, Destination, Ending } from '../application.js';

/** A value in two spellings. Two values are the same when either spelling is. */
export interface Wording {
  /** With records' attributes and typed input filled in: `Zzz has been removed.` */
  literal: string;
  /** By where it comes from: `‹vendor.business_name› has been removed.` */
  symbolic: string;
  /** Set for a regular expression that is more than plain text. */
  isPattern?: boolean;
  ignoresCase?: boolean;
}

export interface Parameter {
  value: string;
  /** It was picked, not typed, so that its value selects a behaviour. */
  isChoice: boolean;
}

export interface Exchange {
  /** Missing where a click or a URL could not be followed. */
  destination?: Destination;
  /** `vendors#create`, or else what was done: `clicking "Lock" on announcements#index`. */
  label: string;
  /** What was done, where the destination is only a guess. */
  guessedFrom?: string;
  /** The action whose page the browser was on. */
  from?: string;
  how: 'visit' | 'link' | 'submit' | 'request' | 'render';
  actor: string;
  format: string;
  /** Its path, where the test writes it out, with a `HOLE` for each part that is not known. */
  address?: string;
  /** The records and ids in its URL. Missing where a click picks one from the page. */
  subjects?: string[];
  /** By the last part of each name. */
  parameters: Map<string, Parameter>;
  input: 'none' | 'blank' | 'duplicate' | 'ordinary';
  /** The records, changes and stubs that it starts from. */
  state: Set<string>;
  branch?: Branch;
  ending?: Ending;
  /** The action of the page that it ends on. */
  landing?: string;
  /** Whether a redirect is followed. */
  isFollowed: boolean;
  doubts: string[];
  unread: Unread[];
  outcomes: Outcome[];
}

export interface Outcome {
  kind:
    | 'flash'
    | 'redirect'
    | 'status'
    | 'template'
    | 'count'
    | 'attribute'
    | 'text'
    | 'element'
    | 'order'
    | 'mail'
    | 'prompt'
    | 'other';
  positive: boolean;
  /** The flash's key, the model, the attribute or the selector. */
  subject: string;
  /** Missing where any value will do. */
  value?: Wording;
  /** It holds for one part of the page only, which a check of the whole page does not tell apart. */
  isNarrow?: boolean;
  assumed: boolean;
  inHook: boolean;
  /** The assertion that it comes from. */
  written?: string;
}

export interface Story {
  /** The first stands for whatever is checked before any request. */
  exchanges: Exchange[];
  signals: BrowserSignal[];
  /** Each clause follows "it". */
  opaque: Unread[];
  stubs: { owner: string; method: string }[];
  maySkip: boolean;
  /** What it checks is drawn by a script, where a component test could check it. */
  isClientSide: boolean;
}

export const ANONYMOUS = 'nobody';
/** Marks a part of a wording, a role or a state that is not known, and so equals nothing. */
export const UNKNOWN = '‹?›';

export function controllerOf(action: string): string {
  return action.slice(0, action.indexOf('#'));
}

export function methodOf(action: string): string {
  return action.slice(action.indexOf('#') + 1);
}

export function isSignIn(action: string | undefined): boolean {
  return /(?:^|[/_])(?:sessions?|logins?)#create$|#(?:log_?in|sign_?in|authenticate)$/.test(action ?? '');
}

/** Signing in is left out: it changes the role, and no data. */
export function isWrite({ destination }: Exchange): boolean {
  return destination !== undefined && destination.verb !== 'GET' && !isSignIn(destination.action);
}

export function isOfPage({ kind }: Outcome): boolean {
  return kind === 'text' || kind === 'element' || kind === 'order';
}

/** The requests since the last one that was checked. */
export function uncheckedBefore(exchange: Exchange, { exchanges }: Story): Exchange[] {
  const earlier = exchanges.slice(0, exchanges.indexOf(exchange));
  return earlier.slice(earlier.findLastIndex(({ outcomes }) => outcomes.length > 0) + 1);
}

/** A page that is opened to see what a write has done is a check of that write. */
export function decisiveFor(exchange: Exchange, story: Story): Exchange {
  const write = uncheckedBefore(exchange, story).findLast(isWrite);
  return write && !write.guessedFrom && exchange.destination?.verb === 'GET' ? write : exchange;
}

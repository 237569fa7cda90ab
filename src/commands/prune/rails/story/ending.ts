/** Which way a request went, from what the test expects of it and the ways that its action can end. */
import type { Branch, Ending } from '../application.js';
import { type Exchange, methodOf, type Outcome } from './story.js';
import { partOf } from './wording.js';

const FAILS = /^(?:error|alert|danger|warning)$/;

/** Rails' and Devise's own words for refused input. */
const REFUSAL =
  /can(?:'|’|&#39;)t be blank|is too (?:short|long)|has already been taken|is invalid|doesn(?:'|’|&#39;)t match|is not (?:a number|included in)|must (?:exist|be (?:accepted|greater|less))|prohibited this/;

function shows({ flashes }: Ending, { kind, subject, value }: Outcome): boolean {
  const keyed = flashes.filter(({ key }) => kind !== 'flash' || !subject || key === subject);
  return keyed.some((flash) => !value || partOf(flash, value));
}

function leadsTo({ redirect }: Ending, action: string): boolean {
  return typeof redirect === 'object' && redirect.action === action;
}

function branchShownBy({ kind, positive, subject, value }: Outcome, { destination }: Exchange): Branch | undefined {
  const writes = destination?.verb !== 'GET';
  if (kind === 'status' && positive && (subject === 'denied' || subject === 'invalid')) return subject;
  if (kind === 'status' && positive && subject === 'success' && !writes) return 'success';
  if (kind === 'text' && positive && writes && REFUSAL.test(value?.literal ?? '')) return 'invalid';
  if (kind === 'count' && positive) return 'success';
  if (kind === 'template' && positive && writes && /(?:^|\/)(?:new|edit)$/.test(subject)) return 'invalid';
  if (kind === 'flash' && positive && subject) return FAILS.test(subject) ? (writes ? 'invalid' : 'denied') : 'success';
  return undefined;
}

/** The endings that fit everything which the test expects, as far as any does. */
function fitting(exchange: Exchange, endings: readonly Ending[]): readonly Ending[] {
  let left = endings.filter(({ formats }) => formats.length === 0 || formats.includes(exchange.format));
  const narrow = (fits: (ending: Ending) => boolean): void => {
    if (left.some(fits)) left = left.filter(fits);
  };
  const expected = exchange.outcomes.filter(({ positive }) => positive);
  for (const outcome of expected) {
    if (outcome.kind === 'flash' && outcome.value) narrow((ending) => shows(ending, outcome));
  }
  for (const outcome of expected) {
    const { kind, subject } = outcome;
    if (kind === 'redirect' && subject !== exchange.destination?.action) narrow((ending) => leadsTo(ending, subject));
    else if (kind === 'flash') narrow((ending) => shows(ending, outcome));
    else if (kind === 'status' && subject === 'redirect') narrow(({ redirect }) => redirect !== undefined);
    else if (kind === 'status' && subject === 'success' && !exchange.isFollowed) narrow(({ redirect }) => !redirect);
    const branch = branchShownBy(outcome, exchange);
    if (branch) narrow((ending) => ending.branch === branch);
  }
  return left;
}

/** Sets the exchange's branch, ending and landing, and finds the flashes among the texts that it expects. */
export function settle(exchange: Exchange, endings: readonly Ending[]): void {
  const { destination, outcomes, input } = exchange;
  if (!destination) return;
  for (const outcome of outcomes) {
    const isFlash = outcome.kind === 'text' && outcome.value && endings.some((ending) => shows(ending, outcome));
    const isInAlert = /alert|flash|notice|toast/.test(outcome.subject);
    // A word that some filter's flash also has, such as "admin", is more likely the page's own.
    const isTelling = destination.verb !== 'GET' || isInAlert || /\S\s+\S/.test(outcome.value?.literal ?? '');
    if (isFlash && isTelling) Object.assign(outcome, { kind: 'flash', subject: '', isNarrow: false });
  }
  const left = fitting(exchange, endings);
  const branches = new Set(left.map(({ branch }) => branch));
  const shown = outcomes.map((outcome) => branchShownBy(outcome, exchange)).find(Boolean);
  const isUnchanged = outcomes.some(({ kind, positive }) => kind === 'count' && !positive);
  const isRefused = destination.verb !== 'GET' && (input === 'blank' || input === 'duplicate' || isUnchanged);
  const likely: Branch = isRefused ? 'invalid' : 'success';
  const isSure = branches.size === 1 && left.length < endings.length;
  exchange.branch = isSure
    ? [...branches][0]
    : (shown ?? (branches.has(likely) || left.length === 0 ? likely : left[0]?.branch));
  const candidates = left.filter(({ branch }) => branch === exchange.branch);
  const ending = candidates.find(({ redirect }) => !redirect === (destination.verb === 'GET')) ?? candidates[0];
  exchange.ending = ending;
  const landed = outcomes.find(
    ({ kind, positive, subject }) => kind === 'redirect' && positive && subject.includes('#'),
  );
  const { redirect } = ending ?? {};
  const next = redirect === 'back' ? exchange.from : typeof redirect === 'object' ? redirect.action : undefined;
  const staysOnForm =
    !ending && /^(?:create|update)$/.test(methodOf(destination.action)) && exchange.branch === 'invalid';
  exchange.landing = landed?.subject ?? (redirect ? next : staysOnForm ? exchange.from : destination.action);
}

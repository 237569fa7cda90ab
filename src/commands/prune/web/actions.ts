/** The requests that decide a browser test. */
import { wordsOf } from '../../../model/words.js';
import { identityOf } from './story/elements.js';
import { changesState, type Endpoint, type Request, signsIn, topicOf } from './story/requests.js';
import type { Check, Exchange, Gesture, Story } from './story/story.js';

export interface Action {
  request: Request;
  /** Missing when the test waits for nothing. */
  exchange?: Exchange;
  /** It is neither awaited nor read from the client's code, and only fits the control's name. */
  guessed?: boolean;
  actor: string | undefined;
  at: number;
  fails: boolean;
  /** What the test does on the page to set it off. */
  gestures: Gesture[];
}

type Found = Omit<Action, 'fails' | 'gestures'>;

const FAILURE =
  /\b(?:error|invalid|incorrect|wrong|denied|forbidden|unauthori[sz]ed|failed|already|not found|required|must)\b/;
const WRITES =
  /\b(?:save|submit|delete|remove|confirm|publish|archive|update|send|revoke|approve|accept|(?:log|sign) ?out)\b/;
const SENDS = /\b(?:add|create|change|reset|recover|invite|post|register|ok|continue|(?:log|sign) ?(?:in|up))\b/;
export const DELETES = /\b(?:delete|remove|destroy|revoke)\b/;
const CONFIRMS = /\b(?:confirm|submit|yes|ok|delete|remove)\b/;
const READS = /\b(?:search|filters?|cancel)\b/;
/** What a form says before it sends anything. */
const INVALID = /\b(?:required|must|at least|at most|valid|match)\b/;
const WIDGET = /^(?:button|btn|input|field|form|icon|type|a|an|the|new|confirm|changes)$/;
const VERBS: [RegExp, string[]][] = [
  [/^(?:delete|remove|destroy)$/, ['DELETE']],
  [/^update$/, ['PATCH', 'PUT']],
  [/^(?:add|create|post|send)$/, ['POST']],
  [/^(?:save|submit)$/, []],
];

export function wordsAt(element: Gesture['element']): string[] {
  const locator = identityOf(element);
  return wordsOf(locator?.name ?? locator?.value ?? '').split(' ');
}

export function commits({ kind }: Gesture): boolean {
  return kind === 'click' || kind === 'enter';
}

export function isLink({ element }: Gesture): boolean {
  const locator = identityOf(element);
  return locator?.by === 'role' && /^(?:link|tab)$/.test(locator.value);
}

function isPlural(segment: string, word: string): boolean {
  return [`${word}s`, `${word}es`, word.replace(/y$/, 'ies')].includes(segment.toLowerCase());
}

function resourceOf({ path }: Endpoint): string {
  return path.findLast((segment) => segment !== '*')?.toLowerCase() ?? '';
}

function showsFailure({ aspect, positive, element, expected }: Check): boolean {
  if (aspect === 'status') return positive === /^[45]/.test(expected);
  return positive && aspect !== 'body' && FAILURE.test(`${wordsAt(element).join(' ')} ${wordsOf(expected)}`);
}

/** Whether the checks on a request, or failing those on the page after it, expect it to be refused. */
export function isRefused(story: Story, exchange: Exchange | undefined, from: number, until = Infinity): boolean {
  const statuses = story.checks.filter((check) => exchange && check.exchange === exchange && check.aspect === 'status');
  const after = story.checks.filter(({ at }) => at > from && at < until);
  return (statuses.length > 0 ? statuses : after).some(showsFailure);
}

/** A page sends many reads. One is decisive when it is checked, or when the test only reads and is about it. */
function isDecisive(exchange: Exchange, story: Story): boolean {
  if (story.checks.some((check) => check.exchange === exchange && !check.setUp)) return true;
  if (exchange.direct) return false;
  if (signsIn(exchange) && story.gestures.some(({ at }) => at > exchange.at && !exchange.early)) return false;
  if (changesState(exchange)) return !exchange.setUp;
  if (story.visits.some(({ at }) => at > exchange.at)) return false;
  const writes = story.exchanges.some((other) => !other.setUp && !other.direct && changesState(other));
  if (writes) return false;
  const resource = resourceOf(exchange);
  const last = story.gestures.findLast(({ at }) => at < exchange.at);
  const isSetOff = last?.kind === 'fill' && !last.setUp && !exchange.setUp;
  const isShown = ({ at, element, setUp }: Check): boolean =>
    !setUp &&
    at > exchange.at &&
    wordsAt(element)
      .slice(0, 1)
      .some((word) => word === resource || isPlural(resource, word));

  const isQuiet = !story.gestures.some(({ at }) => at > exchange.at);
  const isPage = story.visits.some((visit) => resourceOf(visit) === resource);
  return isSetOff || (isQuiet && (isPage || story.checks.some(isShown)));
}

/** By convention: a control that names a resource, or a verb on that resource's page, writes to it. */
function guess(story: Story, known: readonly Endpoint[]): Found | undefined {
  const last = story.gestures.findLast(({ setUp }) => !setUp);
  if (!last || !commits(last) || story.exchanges.some(({ at }) => at > last.at)) return undefined;
  if (isLink(last)) return undefined;
  const words = wordsAt(last.element).filter((word) => !WIDGET.test(word));
  const verb = VERBS.find(([pattern]) => words.some((word) => pattern.test(word)));
  const noun = words.findLast((word) => !VERBS.some(([pattern]) => pattern.test(word))) ?? '';
  const page = story.visits.findLast(({ at }) => at < last.at)?.path ?? [];
  const edits = page.includes('edit') || story.gestures.some(({ element }) => wordsAt(element).includes('edit'));
  const methods = verb?.[1].length ? verb[1] : edits ? ['PATCH', 'PUT'] : ['POST'];
  const isTyped = story.gestures.some(({ kind }) => kind === 'fill');
  const fitting = known.filter(({ method, operations }) => !operations && methods.includes(method ?? ''));
  const named = fitting.find((one) => isPlural(resourceOf(one), noun) || resourceOf(one) === words.join(''));
  const section = page.findLast((segment) => !/^(?:\*|new|edit)$/.test(segment));
  const implied = verb || isTyped ? fitting.find((one) => resourceOf(one) === section) : undefined;
  const found = named ?? implied;
  const request = found && { method: found.method, path: found.path, open: found.open };
  return request && { request, at: last.at, actor: last.actor, guessed: true };
}

/** The requests that the test waits for or that its clicks are seen to send, and the clicks whose request is not known. */
export function actionsOf(
  story: Story,
  known: () => readonly Endpoint[],
  sentBy: (steps: Gesture[]) => Endpoint | undefined,
): { actions: Action[]; submits: Gesture[] } {
  const awaited = story.exchanges.filter((exchange) => !exchange.stubbed && isDecisive(exchange, story));
  const found = awaited.map((exchange): Found => {
    const next = story.gestures.find((gesture) => gesture.at > exchange.at && commits(gesture));
    const isEarly = next && !story.checks.some(({ at }) => at > exchange.at && at < next.at) && exchange.early;
    return { request: exchange, exchange, actor: exchange.actor, at: isEarly ? next.at : exchange.at };
  });
  const isOpen = (click: Gesture): boolean =>
    !found.some(({ at }) => story.gestures.findLast((one) => one.at <= at && commits(one)) === click);
  const clicks = submitsOf(story);
  for (const click of clicks.filter(isOpen)) {
    const request = sentBy(stepsTo(click, story, clicks));
    if (request) found.push({ request, at: click.at, actor: click.actor });
  }
  const guessed = found.some(({ at }) => at >= (story.gestures.at(-1)?.at ?? 0)) ? undefined : guess(story, known());
  if (guessed && story.stubs.every((stub) => resourceOf(stub) !== resourceOf(guessed.request))) found.push(guessed);
  found.sort((a, b) => a.at - b.at);
  const submits = clicks.filter(isOpen);
  const actions = found.map((action, index) => {
    const earlier = story.exchanges.findLast(
      (other) => other !== action.exchange && other.at < action.at && changesState(other),
    );
    const from = Math.max(found[index - 1]?.at ?? -1, earlier?.at ?? -1);
    const gestures = story.gestures.filter(({ at }) => at > from && at <= action.at);
    const until = found[index + 1]?.at;
    return { ...action, gestures, fails: isRefused(story, action.exchange, action.at, until) };
  });
  return { actions, submits };
}

/** What the test does from its last submit or change of page up to this click. */
export function stepsTo(
  click: { at: number },
  { gestures, visits, checks }: Story,
  submits: readonly { at: number }[],
): Gesture[] {
  const arrivals = checks.filter(({ aspect }) => aspect === 'url');
  const from = Math.max(-1, ...[...visits, ...arrivals, ...submits].map(({ at }) => at).filter((at) => at < click.at));
  return gestures.filter(({ at, setUp }) => at > from && at <= click.at && !setUp);
}

/** The clicks that seem to write to the server, unless that is stubbed. */
function submitsOf(story: Story): Gesture[] {
  const pages = story.visits.flatMap(topicOf);
  const mayAnswer = (stub: Story['stubs'][number]): boolean =>
    (!stub.method || changesState(stub)) &&
    (!stub.setUp || topicOf(stub).length === 0 || topicOf(stub).some((word) => pages.includes(word)));
  if (story.stubs.some(mayAnswer)) return [];
  const said = ({ element }: Gesture): string => wordsAt(element).join(' ');
  return story.gestures.filter((gesture, index) => {
    if (gesture.setUp || !commits(gesture) || isLink(gesture)) return false;
    const words = said(gesture);
    const [before, next] = [story.gestures[index - 1], story.gestures[index + 1]];
    const isFilled = before?.kind === 'fill' || before?.kind === 'leave';
    if (READS.test(words) || !(WRITES.test(words) || (isFilled && next?.kind !== 'fill' && SENDS.test(words))))
      return false;
    const leaves = story.visits.find(({ at }) => at > gesture.at)?.at ?? Infinity;
    const until = next?.at ?? Infinity;
    const after = story.checks.filter(({ at }) => at > gesture.at && at < until);
    // A control that is followed by typing, or by a confirmation, only opens the form. Add before Save only adds a row to it.
    if (after.length === 0 && until < leaves) return false;
    const later = story.gestures.filter((one) => one.at > gesture.at && one.at < leaves && commits(one)).map(said);
    if (DELETES.test(words) && CONFIRMS.test(later[0] ?? '') && after.every(({ positive }) => positive)) return false;
    if (/\badd\b/.test(words) && later.some((one) => /\b(?:save|submit)\b/.test(one))) return false;
    return !after.some(({ element, expected }) => INVALID.test(`${wordsAt(element).join(' ')} ${wordsOf(expected)}`));
  });
}

/** The last value of each field, by the element's spelling. */
export function fieldsFilled(gestures: readonly Gesture[]): Map<string, string> {
  const fills = gestures.filter(({ kind }) => kind === 'fill');
  return new Map(fills.map(({ element, value }) => [wordsAt(element).join(' '), value]));
}

/** The requests that decide a browser test. */
import { wordsOf } from '../../../model/words.js';
import { identityOf } from './story/elements.js';
import { changesState, type Endpoint, type Request, signsIn, topicOf } from './story/requests.js';
import type { Check, Exchange, Gesture, Story } from './story/story.js';

export interface Action {
  request: Request;
  /** Missing when the test waits for nothing, and the request is guessed from the control. */
  exchange?: Exchange;
  at: number;
  fails: boolean;
  /** What the test does on the page to set it off. */
  gestures: Gesture[];
}

const FAILURE =
  /\b(?:error|invalid|incorrect|wrong|denied|forbidden|unauthori[sz]ed|failed|already|not found|required|must)\b/;
const WRITES =
  /\b(?:save|submit|delete|remove|confirm|publish|archive|update|send|revoke|approve|accept|(?:log|sign) ?out)\b/;
const SENDS = /\b(?:add|create|change|reset|recover|invite|post|register|ok|continue|(?:log|sign) ?(?:in|up))\b/;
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
function guess(story: Story, known: readonly Endpoint[]): Pick<Action, 'request' | 'at'> | undefined {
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
  return found && { request: { method: found.method, path: found.path, open: found.open }, at: last.at };
}

export function actionsOf(story: Story, known: () => readonly Endpoint[]): Action[] {
  const awaited = story.exchanges.filter((exchange) => !exchange.stubbed && isDecisive(exchange, story));
  const found: Omit<Action, 'fails' | 'gestures'>[] = awaited.map((exchange) => {
    const next = story.gestures.find((gesture) => gesture.at > exchange.at && commits(gesture));
    const isEarly = next && !story.checks.some(({ at }) => at > exchange.at && at < next.at) && exchange.early;
    return { request: exchange, exchange, at: isEarly ? next.at : exchange.at };
  });
  const guessed = found.some(({ at }) => at >= (story.gestures.at(-1)?.at ?? 0)) ? undefined : guess(story, known());
  if (guessed && story.stubs.every((stub) => resourceOf(stub) !== resourceOf(guessed.request))) found.push(guessed);
  return found.map((action, index) => {
    const earlier = story.exchanges.findLast(
      (other) => other !== action.exchange && other.at < action.at && changesState(other),
    );
    const from = Math.max(found[index - 1]?.at ?? -1, earlier?.at ?? -1);
    const gestures = story.gestures.filter(({ at }) => at > from && at <= action.at);
    return { ...action, gestures, fails: isRefused(story, action.exchange, action.at, found[index + 1]?.at) };
  });
}

/** The clicks that seem to write to the server, where no request is known or stubbed for them. */
export function submitsOf(story: Story, actions: readonly Action[]): Gesture[] {
  const pages = story.visits.flatMap(topicOf);
  const mayAnswer = (stub: Story['stubs'][number]): boolean =>
    (!stub.method || changesState(stub)) &&
    (!stub.setUp || topicOf(stub).length === 0 || topicOf(stub).some((word) => pages.includes(word)));
  if (story.stubs.some(mayAnswer)) return [];
  return story.gestures.filter((gesture, index) => {
    if (gesture.setUp || !commits(gesture) || isLink(gesture)) return false;
    const words = wordsAt(gesture.element).join(' ');
    const [before, next] = [story.gestures[index - 1], story.gestures[index + 1]];
    const isFilled = before?.kind === 'fill' || before?.kind === 'leave';
    if (READS.test(words) || !(WRITES.test(words) || (isFilled && next?.kind !== 'fill' && SENDS.test(words))))
      return false;
    // A control that is followed by typing, or by a confirmation, only opens the form.
    const until = next?.at ?? Infinity;
    const after = story.checks.filter(({ at }) => at > gesture.at && at < until);
    if (after.length === 0 && next && !story.visits.some(({ at }) => at > gesture.at && at < until)) return false;
    const isInvalid = after.some(({ element, expected }) =>
      INVALID.test(`${wordsAt(element).join(' ')} ${wordsOf(expected)}`),
    );
    return !isInvalid && !actions.some(({ gestures }) => gestures.includes(gesture));
  });
}

/** The last value of each field, by the element's spelling. */
export function fieldsFilled(gestures: readonly Gesture[]): Map<string, string> {
  const fills = gestures.filter(({ kind }) => kind === 'fill');
  return new Map(fills.map(({ element, value }) => [wordsAt(element).join(' '), value]));
}

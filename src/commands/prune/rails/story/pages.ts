/** The page that a request ends on. */
import type { Unread } from '../../../../model/prune.js';
import type { Application, Ending, Page } from '../application.js';
import { type Exchange, isSignIn, type Outcome, UNKNOWN } from './story.js';

const MOST_HOPS = 3;

export interface Shown {
  page: Page;
  action: string;
}

function shownBy(action: string, template: string, { views }: Application, isUpdate = false): Shown[] {
  const page = views.pageOf(template, action, isUpdate);
  return page ? [{ page, action }] : [];
}

function isHtml({ formats }: Ending): boolean {
  return formats.length === 0 || formats.includes('html');
}

/** A page may itself send the browser on, as a root that leads to a dashboard does. */
export function pageAt(action: string, application: Application, hops = 0): Shown | undefined {
  const endings = (application.controllers.endingsOf(action) ?? []).filter(
    (one) => one.branch === 'success' && isHtml(one),
  );
  const template = endings.find((one) => one.template)?.template;
  const next = template ? undefined : endings.find(({ redirect }) => typeof redirect === 'object')?.redirect;
  if (typeof next === 'object') return hops < MOST_HOPS ? pageAt(next.action, application, hops + 1) : undefined;
  return shownBy(action, template ?? action.replace('#', '/'), application)[0];
}

export function shownAfter({ destination, landing, ending }: Exchange, application: Application): Shown | undefined {
  if (!landing) return undefined;
  const template = landing === destination?.action ? ending?.template : undefined;
  return template ? shownBy(landing, template, application)[0] : pageAt(landing, application);
}

export function pageOf(exchange: Exchange, application: Application): Page | undefined {
  return shownAfter(exchange, application)?.page;
}

/** What a script or a Turbo stream puts into the page that the request came from. */
export function updatesBy({ destination }: Exchange, application: Application): Shown[] {
  return destination ? shownBy(destination.action, destination.action.replace('#', '/'), application, true) : [];
}

/** The pages of the request's other endings, such as a filter's detour to a password form. The nearest come first. */
export function* otherPagesAfter({ destination, landing }: Exchange, application: Application): Generator<Shown> {
  const actions = new Set([destination?.action, landing].filter((action) => action !== undefined));
  for (const action of actions) {
    for (const { template, redirect } of (application.controllers.endingsOf(action) ?? []).filter(isHtml)) {
      if (template) yield* shownBy(action, template, application);
      const next = typeof redirect === 'object' ? pageAt(redirect.action, application) : undefined;
      if (next) yield next;
    }
  }
}

/** Whether the templates write what is checked. Undefined where there is nothing to look for. */
function isWritten({ kind, subject, value }: Outcome, page: Page): boolean | undefined {
  if (kind === 'element') return /^[\w-]*[#.[][^ ]*$/.test(subject) ? page.elements(subject).length > 0 : undefined;
  if (!value || value.symbolic.includes(UNKNOWN)) return undefined;
  const isPlaced = (word: string): boolean =>
    !/\w/.test(word) || page.placesOf(word).some((place) => !place.scriptShown && !place.inModal);
  const words = value.symbolic.split(/‹.*?›/).map((piece) => piece.trim());
  const attributes = [...value.symbolic.matchAll(/‹(?:the (\w+) entered|.*?\.(\w+))›/g)].map(
    (match) => match[1] ?? match[2]!,
  );
  return words.every(isPlaced) && attributes.every((name) => page.prints(name));
}

function ofPage({ outcomes }: Exchange): Outcome[] {
  return outcomes.filter(({ kind }) => kind === 'text' || kind === 'element');
}

/** The checks of a page that rest on a part of it which was not read. */
export function undrawnIn(exchanges: readonly Exchange[], application: Application): Unread[] {
  const isSetUp = (exchange: Exchange): boolean => isSignIn(exchange.label) && exchange !== exchanges.at(-1);
  return exchanges.flatMap((exchange) => (isSetUp(exchange) ? [] : undrawnAfter(exchange, application)));
}

function undrawnAfter(exchange: Exchange, application: Application): Unread[] {
  const checks = ofPage(exchange).filter(({ inHook }) => !inHook);
  // Validation messages come from the model.
  if (!exchange.destination || !exchange.landing || checks.length === 0 || exchange.branch === 'invalid') return [];
  const page = pageOf(exchange, application);
  if (!page) return [{ cause: 'template', what: `no template was read for the page after ${exchange.label}` }];
  const [part] = page.isScripted ? ['the script that draws the page'] : page.unread;
  const piecesOf = ({ value }: Outcome): string[] =>
    value?.isPattern ? value.literal.split(/\\s[*+]?|\.[*+]\??/).filter(Boolean) : [value?.literal ?? ''];
  const isMissing = (one: Outcome): boolean =>
    isWritten(one, page) === false && piecesOf(one).some((piece) => page.placesOf(piece).length === 0);
  const missing = part === undefined ? undefined : checks.find(isMissing);
  return missing
    ? [
        {
          cause: 'template',
          what: `"${missing.value?.literal ?? missing.subject}" was not found in the page's templates, and ${part} was not read`,
        },
      ]
    : [];
}

/** A text that no template writes may be drawn by a script, and then a response body proves nothing about it. */
export function unconfirmedIn(exchange: Exchange, application: Application): string[] {
  const { destination, outcomes, how, label } = exchange;
  const texts = ofPage(exchange);
  const needsPage = texts.length > 0 || (outcomes.length > 0 && how === 'visit' && exchange.branch === 'success');
  if (!destination || !needsPage) return [];
  const page = pageOf(exchange, application);
  if (!page) return [`no template was read for ${label}`];
  return texts
    .filter((one) => one.kind === 'text' && exchange.branch !== 'invalid' && isWritten(one, page) === false)
    .map(({ value }) => `"${value?.literal}" was not found in the templates of ${exchange.landing ?? label}`);
}

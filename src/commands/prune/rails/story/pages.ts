/** The page that a request ends on. */
import type { Application, Page } from '../application.js';
import { type Exchange, UNKNOWN } from './story.js';

export function pageOf(
  { destination, landing, ending }: Exchange,
  { controllers, views }: Application,
): Page | undefined {
  let action = landing;
  let template = action === destination?.action ? ending?.template : undefined;
  // A page may itself send the browser on, as a root that leads to a dashboard does.
  for (let hops = 0; action && !template && hops < 3; hops += 1) {
    const endings = (controllers.endingsOf(action) ?? []).filter(({ branch }) => branch === 'success');
    template = endings.find((one) => one.template && one.formats.every((format) => format === 'html'))?.template;
    const next = template ? undefined : endings.find(({ redirect }) => typeof redirect === 'object')?.redirect;
    if (typeof next === 'object') action = next.action;
    else template ??= action.replace('#', '/');
  }
  return action && template ? views.pageOf(template, action) : undefined;
}

/** A text that no template writes may be drawn by a script, and then a response body proves nothing about it. */
export function unconfirmedIn(exchange: Exchange, application: Application): string[] {
  const { destination, outcomes, how, label } = exchange;
  const texts = outcomes.filter(({ kind }) => kind === 'text' || kind === 'element');
  const needsPage = texts.length > 0 || (outcomes.length > 0 && how === 'visit' && exchange.branch === 'success');
  if (!destination || !needsPage) return [];
  const page = pageOf(exchange, application);
  if (!page) return [`no template was read for ${label}`];
  const isWritten = (word: string): boolean =>
    !/\w/.test(word) || page.placesOf(word).some((place) => !place.scriptShown && !place.inModal);
  return texts.flatMap(({ value }) => {
    // Validation messages come from the model.
    if (!value || value.symbolic.includes(UNKNOWN) || exchange.branch === 'invalid') return [];
    const words = value.symbolic.split(/‹.*?›/).map((piece) => piece.trim());
    const attributes = [...value.symbolic.matchAll(/‹(?:the (\w+) entered|.*?\.(\w+))›/g)].map(
      (match) => match[1] ?? match[2]!,
    );
    const isFound = words.every(isWritten) && attributes.every((name) => page.prints(name));
    return isFound ? [] : [`"${value.literal}" was not found in the templates of ${exchange.landing ?? label}`];
  });
}

/** Which control a click means. */
import { callsOf, HOLE, optionsOf, textOf } from '../../ruby/values.js';
import type { Control, Locator, Page, Routes, Views } from '../application.js';
import type { Target } from '../specs/events.js';
import { type Cast, recordUnder } from './cast.js';

interface Scene {
  views: Views;
  routes: Routes;
  cast: Cast;
  /** Whether the likeliest page was read. */
  hasPage(): boolean;
  find(look: (page: Page) => Control[]): Control[];
  /** Whether the page could not be told. */
  isUnsure(): boolean;
  /** The action of the form that is being filled in, and how its latest field was found. */
  sent: string | undefined;
  filled: Locator | undefined;
  isModalOpen: boolean;
}

/** The label as a record's data, where it is that: `book.title`, or the title that a factory was given. */
function asData({ locator, label }: Target, cast: Cast): Locator | undefined {
  if (locator.by !== 'label') return undefined;
  const record = recordUnder(label) ?? cast.recordWith(locator.text);
  const given = record && [...optionsOf(record)].find(([, value]) => textOf(value) === locator.text)?.[0];
  const read = callsOf(label).findLast(({ name, receiver }) => receiver && name !== 'to_s')?.name;
  const attribute = locator.text === HOLE ? read : given;
  return attribute ? { ...locator, attribute, model: textOf(record?.args[0]) } : undefined;
}

/** The page is not known, as after a computed redirect, so the label is sought in every template. */
function inAnyTemplate(text: string, { views, filled, hasPage }: Scene): Control[] {
  const field = filled?.by === 'label' ? { ...filled, isExact: true } : filled;
  const doubt = `"${text}" was found in a template, but not on a known page`;
  // Where the likeliest page lacks it, it is as likely in a part of that page that was not understood.
  const isGuess = hasPage();
  // Only where it leads is taken from there, and no sign of a script.
  return views
    .pagesWith(text)
    .filter((page) => !field || page.fields(field, []).length > 0)
    .flatMap((page) => page.controls({ by: 'label', text, isExact: true }, []))
    .flatMap(({ does, destination }) =>
      destination
        ? [{ does, destination: { doubt, isGuess, ...destination }, inModal: false, scriptShown: false, remote: false }]
        : [],
    );
}

function submits({ does, destination }: Control, { sent }: Scene): boolean {
  return does === 'submit' && sent !== undefined && destination?.action === sent;
}

function candidatesFor(target: Target, scene: Scene): Control[] {
  const { locator, within } = target;
  const by = (one: Locator): Control[] => scene.find((page) => page.controls(one, within));
  const isUnknown = locator.by === 'label' && locator.text === HOLE;
  for (const one of [isUnknown ? undefined : locator, asData(target, scene.cast)]) {
    const found = one ? by(one) : [];
    if (found.length > 0) return found;
  }
  if (locator.by !== 'label') return [];
  const own = (scene.sent ? by({ by: 'label', text: HOLE }) : []).filter((one) => submits(one, scene));
  return own.length > 0 || isUnknown || !scene.isUnsure() ? own : inAnyTemplate(locator.text, scene);
}

/** Those that fit best. */
export function controlsFor(click: Target & { isButton: boolean }, scene: Scene): Control[] {
  const named = click.href && scene.routes.resolve('GET', click.href);
  const preferences: ((control: Control) => boolean)[] = [
    ({ destination }) => named !== undefined && destination?.path === named.path,
    (control) => submits(control, scene),
    ({ inModal }) => inModal === scene.isModalOpen,
    ({ does }) => !click.isButton || does === 'submit',
  ];
  const candidates = candidatesFor(click, scene);
  const best = preferences.reduce((left, fits) => (left.some(fits) ? left.filter(fits) : left), candidates);
  if (!named || best[0]?.destination?.path === named.path) return best;
  const destination = { ...named, doubt: 'the link is known only by the URL that the test gives' };
  return [{ does: 'link', destination, inModal: false, scriptShown: false, remote: false }];
}

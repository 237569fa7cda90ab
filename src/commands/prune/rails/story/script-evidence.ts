/** What one check of a page shows about the work of scripts. */
import type { BrowserSignal } from '../../reading.js';
import type { Page, Placement, Views } from '../application.js';
import { signalOfSelector } from '../specs/signals.js';
import type { Screen } from './screen.js';
import { IN_MODAL, NO_REQUEST } from './script-watch.js';
import type { Outcome } from './story.js';

/** A component test can check these. */
const CLIENT_CHECK =
  /required|invalid|must |can't be|cannot be|^(?:\S+ )*(?:select|field|checked_field|unchecked_field) "|option/i;
/** A check of whether something is open. */
const OPENNESS = /visible|displayed|\b(?:show|active|open|expanded|hidden|collapsed?)\b/;

/** What was done to the page since the latest request. */
export interface Changes {
  /** The script that the latest field ran, or `''` where none is known; undefined when no field was changed. */
  fieldScript?: string;
  /** A stock tab or menu was opened. */
  isToggled?: boolean;
  /** A script may have held back the request, to ask first. */
  isHeldBack?: boolean;
  /** What was checked before a click that leads to no known place. */
  checkedBefore?: readonly Outcome[];
}

interface Scene extends Changes {
  views: Views;
  screen: Screen;
  page(): Page | undefined;
}

interface Evidence {
  signals: BrowserSignal[];
  /** Who answers a changed field: a script of the page, a component, or it could not be told. */
  afterField?: 'script' | 'client' | 'unknown';
}

/** Whether the page has it in plain sight as it is served, so that no script was needed to show it. */
export function isServed({ kind, positive, subject, value }: Outcome, page: Page | undefined): boolean {
  const text = kind === 'text' ? value?.literal : /\b(?:link|button) "([^",]+)"$/.exec(subject)?.[1];
  const places = positive && text ? (page?.placesOf(text) ?? []) : [];
  return places.length > 0 && places.every(({ inModal, scriptShown }) => !inModal && !scriptShown);
}

/** Whether a template with a modal has the text, and no page that may be shown has it outside one. */
function isOnlyInModal(text: string, { views, screen }: Scene): boolean {
  const outside = (page: Page): unknown[] => page.placesOf(text).filter(({ inModal }) => !inModal);
  return views.mayBeInModal(text) && screen.find(outside).found.length === 0;
}

/** A phrase that the project's scripts have, on a page that was read and that the server draws without it. */
function isOnlyInScripts(text: string, { inHook }: Outcome, scene: Scene): boolean {
  if (inHook || !/\p{L}\s+\p{L}/u.test(text) || CLIENT_CHECK.test(text) || !scene.views.isInScripts(text)) return false;
  const page = scene.page();
  return (
    page !== undefined &&
    !page.isScripted &&
    page.placesOf(text).length === 0 &&
    scene.views.pagesWith(text).length === 0
  );
}

function signalsIn(outcome: Outcome, text: string | undefined, places: Placement[], scene: Scene): BrowserSignal[] {
  const { kind, positive, subject } = outcome;
  const signals: BrowserSignal[] = [];
  const isInModal = places.length > 0 && places.every(({ inModal }) => inModal);
  if (positive && signalOfSelector(subject)?.what === IN_MODAL) signals.push({ what: IN_MODAL, movable: false });
  else if (isInModal || (scene.isHeldBack && text && isOnlyInModal(text, scene)))
    signals.push({ what: 'checks what a modal shows', movable: true });
  if (text && isOnlyInScripts(text, outcome, scene))
    signals.push({ what: 'checks a text that only a script writes', movable: true });
  if (kind !== 'element') return signals;
  if (/:focus\b/.test(subject)) signals.push({ what: 'depends on focus', movable: false });
  if (positive && /(?:^| )canvas\b(?!-)/.test(subject)) signals.push({ what: 'checks a canvas', movable: true });
  if (scene.isToggled && OPENNESS.test(subject)) signals.push({ what: NO_REQUEST, movable: false });
  const isFlipped = scene.checkedBefore?.some((one) => one.subject === subject && one.positive !== positive);
  if (isFlipped && /[#.[]/.test(subject)) signals.push({ what: 'checks what a click toggles', movable: true });
  return signals;
}

export function scriptWorkIn(outcome: Outcome, scene: Scene): Evidence {
  const { kind, positive, subject, value } = outcome;
  const { views, fieldScript } = scene;
  const text = kind === 'text' && positive && !value?.literal.includes('‹') ? value?.literal : undefined;
  const selector = kind === 'element' && positive && /^[#.][\w-]+$/.test(subject) ? subject : undefined;
  const sought = text ?? selector?.slice(1);
  const page = sought && (fieldScript !== undefined || views.mayBeInModal(sought)) ? scene.page() : undefined;
  const places = (text ? page?.placesOf(text) : selector && page?.elements(selector)) || [];
  const signals = signalsIn(outcome, text, places, scene);
  if (fieldScript === undefined || places.some(({ scriptShown }) => !scriptShown)) return { signals };
  if (CLIENT_CHECK.test(`${subject}${value?.literal ?? ''}`)) return { signals, afterField: 'client' };
  // That no template has it proves nothing, since it may be data or in a part that was not read.
  const names = positive ? [text ?? [], subject.match(/(?<=[#.])[a-z][\w-]{5,}/g) ?? []].flat() : [];
  if (fieldScript || places.length > 0 || names.some((name) => views.isInScripts(name)))
    return { signals: [...signals, { what: NO_REQUEST, movable: fieldScript === '' }], afterField: 'script' };
  return { signals, afterField: scene.page()?.isScripted ? 'client' : 'unknown' };
}

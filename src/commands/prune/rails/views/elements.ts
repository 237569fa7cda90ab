/** What can be told from an element and its ancestors alone. */
import { type AnyNode, type Element, isTag, isText } from 'domhandler';
import type { Placement } from '../application.js';
import { outline } from './markup.js';

const UNSEEN = new Set(['script', 'style', 'head', 'title']);
const INLINE = /^(?:a|b|i|u|em|strong|small|span|abbr|code|sup|sub|mark)$/;
const HIDING_CLASSES = new Set(['hidden', 'hide', 'd-none', 'is-hidden', 'invisible']);
const WIDGETS =
  /trix|select2|selectize|tom-?select|slim-?select|chosen|tinymce|ckeditor|quill|summernote|wysiwyg|flatpickr|litepicker|date-?(?:range|time)?-?picker|typeahead|autocomplete/i;

/** The element itself, then outwards. */
export function ancestry(element: Element): Element[] {
  const found = [element];
  for (let node = element.parent; node; node = node.parent) if (isTag(node)) found.push(node);
  return found;
}

function classesOf(element: Element): string[] {
  return outline(element.attribs['class'] ?? '').split(/[\s\uFFFC]+/);
}

export function isModal(element: Element): boolean {
  const { role = '', 'aria-modal': modal } = element.attribs;
  return (
    element.name === 'dialog' || role.endsWith('dialog') || modal === 'true' || classesOf(element).includes('modal')
  );
}

function isHidden(element: Element): boolean {
  const { hidden, style = '' } = element.attribs;
  if (element.name === 'template' || hidden === '' || hidden === 'hidden' || hidden === 'true') return true;
  if (/display:\s*none/.test(style)) return true;
  const classes = classesOf(element);
  // `d-none d-md-block` shows on a wide screen.
  if (classes.some((name) => /^(?:d-)?(?:sm|md|lg|xl)[-:](?:block|flex|inline|table|grid)/.test(name))) return false;
  const isFolded = classes.includes('collapse') && !classes.some((name) => /^(?:show|in|navbar-collapse)$/.test(name));
  return isFolded || classes.some((name) => HIDING_CLASSES.has(name));
}

export function placementOf(element: Element): Placement {
  const around = ancestry(element);
  return { inModal: around.some(isModal), scriptShown: around.some(isHidden) };
}

export function squeezed(text: string): string {
  return outline(text).replaceAll(/\s+/g, ' ').trim();
}

/** With its holes and its white space as they are. */
export function visibleText(node: AnyNode): string {
  if (isText(node)) return node.data;
  if (!('children' in node) || (isTag(node) && UNSEEN.has(node.name))) return '';
  const text = node.children.map(visibleText).join('');
  return isTag(node) && INLINE.test(node.name) ? text : ` ${text} `;
}

/** A Stimulus action or an inline handler for one of these events. An action that names no event has the element's usual one. */
export function scriptOf({ attribs }: Element, events: readonly string[]): string | undefined {
  const actions = outline(attribs['data-action'] ?? '').split(/\s+/);
  const isRun = (action: string): boolean =>
    action.includes('->') ? events.some((event) => action.split('->')[0]?.includes(event)) : /#|\uFFFC/.test(action);
  const handlers = events.flatMap((event) => [`on${event}`, `@${event}`, `x-on:${event}`]);
  const inline = handlers.map((name) => attribs[name]).find(Boolean);
  return actions.find(isRun) ?? (inline && squeezed(inline));
}

export function widgetOf(element: Element): string | undefined {
  const { class: classes, type, 'data-controller': controller } = element.attribs;
  const data = Object.keys(element.attribs).filter((name) => name.startsWith('data-'));
  const wrappers = ancestry(element).slice(1, 3);
  const inherited = wrappers.filter(({ name }) => name !== 'form').map(({ attribs }) => attribs['data-controller']);
  const signs = [element.name, classes, type?.replaceAll('_', '-'), controller, ...data, ...inherited];
  return WIDGETS.exec(signs.join(' '))?.[0].toLowerCase();
}

/** What only a browser does. Client-side validation and routing are not among it: a component test does those. */
import type { BrowserSignal } from '../../reading.js';
import { stepsOf, textOf, type Trail } from '../run/values.js';
import type { Assertion } from './checks.js';
import type { Element } from './elements.js';

type Sign = [pattern: RegExp, what: string, movable?: true];

/** Matched against a call's name, with the event's name after a colon for those that fire or await one. */
const CALLS: Sign[] = [
  [
    /^(?:drag\w*|realSwipe|mouse\.\w+)$|:(?:drag\w*|drop|(?:mouse|pointer|touch)(?:down|move|start))$/,
    'drags or moves the pointer',
  ],
  [/^(?:hover|realHover)$|:mouse(?:over|enter)$/, 'hovers'],
  [/^(?:tab|realPress)$|:key(?:down|up|press)$/, 'presses keys'],

  [/^scrollTo$|:(?:scroll|wheel)$/, 'scrolls'],
  [/^(?:viewport|setViewportSize)$|:resize$/, 'resizes the window'],
  [/^(?:newPage|bringToFront|origin)$|:(?:popup|page)$/, 'works in another window or origin'],
  [/^(?:frameLocator|contentFrame|frame|iframe|contentDocument)$/, 'works inside a frame'],
  [/:download$/, 'downloads a file'],
  [
    /^(?:get(?:All)?Cookies?|cookies|getAll(?:Local|Session)Storage|getItem)$/,
    'checks what the browser keeps in cookies or storage',
  ],
  [/^(?:boundingBox|getBoundingClientRect)$/, 'measures the layout'],
  [
    /^(?:newCDPSession|grantPermissions|setOffline|setGeolocation|emulateMedia)$|^clipboard\./,
    "uses the browser's own features",
  ],
  [/^reload$/, 'checks what outlasts a reload', true],
  [/^(?:go|goBack|goForward)$/, "moves through the browser's history", true],
  [/^(?:selectFile|attachFile|setInputFiles)$|:filechooser$/, 'picks a file to upload', true],
];

const MATCHERS: Sign[] = [
  [/^focus(?:ed)?$/, 'checks where the focus is'],
  [/^in viewport$/, 'checks what is scrolled into view'],
  [/screenshot|image snapshot/, 'compares a screenshot'],
  [/^css$/, 'checks computed styles', true],
];

const ELEMENTS: Sign[] = [
  [/contenteditable|ProseMirror|ql-editor|tox-|ck-editor|CodeMirror|monaco/i, 'works in a rich-text editor'],
  [/typeahead|autocomplete|autosuggest/i, 'uses a typeahead'],
  [/dialog|modal/i, 'works inside a modal', true],
];

function signalOf(signs: Sign[], text: string): BrowserSignal | undefined {
  const [, what, movable = false] = signs.find(([pattern]) => pattern.test(text)) ?? [];
  return what ? { what, movable } : undefined;
}

export function signalOfCall(trail: Trail): BrowserSignal | undefined {
  const { name, from, args = [] } = trail;
  if (stepsOf(trail)[0]?.origin === 'production') return undefined;
  const keys = name === 'press' ? textOf(args.findLast(({ kind }) => kind === 'constant')) : textOf(args[0]);
  const isKey =
    name === 'press' ? keys !== 'Enter' : name === 'type' && /\{(?:esc|\w+arrow|ctrl|meta|cmd|alt|page\w+)/i.test(keys);
  if (isKey) return { what: 'presses keys', movable: false };
  if (/^(?:trigger|dispatchEvent|waitForEvent)$/.test(name)) return signalOf(CALLS, `${name}:${keys}`);
  return signalOf(CALLS, from?.name === 'mouse' || from?.name === 'clipboard' ? `${from.name}.${name}` : name);
}

export function signalOfAssertion({ matcher, subject }: Assertion): BrowserSignal | undefined {
  const isFocus = subject.kind === 'trail' && /^(?:focused|activeElement)$/.test(subject.name);
  return signalOf(MATCHERS, isFocus ? 'focus' : matcher);
}

/** For an element that the test types into. */
export function signalOfField(element: Element): BrowserSignal | undefined {
  const structural = element.filter(({ by }) => by !== 'text' && by !== 'label');
  return signalOf(ELEMENTS, structural.map(({ value }) => value).join(' '));
}

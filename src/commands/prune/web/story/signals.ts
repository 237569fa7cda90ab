/** What only a browser does. Client-side validation and routing are not among it: a component test does those. */
import { wordsOf } from '../../../../model/words.js';
import type { BrowserSignal } from '../../reading.js';
import { type Call, fieldOf, stepsOf, textOf, type Trail, trailsIn } from '../run/values.js';
import type { Assertion } from './checks.js';
import type { Element } from './elements.js';

type Sign = [pattern: RegExp, what: string, movable?: true];

/** Matched against a call's name, with the event's name after a colon for those that fire or await one. */
const CALLS: Sign[] = [
  [/^(?:drag\w*|realSwipe|mouse\.\w+)$|:(?:drag\w*|drop|(?:mouse|pointer|touch)move)$/, 'drags or moves the pointer'],
  [/^(?:hover|realHover)$|:mouse(?:over|enter)$/, 'hovers'],
  [/^(?:tab|realPress)$|:key(?:down|up|press)$/, 'presses keys'],
  [/:(?:paste|copy|cut)$/, 'uses the clipboard', true],
  [/^scrollTo$|:(?:scroll|wheel)$/, 'scrolls'],
  [/^(?:bringToFront|origin)$|:(?:popup|page)$/, 'works in another window or origin'],
  [/^(?:frameLocator|contentFrame|frame|iframe|contentDocument)$/, 'works inside a frame'],
  [/^storageState$/, 'saves the session that other browser tests start from', true],
  [/:download$/, 'downloads a file'],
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
  [/^css$/, 'checks computed styles', true],
];

/** Not `multimodal`. */
export const OVERLAY = /(?<![a-z])(?:dialog|modal)|alertdialog|Dialog|Modal|DIALOG|MODAL/;

const ELEMENTS: Sign[] = [
  [
    /contenteditable|ProseMirror|ql-editor|tox-|ck-editor|CodeMirror|\bcm-(?:content|editor)|tiptap|monaco/i,
    'works in a rich-text editor',
  ],
  [/typeahead|autocomplete(?![=\]])|autosuggest/i, 'uses a typeahead'],
  [OVERLAY, 'works inside a modal', true],
];

function signalOf(signs: Sign[], text: string): BrowserSignal | undefined {
  const [, what, movable = false] = signs.find(([pattern]) => pattern.test(text)) ?? [];
  return what ? { what, movable } : undefined;
}

export const SNAPSHOT: BrowserSignal = { what: 'compares a visual snapshot', movable: false };
const MEASURE = /^(?:offset|client|scroll|outer|inner)(?:Width|Height|Top|Left)$/;
const STORED = /^(?:get(?:All)?Cookies?|cookies|getAll(?:Local|Session)Storage|getItem)$/;
/** These only edit or submit a field. */
const EDITING_KEY = /^(?:Enter|Backspace|Delete|End|Home|(?:Control|Meta|ControlOrMeta)\+(?:Key)?A)$/i;

export function isSnapshot({ name }: Trail): boolean {
  return /(?:^|\.)(?:percy|argos|happo|eyesCheck)\w*$|^@(?:percy|argos-ci)\/|^toHaveScreenshot$|(?:Image|^compare|^take)Snapshot$/.test(
    name,
  );
}

export function readsMail({ name, args }: Trail): boolean {
  const words = wordsOf(name === 'task' ? textOf(args?.[0]) : name);
  return !!args && /\b(?:read|open|wait for|last|latest) (?:e?mail|inbox)\b|^mailosaur get/.test(words);
}

export function watchesErrors({ name, args = [] }: Trail): boolean {
  if (/^(?:spy|stub)$/.test(name)) return args[0]?.kind === 'trail' && args[0].name === 'console';
  return name === 'on' && /^(?:pageerror|console)$/.test(textOf(args[0]));
}

function setsSize({ name, args = [] }: Trail): boolean {
  if (name !== '@options' && name !== 'newContext') return /^(?:viewport|setViewportSize)$/.test(name);
  return ['viewport', 'viewportWidth', 'viewportHeight', 'isMobile'].some((key) => fieldOf(args[0], key));
}

function signalOfStep(trail: Trail): BrowserSignal | undefined {
  const { name, from, args = [] } = trail;
  const keys = name === 'press' ? textOf(args.findLast(({ kind }) => kind === 'constant')) : textOf(args[0]);
  const isKey =
    name === 'press'
      ? !EDITING_KEY.test(keys)
      : name === 'type' && /\{(?:esc|\w+arrow|[^}]*\+|ctrl|meta|cmd|alt|page\w+)/i.test(keys);
  // Tab, Escape, or a key among typed text, is mostly a way to leave the field.
  if (isKey)
    return {
      what: 'presses keys',
      movable: name === 'type' || /^(?:Tab|Escape)$/.test(keys) || !/^[A-Z]\w/.test(keys),
    };
  if (name === 'evaluate' && keys.includes('navigator.clipboard')) return signalOf(CALLS, 'clipboard.');
  if (name === 'its' && /\bcontent(?:Document|Window)\b/.test(keys)) return signalOf(CALLS, 'frame');
  if (/^(?:trigger|dispatchEvent|waitForEvent)$/.test(name)) return signalOf(CALLS, `${name}:${keys}`);
  return signalOf(CALLS, from?.name === 'mouse' || from?.name === 'clipboard' ? `${from.name}.${name}` : name);
}

export function signalOfCall({ trail, setUp, via }: Call): BrowserSignal | undefined {
  if (stepsOf(trail)[0]?.origin === 'production') return undefined;
  if (setsSize(trail)) return { what: 'sets the size of the window', movable: setUp || via.length > 0 };
  if (setUp) return undefined;
  const signal = signalOfStep(trail);
  // What a helper does may be only its way to get somewhere.
  return signal && { ...signal, movable: signal.movable || via.length > 0 };
}

export function signalOfAssertion({ matcher, subject }: Assertion): BrowserSignal | undefined {
  const names = trailsIn([subject]).map(({ name }) => name);
  const isSent = names.some((name) => /^(?:request|fetch)$/.test(name));
  if (!isSent && names.some((name) => STORED.test(name)))
    // The server may have set a cookie.
    return {
      what: 'checks what the browser keeps in cookies or storage',
      movable: names.some((name) => /cookie/i.test(name)),
    };
  const invoked = trailsIn([subject]).flatMap(({ name, args }) => (name === 'invoke' ? textOf(args?.[0]) : []));
  if (
    [...names, ...invoked].some((name) => MEASURE.test(name)) ||
    invoked.some((name) => /^(?:width|height)$/.test(name))
  )
    return { what: 'measures the layout', movable: false };
  if (names.includes('contentDocument')) return signalOf(CALLS, 'frame');
  if (names.includes('screenshot')) return SNAPSHOT;
  const isFocus = subject.kind === 'trail' && /^(?:focused|activeElement)$/.test(subject.name);
  return signalOf(MATCHERS, isFocus ? 'focus' : matcher);
}

/** For an element that the test types into. */
export function signalOfField(element: Element, inHelper: boolean): BrowserSignal | undefined {
  const structural = element.filter(({ by }) => by !== 'text' && by !== 'label');
  const signal = signalOf(ELEMENTS, structural.map(({ value }) => value).join(' '));
  return signal && { ...signal, movable: signal.movable || inHelper };
}

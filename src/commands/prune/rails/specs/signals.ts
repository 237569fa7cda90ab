/** Calls of Capybara, Selenium and their usual helpers that only a browser can carry out. */
import type { BrowserSignal } from '../../reading.js';
import { type Invocation, optionsOf, textOf } from '../../ruby/values.js';

const RESIZES = 'resizes the window';
export const HOVERS = 'hovers';
const CUSTOM = 'runs in a browser that is set up for it';
const SETS_SIZE = 'sets the size of the window';
export const SMALL_SCREEN = /mobile|phone|tablet|ipad|android|small|narrow|responsive/i;

const SIGNALS: [names: RegExp, what: string, movable?: boolean][] = [
  [/^(?:js_)?drag(?:_\w+)?$|^click_and_hold$|^drop$/, 'drags and drops'],
  [/^hover(?:_\w+)?$|^move_to(?:_click(?:_element)?)?$|^move_by$|^mouse_?over$/, HOVERS],
  [/^key_(?:down|up)$|^press_keys?$/, 'presses keys'],
  [/^(?:double|right|context)_click$/, 'uses a double or right click'],
  [/^active_element$|^check_element_has_focus$|^(?:be|have)_focus(?:ed)?$|^focus$|^blur$/, 'depends on focus'],
  [/^scroll(?:_\w+)?$/, 'scrolls'],
  [/^(?:resize_\w*(?:normal|default|standard)\w*|maximize|fullscreen|make_full_screen)$/, RESIZES],
  [/^resize(?:_\w+)?$|^set_viewport(?:_size)?$|^(?:window_)?size=$/, SETS_SIZE],
  [/^percy_snapshot$|^(?:match|assert_matches)_(?:reference_)?screenshot$/, 'takes a visual snapshot'],
  [/^(?:with_playwright_page|execute_cdp|devtools|add_virtual_authenticator)$/, CUSTOM, true],
  [/^be_axe_clean$|^(?:be|assert)_accessible$|^assert_no_accessibility_\w+$/, 'audits accessibility'],
  [/^using_session$/, 'uses several browser sessions', true],
  [
    /^(?:within_window|window_opened_by|switch_to_window|open_new_window|windows|window_handles|new_window)$/,
    'uses several windows',
  ],
  [/^(?:within_frame|in_frame|switch_to_frame|frame)$/, 'works inside a frame'],
  [/^(?:wait_for_downloads?|download_content|downloaded_\w+|downloads?)$/, 'downloads a file'],
  [/^(?:\w+_)?(?:tiny|tinymce|rce|trix|ckeditor|rich_text_area|rich_textarea)(?:_\w+)?$/, 'uses a rich-text editor'],
  [
    /^(?:\w+_)?(?:select2|typeahead|autocomplete|tom_select|selectize)(?:_\w+)?$|^click_INSTUI_Select_option$/,
    'uses a typeahead widget',
  ],
  [/^masquerade(?:_\w+)?$|^become_user$|^stop_masquerading$/, 'masquerades'],
  [
    /^(?:match_style|have_style|assert_matches_style|matches_style\?|has_style\?|css_value|style|obscured\?|be_obscured)$/,
    'checks computed style',
  ],
  [/^evaluate_(?:async_)?script$/, 'reads the state of a script', true],
  [/^go_(?:back|forward)$|^back$|^forward$/, 'uses the browser history', true],
];

/** A helper that only cleans up or waits for the widget is routine. */
const ROUTINE = /^(?:clear|stub|enable|disable|wait_for(?!_download))_/;

export function signalOf(name: string): BrowserSignal | undefined {
  const found = ROUTINE.test(name) ? undefined : SIGNALS.find(([names]) => names.test(name));
  return found && { what: found[1], movable: found[2] ?? false };
}

/** A means of filling in a form, which may be only the way to what is checked. */
export function isWidget({ what }: BrowserSignal): boolean {
  return /typeahead|rich-text/.test(what);
}

/** It shows a need for a browser only through what the test checks next. */
export function isGesture({ what }: BrowserSignal): boolean {
  return /^(?:hovers|scrolls|presses keys)$/.test(what);
}

/** It holds for all the pages that follow, so a hook that gives it is more than set-up. */
export function isLasting({ what }: BrowserSignal): boolean {
  return what === SETS_SIZE || what === CUSTOM;
}

const STOCK_DRIVER =
  /^(?:rack_?test|selenium|cuprite|playwright|poltergeist|webkit|apparition|headless|chrom|firefox|(?:javascript|default)_driver)/;

/** What it means to pick a driver, by `driven_by` or by its name alone. */
export function signalOfDriver(call: Invocation): BrowserSignal | undefined {
  const {
    args: [driver],
    block,
  } = call;
  const options = optionsOf(call);
  const name = textOf(driver) ?? (driver?.kind === 'term' ? driver.name : '');
  const inner = options.get('options');
  const details = [
    ...(inner?.kind === 'hash' ? inner.entries.keys() : []),
    block?.frame.file.text.slice(block.routine.start, block.routine.end),
  ].join(' ');
  if (
    options.has('screen_size') ||
    SMALL_SCREEN.test(`${name} ${details}`) ||
    /window.size|viewport|emulat/i.test(details)
  )
    return { what: SETS_SIZE, movable: false };
  return STOCK_DRIVER.test(name) ? undefined : { what: CUSTOM, movable: true };
}

const SCRIPTS: [code: RegExp, like: string][] = [
  [/\bscroll(?:To|By|Top|Left)\b/, 'scroll'],
  [/\.(?:focus|blur)\(|getSelection\(|setSelectionRange\(/, 'focus'],
  [/KeyboardEvent|\bkey(?:down|up|press)\b/, 'press_key'],
  [/\bmouse(?:enter|over)\b/, 'hover'],
  [/DragEvent|\bdrag(?:start|end)\b/, 'drag'],
  [/tiny_?mce|ckeditor|\btrix\b/i, 'trix'],
];

/** A script that does what one of the calls above does. */
export function signalOfScript(code: string): BrowserSignal | undefined {
  return signalOf(SCRIPTS.find(([pattern]) => pattern.test(code))?.[1] ?? '');
}

const WIDGETS: [selectors: RegExp, what: string][] = [
  [/select2|typeahead|autocomplete|ts-control|choices__|role=.?(?:option|combobox)/i, 'uses a typeahead widget'],
  [/\btox-|\bmce-|trix-editor|ql-editor|ck-editor|ProseMirror|contenteditable/, 'uses a rich-text editor'],
  [/sortable|tablesort|\bsorting\b|drag-?handle/i, 'sorts by script'],
  [/modal|dialog|\btray\b/i, 'works inside a modal'],
];

/** What working on an element with this selector means. */
export function signalOfSelector(selector: string): BrowserSignal | undefined {
  // The button that opens a modal is not inside it, and `:contains` holds text, not structure.
  const structure = selector.replaceAll(/:contains\([^)]*\)/g, '');
  const found = WIDGETS.find(([selectors]) => selectors.test(structure));
  return found && { what: found[1], movable: false };
}

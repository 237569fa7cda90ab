/** Calls of Capybara, Selenium and their usual helpers that only a browser can carry out. */
import type { BrowserSignal } from '../../reading.js';

const SIGNALS: [names: RegExp, what: string, movable?: boolean][] = [
  [/^(?:js_)?drag(?:_\w+)?$|^click_and_hold$|^drop$/, 'drags and drops'],
  [/^hover(?:_\w+)?$|^move_to(?:_click(?:_element)?)?$|^move_by$|^mouse_?over$/, 'hovers'],
  [/^key_(?:down|up)$|^press_keys?$/, 'presses keys'],
  [/^(?:double|right|context)_click$/, 'uses a double or right click'],
  [/^active_element$|^check_element_has_focus$|^(?:be|have)_focus(?:ed)?$|^focus$|^blur$/, 'depends on focus'],
  [/^scroll(?:_\w+)?$/, 'scrolls'],
  [/^resize(?:_\w+)?$|^maximize$/, 'resizes the window'],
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
  [/^(?:match_style|have_style|assert_matches_style|css_value|style|obscured\?|be_obscured)$/, 'checks computed style'],
  [/^evaluate_(?:async_)?script$/, 'reads the state of a script'],
  [/^go_(?:back|forward)$|^back$|^forward$/, 'uses the browser history', true],
];

/** A helper that only cleans up or waits for the widget is routine. */
const ROUTINE = /^(?:clear|stub|enable|disable|wait_for(?!_download))_/;

export function signalOf(name: string): BrowserSignal | undefined {
  const found = ROUTINE.test(name) ? undefined : SIGNALS.find(([names]) => names.test(name));
  return found && { what: found[1], movable: found[2] ?? false };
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

/** Capybara. Its finders and actions raise when nothing matches; `visit`, `all` and the `has_…?` questions do not. */
import { textHas } from '../contract/file-text.js';
import type { Call } from '../contract/names.js';
import type { Term } from '../contract/vocabulary.js';
import { own, sent } from './paths.js';

/** Names that nothing but a browser has. */
const DISTINCT =
  'click_(?:on|link|button|link_or_button)|fill_in(?:_rich_text_?area)?|attach_file|find_(?:field|link|button)|within_(?:fieldset|table|frame|window)|(?:accept|dismiss)_(?:alert|confirm|prompt)|window_opened_by|switch_to_(?:window|frame)|find_element';
const COMMON = 'find|find_by_id|first|within|choose|check|uncheck|select|unselect|ancestor|sibling';
const ASSERTS = String.raw`(?:assert|refute)_(?:no_|not_|all_of_|none_of_|any_of_)?(?:selectors?|text|title|current_path|matches_\w+|ancestor|sibling|style)`;
const COUNTS = /^(?:count|minimum|maximum|between)$/;

const speaksOfPages = textHas(/\b(?:visit|Capybara|page|click_\w+|fill_in|have_(?:css|selector|content|text))\b/);

function drivesABrowser({ scope: { file } }: Call): boolean {
  return speaksOfPages(file);
}

/** On a receiver of unknown type, a look-up by selector tells a node from a list or a model. */
function takesASelector(call: Call): boolean {
  const selector = call.chain.links.find(({ name }) => name === 'find')?.args?.[0];
  const isText =
    selector?.kind === 'literal'
      ? typeof selector.value === 'string'
      : selector?.kind === 'operation' && selector.operator === 'template';
  return isText && !/^~?[A-Z]/.test(call.path) && drivesABrowser(call);
}

/** Enumerable's methods of these names take only a block. */
function takesALocator({ chain }: Call): boolean {
  return chain.links.some(({ args }) => args?.some(({ kind }) => kind !== 'routine'));
}

function setsACount({ chain }: Call): boolean {
  return chain.links.some(({ args }) => args?.some((given) => given.kind === 'labelled' && COUNTS.test(given.label)));
}

const ON_PAGE = String.raw`^(?:~?(?:this\.@)?(?:page|session)(?:\(\))?|Capybara\b.*)\.`;
// A look-up that is rescued asks whether something is there.
const query = { is: 'check', style: 'query', caughtBy: null } as const;

export const browserTerms: Term[] = [
  { is: 'check', style: 'assertion', match: sent(ASSERTS) },
  { ...query, match: own(DISTINCT) },
  { ...query, match: new RegExp(String.raw`^.*\.(?:${DISTINCT})\(\)`) },
  { ...query, match: own(COMMON), when: takesALocator },
  { ...query, match: new RegExp(String.raw`${ON_PAGE}(?:${COMMON})\(\)`) },
  { ...query, match: /^.*\.find\(\)/, when: takesASelector },
  { ...query, match: new RegExp(String.raw`(?:^|${ON_PAGE})(?:all|find_all)\(\)`), when: setsACount },
  { is: 'check', style: 'assertion', match: /(?:^|[.~])percy_snapshot\(\)$|^Percy\b.*\.snapshot\(\)$/ },
  { is: 'breakpoint', match: own('save_and_open_(?:page|screenshot)') },
  { is: 'breakpoint', match: /^page\(\)\.(?:save_and_open_(?:page|screenshot)|driver\(\)\.(?:debug|pause))\(\)$/ },
];

/** What a check of a page or a response body says. */
import { callsOf, HOLE, optionsOf, plain, positionalOf, type Term, term, type Value } from '../../ruby/values.js';
import { findersOf } from '../specs/browser-calls.js';
import { ELEMENT } from '../specs/events.js';
import type { Cast } from './cast.js';
import type { Outcome } from './story.js';

export type Said = Omit<Outcome, 'assumed' | 'inHook'>;

const OF_TEXT = /^(?:have_(?:content|text)|include(?:_text)?|match|eq|eql|(?:start|end)_with)$/;
const READS_TEXT =
  /^(?:@\w+|text|body|html|page_source|squish|strip|to_s|rendered|string|HTML5?|parse|parsed_body|Nokogiri\S*|Capybara)$/;
const POSITION = /\[\d+\]|:(?:nth|first|last)-|:(?:first|last|eq)\b/;
const CONTAINS = /:contains\((["']?)(.*?)\1\)/;
const PRESENT = /^(?:@element|be_(?:displayed|present|truthy|visible))$/;
/** A selector that only says where on any page the main text or the flash goes. */
const BROAD =
  /^(?:body|html|main|h[1-6]|p|div|span|td|table|[#.](?:content|main|page|container|wrapper)\b[\w-]*|.*(?:alert|flash|notice|toast|error).*|\/\/(?:table|tbody|tr|td|\/)*)?$/;

/** `expect(page.has_css?('a')).to be true` is `have_css('a')`. */
function unfolded(subject: Value, matcher: Term, positive: boolean): [Value, Term, boolean] {
  const [, asked] = (subject.kind === 'term' && /^has_(\w+)\?$/.exec(subject.name)) || [];
  if (subject.kind !== 'term' || !asked || !subject.receiver) return [subject, matcher, positive];
  const [given] = matcher.args;
  const denies = /false/.test(matcher.name) || (given?.kind === 'plain' && given.value === false);
  return [subject.receiver, term(`have_${asked}`, undefined, subject.args), positive !== denies];
}

export function pageOutcomes(given: [Value, Term, boolean], within: readonly Value[], cast: Cast): Said[] {
  const [subject, matcher, affirmed] = unfolded(...given);
  const name = matcher.name.replace(/^have_no_/, 'have_');
  const positive = affirmed === (name === matcher.name);
  const finders = [...within, subject].flatMap(findersOf);
  const [first] = positionalOf(matcher);
  const options = optionsOf(matcher);
  const isSelector = /^(?:have_(?:css|selector|xpath)|contain_(?:jq)?css)$/.test(name);
  const own = isSelector ? cast.spell(positionalOf(matcher).at(-1)) : undefined;
  const selectors = [...finders.map(({ selector }) => selector), ...(own ? [own] : [])];
  const path = selectors.join(' ').replaceAll(HOLE, '…');
  const reads = callsOf(subject).filter((call) => !READS_TEXT.test(call.name));
  const isOrdered =
    POSITION.test(path.replace(CONTAINS, '')) ||
    reads.some(
      (call) =>
        /^(?:first|second|last|\[\]|index)$/.test(call.name) && finders.some((one) => one.options.has('@among')),
    );
  const filters = finders.filter((one) => one.options.has('text') || CONTAINS.test(one.selector));
  const texts = (values: readonly Value[], around: readonly string[], isFiltered: boolean): Said[] =>
    values.map((value) => ({
      kind: isOrdered ? 'order' : 'text',
      positive,
      subject: around.join(' ').replaceAll(HOLE, '…'),
      value: cast.word(value),
      isNarrow:
        isFiltered ||
        [...options.keys(), ...(finders.at(-1)?.options.keys() ?? [])].some((key) =>
          /^(?:exact|m..imum|between)/.test(key),
        ) ||
        /^(?:eq|eql)$/.test(name) ||
        !around.every((selector) => BROAD.test(selector)),
    }));

  if (OF_TEXT.test(name) && first && (reads.length === 0 || isOrdered) && !options.has('count')) {
    const values = name === 'include' ? positionalOf(matcher) : positionalOf(matcher).slice(-1);
    return texts(values, selectors, filters.length > 0);
  }
  const isPresence =
    (PRESENT.test(name) || (name === 'be' && !first)) &&
    reads.length === 0 &&
    subject.kind === 'term' &&
    subject.name === ELEMENT;
  const sought = isSelector ? options : isPresence ? finders.at(-1)?.options : undefined;
  const last = selectors.at(-1) ?? '';
  const held = CONTAINS.exec(last)?.[2];
  const text =
    sought?.get('text') ?? sought?.get('exact_text') ?? (held && !held.includes(HOLE) ? plain(held) : undefined);
  if (sought && text && [...sought.keys()].every((key) => /^(?:@|wait|text|exact_text)/.test(key))) {
    return texts(
      [text],
      [...selectors.slice(0, -1), last.replace(CONTAINS, '')],
      filters.length > (isPresence ? 1 : 0),
    );
  }
  const what = name.replace(/^have_/, '');
  const details = sought
    ? cast.spell({ kind: 'hash', entries: sought })
    : matcher.args.map((one) => cast.spell(one)).join(', ');
  const parts = sought
    ? [path, details && `(${details})`]
    : [
        path,
        ...reads.map((call) => cast.spell({ ...call, receiver: undefined })),
        `${what}${details ? ` "${details}"` : ''}`,
      ];
  return [{ kind: isOrdered ? 'order' : 'element', positive, subject: parts.filter(Boolean).join(' ') }];
}

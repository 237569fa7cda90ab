/** What a partial, a component or a helper that was not read shows, going by its arguments. */
import { humanize } from '../../ruby/inflection.js';
import { type Invocation, optionsOf, outlineOf, positionalOf, term, textOf, type Value } from '../../ruby/values.js';
import { staysOnPage } from './destinations.js';
import { fieldElement, idOf } from './fields.js';
import { alternativesOf, given, INFERRED, type Options } from './markup.js';
import type { View } from './view.js';

const LABELS = ['text', 'label', 'link_text', 'title', 'heading', 'legend'];
const URLS = ['href', 'url', 'path', 'link', 'to'];
/** Options that style or identify, and are not shown. */
const UNSHOWN =
  /(?:^|_)(?:id|name|class(?:es)?|style|size|level|type|data|aria|attributes|html|icon|margin\w*|method)$/;
/** Calls whose result is made of their receiver and arguments. */
const COLLECTS = /^(?:@either|\|\||&&|\+|<<|map|compact|flatten|concat|merge|presence)$/;
const MOST_DEPTH = 12;

function isUrl(value: Value): boolean {
  return alternativesOf(value).some((one) =>
    one.kind === 'term' ? /_(?:path|url)$/.test(one.name) : /^\/\w/.test(outlineOf(one)),
  );
}

function firstOf(options: Options, keys: readonly string[]): Value | undefined {
  return keys.map((key) => given(options.get(key))).find(Boolean);
}

function labelOf(options: Options): Value | undefined {
  const label = firstOf(options, LABELS);
  return label?.kind === 'hash' ? labelOf(label.entries) : label;
}

class StandIn {
  constructor(
    private readonly view: View,
    /** The last part of its name: `button`, `govuk_text_field`. */
    private readonly kind: string,
  ) {}

  /** The control or the field that the options name. */
  control(options: Options, label: Value | string | undefined): string | undefined {
    const { markup } = this.view;
    const href = firstOf(options, URLS);
    const name = given(options.get('name'));
    const shared = { id: options.get('id'), data: firstOf(options, ['data', 'data_attributes']), [INFERRED]: '' };
    if (href && href.kind !== 'hash') {
      if (!label || staysOnPage(outlineOf(href))) return undefined;
      return markup.element('a', { href, 'data-method': options.get('method'), ...shared }, markup.content(label));
    }
    if (/button(?!s)|submit/.test(this.kind) && !/radio/.test(this.kind)) {
      if (!label || textOf(options.get('type')) === 'button') return undefined;
      const attributes = { type: 'submit', name, value: options.get('value'), ...shared };
      return markup.element('button', attributes, markup.content(label));
    }
    if (!name || !(/input|field|select|area|radio|check|upload|search/.test(this.kind) || /\w\[/.test(outlineOf(name))))
      return undefined;
    const key = markup.text(name);
    const helper = /select|area|radio|check/.exec(this.kind)?.[0] ?? 'text_field';
    const text = markup.content(label ?? humanize(/(\w+)\W*$/.exec(key)?.[1] ?? ''));
    const field = fieldElement(helper, { ...shared, name, id: shared.id ?? idOf(key) }, this.view);
    // Each choice has a label of its own.
    const choices = /radio|check/.test(helper) ? this.shown(options.get('items'), '', 1) : '';
    return markup.element('label', {}, `${text} ${choices}${field}`);
  }

  /** `around` is the first text of the entry that holds the value, which names a link that has no text of its own. */
  shown(value: Value | undefined, around: string, depth: number): string {
    const { markup } = this.view;
    if (!value || depth > MOST_DEPTH) return '';
    const all = (values: readonly Value[], outer = around): string =>
      values.map((one) => markup.element('div', {}, this.shown(one, outer, depth + 1))).join('');
    if (value.kind === 'list') return all(value.items);
    if (value.kind === 'term' && COLLECTS.test(value.name)) return all([value.receiver ?? [], value.args].flat());
    if (value.kind !== 'hash') {
      // A block's result comes as text, with a hole for each list or hash.
      const inner = value.kind === 'plain' ? markup.value(markup.text(value)) : value;
      if (inner.kind === 'list' || inner.kind === 'hash' || (inner.kind === 'term' && inner !== value))
        return this.shown(inner, around, depth + 1);
      return value.kind === 'plain' && typeof value.value !== 'string' ? '' : markup.content(value);
    }
    const { entries } = value;
    const label = labelOf(entries) ?? (around && `${markup.hole(term('label'))} ${around}`);
    const control = depth === 0 || firstOf(entries, URLS) ? this.control(entries, label) : undefined;
    const rest = [...entries].flatMap(([key, one]) =>
      UNSHOWN.test(key) || (URLS.includes(key) && one.kind !== 'hash') || (control && one === label) ? [] : [one],
    );
    return (control ?? '') + all(rest, textOf(rest[0]) ?? '');
  }
}

/** `content` is what the call's block writes. */
export function standIn(name: string, call: Invocation, view: View, content = ''): string {
  const kind = name.replace(/^.*\//, '').toLowerCase();
  const positional = positionalOf(call);
  const options = new Map(optionsOf(call));
  const href = positional.find(isUrl);
  const rest = positional.filter((one) => one !== href);
  const [first] = rest;
  if (href) options.set('href', href);
  const key = !href && /field|select|area|input/.test(kind) ? 'name' : 'text';
  if (first && textOf(first) && !options.has(key)) options.set(key, rest.shift()!);
  const { markup } = view;
  const isLabel = content !== '' && !labelOf(options) && /link|button|submit/.test(kind);
  if (isLabel) options.set('text', { kind: 'plain', value: content });
  const parts = new StandIn(view, kind);
  const own = parts.shown({ kind: 'hash', entries: options }, '', 0);
  return markup.element('div', {}, own + parts.shown({ kind: 'list', items: rest }, '', 1)) + (isLabel ? '' : content);
}

/** Rails's helpers for elements, links and buttons. */
import { type Invocation, optionsOf, positionalOf, term, textOf, type Value } from '../../ruby/values.js';
import { ATTRIBUTES } from './indented.js';
import { type Attributes, BUTTON_PARAMS, BUTTON_URL, entriesOf, except, given, type Options } from './markup.js';
import type { Helper, View } from './view.js';

export function contentOf({ block }: Invocation, content: Value | string | undefined, view: View): string {
  return block ? view.capture(block) : view.markup.content(content);
}

export function tagNamed(name: string, call: Invocation, view: View): string {
  return view.markup.element(name, except(optionsOf(call)), contentOf(call, positionalOf(call)[0], view));
}

/** Options that are not known may name a method, which then is not known either. */
function requestAttributes(html: Value | undefined): Attributes {
  const options = entriesOf(html);
  const data = options.get('data');
  const isOpen = [html, data].some((one) => one?.kind === 'term' || (one?.kind === 'hash' && one.open));
  return {
    ...except(options, 'method', 'remote', 'form', 'form_class', 'params'),
    'data-method': options.get('method') ?? (isOpen ? term('method') : undefined),
    'data-remote': given(options.get('remote')),
  };
}

function partsOf(call: Invocation, view: View): { content: string; url: Value; html: Value | undefined } {
  const [url = term('url'), html] = call.args.slice(call.block ? 0 : 1);
  return { content: contentOf(call, call.args[0], view), url, html };
}

const linkTo: Helper = (call, view) => {
  const { content, url, html } = partsOf(call, view);
  const href = textOf(url) === 'back' ? 'javascript:history.back()' : url;
  return view.markup.element('a', { href, ...requestAttributes(html) }, content);
};

const buttonTo: Helper = (call, view) => {
  const { content, url, html } = partsOf(call, view);
  const options = entriesOf(html);
  const data: Options = new Map([
    ...entriesOf(entriesOf(options.get('form')).get('data')),
    ...entriesOf(options.get('data')),
  ]);
  const attributes: Attributes = {
    ...requestAttributes(html),
    type: 'submit',
    data: { kind: 'hash', entries: new Map(data) },
    [BUTTON_URL]: url,
    [BUTTON_PARAMS]: options.get('params'),
  };
  return view.markup.element('button', attributes, content);
};

const conditionalLink: Helper = (call, view) => linkTo({ name: call.name, args: call.args.slice(1) }, view);

/** Kaminari, will_paginate and Pagy link to the page itself. */
const pageLinks: Helper = () =>
  '<nav class="pagination"><a href="?page=1" rel="prev">‹ Previous</a> <a href="?page=2" rel="next">Next ›</a></nav>';

const sameText: Helper = ({ args }, view) => view.markup.content(args[0]);

export const TAG_HELPERS: Record<string, Helper> = {
  [ATTRIBUTES]: ({ args }, { markup }) => {
    const all = args.flatMap((hash) => [...entriesOf(hash)]);
    const items = all.flatMap(([name, value]) => (name === 'class' ? [value] : []));
    return markup.attributes({ ...Object.fromEntries(all), class: items[0] && { kind: 'list', items } });
  },
  link_to: linkTo,
  link_to_if: conditionalLink,
  link_to_unless: conditionalLink,
  link_to_unless_current: (call, view) => linkTo({ ...call, block: undefined }, view),
  active_link_to: linkTo,
  button_to: buttonTo,
  content_tag: (call, view) => tagNamed(textOf(call.args[0]) ?? '', { ...call, args: call.args.slice(1) }, view),
  mail_to: (call, view) => {
    const [address, name = address] = positionalOf(call);
    return view.markup.element('a', { href: 'mailto:', ...except(optionsOf(call)) }, contentOf(call, name, view));
  },
  image_tag: (call, view) => view.markup.element('img', except(optionsOf(call))),
  button_tag: (call, view) =>
    view.markup.element(
      'button',
      { name: 'button', type: 'submit', ...except(optionsOf(call)) },
      contentOf(call, positionalOf(call)[0] ?? 'Button', view),
    ),
  submit_tag: (call, view) => {
    const value = positionalOf(call)[0] ?? 'Save changes';
    return view.markup.element('input', { type: 'submit', name: 'commit', value, ...except(optionsOf(call)) });
  },
  turbo_frame_tag: (call, view) =>
    view.markup.element('turbo-frame', { id: call.args[0], ...except(optionsOf(call)) }, contentOf(call, '', view)),
  field_set_tag: (call, view) => {
    const legend = view.markup.element('legend', {}, view.markup.text(positionalOf(call)[0]));
    return view.markup.element('fieldset', except(optionsOf(call)), legend + contentOf(call, '', view));
  },
  paginate: pageLinks,
  will_paginate: pageLinks,
  pagy_nav: pageLinks,
  pagy_bootstrap_nav: pageLinks,
  javascript_tag: () => '',
  capture: (call, view) => (call.block ? view.capture(call.block, call.args) : ''),
  safe_join: ({ args: [list, separator] }, { markup }) =>
    (list?.kind === 'list' ? list.items : [list]).map((item) => markup.content(item)).join(markup.text(separator)),
  class_names: ({ args }, { markup }) => markup.classes({ kind: 'list', items: args }),
  raw: sameText,
  h: sameText,
  j: sameText,
  escape_javascript: sameText,
  html_escape: sameText,
  sanitize: sameText,
  simple_format: sameText,
};

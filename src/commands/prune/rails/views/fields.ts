/** Form fields, as the `_tag` helpers and the form builders write them. */
import { humanize } from '../../ruby/inflection.js';
import { type Invocation, optionsOf, positionalOf, term, type Value } from '../../ruby/values.js';
import { type Attributes, entriesOf, except } from './markup.js';
import { contentOf } from './tag-helpers.js';
import type { View } from './view.js';

/** What a builder writes fields for. */
export interface Subject {
  /** The prefix of their names: `vendor`, `kit[items_attributes][0]`, or none. */
  scope: string;
  /** The model's key in the locale files. */
  model: string;
  record?: Value;
  /** Its builder writes a label with each field. */
  isLabelled?: boolean;
}

const FIELD =
  /^(?:\w+_field|(?:rich_)?text_?area|check_?box|radio_button|(?:\w+_)?select|collection_(?:check_?boxes|radio_buttons))$/;

export function isField(helper: string): boolean {
  return FIELD.test(helper);
}

export function idOf(name: string): string {
  return name.replaceAll(']', '').replaceAll(/[[\s]/g, '_');
}

export function nameOf({ scope }: Subject, attribute: string): string {
  return scope ? `${scope}[${attribute}]` : attribute;
}

export function labelText({ model }: Subject, attribute: string, view: View): string {
  const keys = ['helpers.label', 'activerecord.attributes', 'activemodel.attributes'].map((key) => `${key}.${model}`);
  const translated = [...keys, 'attributes'].map((key) => view.translate(`${key}.${attribute}`)).find(Boolean);
  return translated ?? humanize(attribute.replace(/_id$/, ''));
}

export function fieldElement(helper: string, attributes: Attributes, { markup }: View): string {
  if (helper.startsWith('rich_')) return markup.element('trix-editor', attributes);
  if (helper.endsWith('select')) return markup.element('select', attributes);
  if (helper.endsWith('area')) return markup.element('textarea', attributes);
  const choice = /radio|check/.exec(helper)?.[0].replace('check', 'checkbox');
  return markup.element('input', { type: choice ?? helper.replace(/_field$/, ''), ...attributes });
}

/** One labelled radio button or check box for each choice. */
export function choices(helper: string, name: string, list: Value | undefined, html: Attributes, view: View): string {
  const { markup } = view;
  const each = (item: Value): string => {
    const [label, value = label] = item.kind === 'list' ? item.items : [item];
    const id = idOf(`${name}_${markup.text(value).toLowerCase()}`);
    const field = fieldElement(helper, { ...html, name, id, value }, view);
    return field + markup.element('label', { for: id }, markup.text(label));
  };
  return (list?.kind === 'list' ? list.items : [term('choice')]).map(each).join('');
}

/** A field by its helper's name. The call's first argument is the attribute. */
export function field(helper: string, subject: Subject, call: Invocation, view: View): string {
  const [attribute, second] = positionalOf(call);
  const name = nameOf(subject, view.markup.text(attribute));
  const hashes = call.args.filter(({ kind }) => kind === 'hash');
  // A builder's select takes its own options first, and those of the element after them.
  const isSelectOptions = helper.endsWith('select') && !call.name.endsWith('_tag') && hashes.length < 2;
  const options = helper.startsWith('check') ? hashes.at(-1) : call.args.at(-1);
  const html = isSelectOptions || options?.kind !== 'hash' ? {} : except(options.entries);
  if (/(?:boxes|buttons)$/.test(helper)) return choices(helper, name, undefined, html, view);
  const id = idOf(helper === 'radio_button' ? `${name}_${view.markup.text(second).toLowerCase()}` : name);
  const written = hashes.map((hash) => entriesOf(hash).get('label')).find(Boolean);
  const key = view.markup.text(attribute);
  const text = written
    ? (view.translate(view.markup.text(written)) ?? written)
    : subject.isLabelled && labelText(subject, key, view);
  const own =
    text && helper !== 'hidden_field' ? view.markup.element('label', { for: id }, view.markup.content(text)) : '';
  return own + fieldElement(helper, { name, id, ...html }, view);
}

export function label(subject: Subject, call: Invocation, view: View): string {
  const { markup } = view;
  const [attribute, text] = positionalOf(call);
  const options = optionsOf(call);
  const key = markup.text(attribute);
  const suffix = options.has('value') ? `_${markup.text(options.get('value')).toLowerCase()}` : '';
  const target = key ? idOf(nameOf(subject, key) + suffix) : undefined;
  const content = contentOf(call, text ?? options.get('label') ?? labelText(subject, key, view), view);
  return markup.element('label', { for: target, ...except(options, 'value', 'label') }, content);
}

/** `text_field_tag :name` and `text_field :vendor, :name`, with their kin. */
export function bareField(call: Invocation, view: View): string | undefined {
  const helper = call.name.replace(/_tag$/, '');
  const hasScope = helper === call.name;
  if ((helper !== 'label' && !isField(helper)) || (hasScope && positionalOf(call).length < 2)) return undefined;
  const scope = hasScope ? view.markup.text(call.args[0]) : '';
  const own = hasScope ? { ...call, args: call.args.slice(1) } : call;
  const subject = { scope, model: scope };
  return helper === 'label' ? label(subject, own, view) : field(helper, subject, own, view);
}

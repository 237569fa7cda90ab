/** The inputs of Simple Form's builder. */
import { singularize } from '../../ruby/inflection.js';
import { type Invocation, optionsOf, textOf } from '../../ruby/values.js';
import { choices, fieldElement, idOf, labelText, nameOf, type Subject } from './fields.js';
import { entriesOf, except, given, type Options } from './markup.js';
import type { View } from './view.js';

const HELPERS: Record<string, string> = {
  text: 'text_area',
  boolean: 'check_box',
  string: 'text_field',
  grouped_select: 'select',
};

function helperFor(call: Invocation, options: Options): string {
  const isList = call.name === 'association' || options.has('collection');
  const type = textOf(options.get('as')) ?? (isList ? 'select' : 'string');
  return Object.hasOwn(HELPERS, type) ? (HELPERS[type] ?? type) : type;
}

/** `input`, `association` and `input_field`. */
export function simpleInput(subject: Subject, call: Invocation, view: View): string {
  const { markup } = view;
  const options = optionsOf(call);
  const written = markup.text(call.args[0]);
  const singular = singularize(written);
  const key = singular === written ? `${written}_id` : `${singular}_ids`;
  const name = nameOf(subject, call.name === 'association' ? key : written);
  const helper = helperFor(call, options);
  const isBare = call.name === 'input_field';
  const html = isBare ? except(options, 'as', 'collection') : except(entriesOf(options.get('input_html')));
  const attributes = { name, id: idOf(name), placeholder: given(options.get('placeholder')), ...html };
  const ownField = (): string =>
    /^(?:radio_buttons|check_boxes)$/.test(helper)
      ? choices(helper, name, options.get('collection'), html, view)
      : fieldElement(helper, attributes, view);
  const input = call.block ? view.capture(call.block) : ownField();
  if (isBare) return input;

  const text =
    options.get('label') ??
    view.translate(`simple_form.labels.${subject.model}.${written}`) ??
    view.translate(`simple_form.labels.defaults.${written}`) ??
    labelText(subject, written, view);
  const isLabelled = helper !== 'hidden' && (typeof text === 'string' || given(text));
  const labels = [isLabelled ? text : undefined, given(options.get('inline_label'))].map((one) =>
    one ? markup.element('label', { for: attributes.id }, markup.content(one)) : '',
  );
  const hint = markup.element('span', { class: 'hint' }, markup.text(given(options.get('hint'))));
  const wrapper = { class: idOf(name), ...except(entriesOf(options.get('wrapper_html'))) };
  return markup.element('div', wrapper, labels.join('') + input + hint);
}

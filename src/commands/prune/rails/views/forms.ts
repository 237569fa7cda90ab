/** Forms and their builders. */
import { humanize, singularize, underscore } from '../../ruby/inflection.js';
import { callsOf, type Invocation, optionsOf, positionalOf, term, textOf, type Value } from '../../ruby/values.js';
import { field, isField, label, nameOf, type Subject } from './fields.js';
import { type Attributes, entriesOf, except, given, RECORD } from './markup.js';
import { simpleInput } from './simple-form.js';
import { contentOf } from './tag-helpers.js';
import type { Helper, View } from './view.js';

/** The name that a record goes by: `vendor` for `@vendor`, `Vendor.new` and `[:admin, shop.vendors.build]`. */
export function modelOf(record: Value | undefined): string {
  if (record?.kind === 'list') return modelOf(record.items.at(-1));
  const names = callsOf(record).map(({ name }) => name);
  const telling = names.findLast((name) => /^@?[\w:]+$/.test(name) && !UNTELLING.test(name));
  const name = textOf(record) ?? telling ?? '';
  return singularize(underscore(name.replace(/^(?:@|current_)/, '')).replaceAll('/', '_'));
}

const UNTELLING =
  /^(?:new|build|first|last|find|find_by|where|order|includes|all|each|each_with_index|map|reverse|sort|sort_by|to_a|object|decorate|becomes)$/;

function submitLabels({ record, model }: Subject, view: View): string[] {
  if (!record) return ['Save changes'];
  const page = /#(?:(new|create)|(edit|update))$/.exec(view.action);
  const name = view.translate(`activerecord.models.${model}`) ?? humanize(model);
  const stages = page ? [page[1] ? 'create' : 'update'] : ['create', 'update'];
  return stages.map((stage) => {
    const text = view.translate(`helpers.submit.${model}.${stage}`) ?? view.translate(`helpers.submit.${stage}`);
    return text?.replace(/%\{model\}|\uFFFC\d+\uFFFB/, name) ?? `${humanize(stage)} ${name}`;
  });
}

function submit(subject: Subject, call: Invocation, view: View): string {
  const { markup } = view;
  const written = positionalOf(call);
  const isSimple = /^(?:button|action)$/.test(call.name) && /^(?:submit|button)$/.test(textOf(written[0]) ?? '');
  const text = given(written[isSimple ? 1 : 0]) ?? optionsOf(call).get('value') ?? optionsOf(call).get('label');
  const html = { type: 'submit', ...except(optionsOf(call)) };
  const isInput = call.name === 'submit' || (isSimple && textOf(written[0]) === 'submit');
  const each = (value: Value | string): string =>
    isInput
      ? markup.element('input', { name: 'commit', ...html, value })
      : markup.element('button', { name: 'button', ...html }, contentOf(call, value, view));
  return (text || call.block ? [text ?? ''] : submitLabels(subject, view)).map(each).join('');
}

function nested(outer: Subject, call: Invocation, view: View): string {
  const [first, record] = positionalOf(call);
  const model = modelOf(first);
  const name = textOf(first) ?? model;
  // Whether the model accepts nested attributes is taken from how the association is named.
  const isMany = outer.record !== undefined && singularize(name) !== name;
  const scope = isMany ? `${nameOf(outer, `${name}_attributes`)}[0]` : nameOf(outer, name);
  const subject = {
    scope,
    model,
    isLabelled: outer.isLabelled ?? optionsOf(call).has('builder'),
    record: record ?? term(model, outer.record),
  };
  return call.block ? view.capture(call.block, [builder(subject, view)]) : '';
}

function builder(subject: Subject, view: View): Value {
  return view.object((call) => {
    const { name } = call;
    if (name === 'object') return subject.record;
    if (name === 'object_name') return subject.scope;
    if (name === 'label') return label(subject, call, view);
    if (/^(?:(?:\w+_)?submit|button|primary|action)$/.test(name)) return submit(subject, call, view);
    if (/^(?:\w+_fields_for|fields(?:_for)?)$/.test(name)) return nested(subject, call, view);
    if (/^(?:inputs|actions|form_group)$/.test(name)) return grouped(subject, call, view);
    if (/^(?:input|input_field|association)$/.test(name)) return simpleInput(subject, call, view);
    return isField(name) ? field(name, subject, call, view) : view.custom(call);
  });
}

/** The groups of Formtastic and bootstrap_form, which without a block hold the stock inputs or button. */
function grouped(subject: Subject, call: Invocation, view: View): string {
  if (call.block) return view.capture(call.block);
  if (call.name === 'actions') return submit(subject, { name: 'submit', args: [] }, view);
  return positionalOf(call)
    .map((one) => simpleInput(subject, { name: 'input', args: [one] }, view))
    .join('');
}

function form(call: Invocation, subject: Subject, attributes: Attributes, view: View): string {
  const options = optionsOf(call);
  const html = entriesOf(options.get('html'));
  const last = call.args.at(-1);
  const isOpen = last?.kind === 'hash' ? last.open : call.args.length > 1;
  const isRemote = given(options.get('remote')) ?? given(html.get('remote'));
  const isNotLocal = options.has('local') && !given(options.get('local'));
  const all: Attributes = {
    action: given(options.get('url')),
    ...attributes,
    ...Object.fromEntries(
      ['id', 'class', 'data'].flatMap((key) => (options.has(key) ? [[key, options.get(key)]] : [])),
    ),
    ...except(html),
    method:
      given(html.get('method')) ?? given(options.get('method')) ?? (isOpen ? term('method') : attributes['method']),
    'data-remote': isNotLocal ? 'true' : isRemote,
  };
  const content = view.markup.element(
    'form',
    all,
    call.block ? view.capture(call.block, [builder(subject, view)]) : '',
  );
  return call.block ? content : content.replace(/<\/form>$/, '');
}

function recordForm(call: Invocation, target: Value | undefined, scopeOption: string, view: View): string {
  const record = target?.kind === 'plain' ? undefined : target;
  const model = record ? modelOf(record) : (textOf(target) ?? '');
  const written = given(optionsOf(call).get(scopeOption));
  const subject = {
    model,
    isLabelled: call.name.startsWith('bootstrap') || optionsOf(call).has('builder'),
    scope: written ? view.markup.text(written) : model,
    record: record?.kind === 'list' ? record.items.at(-1) : record,
  };
  const id = record && call.name !== 'form_with' && /#(?:new|create)$/.test(view.action) ? `new_${model}` : undefined;
  return form(call, subject, record ? { id, [RECORD]: record } : { method: 'post' }, view);
}

const UNSCOPED: Subject = { scope: '', model: '' };
const formFor: Helper = (call, view) => recordForm(call, call.args[0], 'as', view);
const formWith: Helper = (call, view) => recordForm(call, optionsOf(call).get('model'), 'scope', view);
const fieldsFor: Helper = (call, view) => nested(UNSCOPED, call, view);

/** A form that asks for its own page again, with a filter. */
function filterForm(scope: string): Helper {
  return (call, view) => form(call, { scope, model: scope }, { method: 'get' }, view);
}

export const FORM_HELPERS: Record<string, Helper> = {
  form_for: formFor,
  simple_form_for: formFor,
  bootstrap_form_for: formFor,
  semantic_form_for: formFor,
  nested_form_for: formFor,
  simple_nested_form_for: formFor,
  form_with: formWith,
  bootstrap_form_with: formWith,
  bootstrap_form_tag: (call, view) => form(call, UNSCOPED, { method: 'post' }, view),
  form_tag: (call, view) => {
    const [action, options] = call.args;
    const html = except(entriesOf(options), 'url', 'remote');
    const own = { ...call, args: options ? [term('url'), options] : [] };
    return form(own, UNSCOPED, { action, method: 'post', ...html }, view);
  },
  form_for_filterrific: filterForm('filterrific'),
  search_form_for: filterForm('q'),
  fields_for: fieldsFor,
  simple_fields_for: fieldsFor,
};

/** HTML in which an unknown value is a numbered hole, so that it can be had back from the parsed page. */
import { HOLE, joined, plain, truthOf, type Value } from '../../ruby/values.js';

export type Options = ReadonlyMap<string, Value>;
export type Attributes = Record<string, Value | string | undefined>;

const HOLES = new RegExp(`${HOLE}(\\d+)\uFFFB`, 'g');
export const VOID_TAGS = /^(?:input|br|hr|img|meta|link)$/;
const BOOLEANS = /^(?:hidden|disabled|checked|multiple|required|readonly|open)$/;

/** Attributes of our own: the record that a form is for, and the URL and parameters of a `button_to`. */
export const RECORD = 'tw-record';
export const BUTTON_URL = 'tw-url';
export const BUTTON_PARAMS = 'tw-params';
/** Marks a control that is known only from the arguments of a call. */
export const INFERRED = 'tw-inferred';

/** Stands between texts of which the page shows one. It counts as white space. */
export const OR = '\u2029';

export function outline(text: string): string {
  return text.replaceAll(HOLES, HOLE);
}

export function entriesOf(value: Value | undefined): Options {
  return value?.kind === 'hash' ? value.entries : new Map();
}

export function except(options: Options, ...names: string[]): Attributes {
  return Object.fromEntries([...options].filter(([name]) => !names.includes(name)));
}

/** Neither missing, nil nor false. */
export function given(value: Value | undefined): Value | undefined {
  return value && truthOf(value) !== false ? value : undefined;
}

/** The values that a condition chooses between, or the value alone. */
export function alternativesOf(value: Value): Value[] {
  if (value.kind !== 'term' || (value.name !== '@either' && value.name !== '||')) return [value];
  return [...(value.receiver ? [value.receiver] : []), ...value.args].flatMap(alternativesOf);
}

export class Markup {
  readonly #values: Value[] = [];
  readonly #numbers = new Map<Value, number>();

  hole(value: Value): string {
    const number = this.#numbers.get(value) ?? this.#values.push(value) - 1;
    this.#numbers.set(value, number);
    return `${HOLE}${number}\uFFFB`;
  }

  text(value: Value | string | undefined): string {
    if (value === undefined || typeof value === 'string') return value ?? '';
    if (value.kind === 'plain') return String(value.value ?? '');
    return value.kind === 'template' ? value.parts.map((part) => this.text(part)).join('') : this.hole(value);
  }

  /** Like `text`, for what is shown: it writes every one of several values. */
  content(value: Value | string | undefined): string {
    if (typeof value !== 'object' || value.kind === 'plain') return this.text(value);
    if (value.kind === 'template') return value.parts.map((part) => this.content(part)).join('');
    if (value.kind !== 'term') return this.hole(value);
    if (/^(?:html_safe|to_s|presence|join|compact|strip|squish)$/.test(value.name) && value.receiver)
      return this.content(value.receiver);
    const all = value.name === 'map' || value.name === '&&' ? value.args : alternativesOf(value);
    if (all.includes(value) || all.length === 0) return this.hole(value);
    return [...new Set(all.map((one) => this.content(one)))].filter(Boolean).join(OR);
  }

  /** The reverse of `text`. */
  value(text: string): Value {
    const parts = text.split(HOLES).map((part, index) => (index % 2 ? this.#values[Number(part)] : plain(part)));
    const kept = parts.flatMap((part) => (!part || (part.kind === 'plain' && part.value === '') ? [] : [part]));
    return kept.length === 1 && kept[0] ? kept[0] : joined(kept);
  }

  element(name: string, attributes: Attributes, content = ''): string {
    const tag = /^[a-z][\w-]*$/i.test(name) ? name : 'div';
    return `<${tag}${this.attributes(attributes)}>${VOID_TAGS.test(tag) ? '' : `${content}</${tag}>`}`;
  }

  attributes(attributes: Attributes): string {
    return Object.entries(attributes)
      .map(([key, value]) => this.#attribute(key, value))
      .join('');
  }

  #attribute(name: string, value: Value | string | undefined): string {
    if (value === undefined || !/^[\w:@.-]+$/.test(name)) return '';
    if (typeof value === 'string') return ` ${name}="${value.replaceAll('"', '&quot;')}"`;
    if (value.kind === 'plain' && (value.value === null || (value.value === false && BOOLEANS.test(name)))) return '';
    if (value.kind === 'hash' && (name === 'data' || name === 'aria')) {
      return [...value.entries]
        .map(([key, one]) => this.#attribute(`${name}-${key.replaceAll('_', '-')}`, one))
        .join('');
    }
    if (name === 'value' || name.endsWith('confirm')) return this.#attribute(name, this.content(value));
    return this.#attribute(name, name === 'class' ? this.classes(value) : this.text(value));
  }

  classes(value: Value): string {
    if (value.kind === 'list') return value.items.map((item) => this.classes(item)).join(' ');
    if (value.kind !== 'hash') return this.text(given(value));
    return [...value.entries].flatMap(([name, one]) => (given(one) ? [name] : [])).join(' ');
  }
}

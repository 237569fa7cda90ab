/** A URL whose unknown parts are marks from Unicode's private area, so that it can be cut up as text. */
import { callsOf, type Hash, joined, plain, type Value } from '../../ruby/values.js';

const FIRST_MARK = 0xe000;
export const MARK = '[\\uE000-\\uF8FF]';
const IDENTIFIER = /^(?:@\w+|(?:\w+_)?(?:id|uuid|token|slug)|to_param|create!?|find(?:_by)?!?|first|last)$/;

function decoded(text: string): string {
  return new URLSearchParams(`x=${text}`).get('x') ?? text;
}

export class Url {
  text = '';
  readonly query = new Map<string, Value>();
  readonly #holes: { value: Value; isParameter: boolean }[] = [];

  /** The text of a value. `isParameter` says that it is known to fill a parameter of the path. */
  spell(value: Value, isParameter = false): string {
    if (value.kind === 'plain') return String(value.value ?? '');
    if (value.kind === 'template') return value.parts.map((part) => this.spell(part, isParameter)).join('');
    const name = callsOf(value).findLast((call) => call.name !== 'to_s')?.name ?? '';
    this.#holes.push({ value, isParameter: isParameter || IDENTIFIER.test(name) });
    return String.fromCodePoint(FIRST_MARK + this.#holes.length - 1);
  }

  /** Whether the text has an unknown part that may be any word, and not just a record's key. */
  isOpen(text: string): boolean {
    return Array.from(text).some((character) => this.#holeAt(character)?.isParameter === false);
  }

  /** Leaves the path alone in `text`, and moves the query string to `query`. */
  split(): void {
    const [, path = '', search = ''] = /^(?:[^/?#]*\/\/[^/?#]*)?([^?#]*)(?:\?([^#]*))?/.exec(this.text) ?? [];
    this.text = `/${path}`.replaceAll(/\/+/g, '/').replace(/(?<=.)\/$/, '');
    for (const pair of search.split('&').filter(Boolean)) {
      const [key = '', ...rest] = pair.split('=');
      this.#store(decoded(key), this.valueOf(decoded(rest.join('='))));
    }
  }

  valueOf(text: string): Value {
    const parts = Array.from(text, (character) => this.#holeAt(character)?.value ?? plain(character));
    return parts.length === 1 && parts[0] ? parts[0] : joined(parts);
  }

  #holeAt(character: string): { value: Value; isParameter: boolean } | undefined {
    return this.#holes[(character.codePointAt(0) ?? 0) - FIRST_MARK];
  }

  /** `a[b]=1` is stored as a helper's `a: { b: 1 }` is. */
  #store(key: string, value: Value): void {
    const names: string[] = key.match(/[^[\]]+/g) ?? [];
    const last = names.pop() ?? key;
    let entries = this.query;
    for (const name of names) {
      const known = entries.get(name);
      const inner: Hash = { kind: 'hash', entries: new Map(known?.kind === 'hash' ? known.entries : []) };
      entries.set(name, inner);
      entries = inner.entries;
    }
    const known = entries.get(last);
    const items = known?.kind === 'list' ? known.items : [];
    entries.set(last, key.endsWith('[]') ? { kind: 'list', items: [...items, value] } : value);
  }
}

import { textOf, type Value } from '../../ruby/values.js';

export type Options = ReadonlyMap<string, Value>;

/** The texts of a symbol or of a list of them. */
export function wordsOf(value: Value | undefined): string[] {
  if (value?.kind === 'list') return value.items.flatMap(wordsOf);
  const text = textOf(value);
  return text === undefined ? [] : [text];
}

export function entriesOf(value: Value | undefined): Options {
  return value?.kind === 'hash' ? value.entries : new Map();
}

/** Whether `only:` and `except:` let an action through. */
export function admits(options: Options, action: string): boolean {
  const only = options.get('only');
  const isListed = !only || only.kind === 'term' || wordsOf(only).includes(action);
  return isListed && !wordsOf(options.get('except')).includes(action);
}

/** `Admin::APIKey` gives `admin/api_key`. */
export function pathOfConstant(name: string): string {
  return name
    .replaceAll('::', '/')
    .replaceAll(/(?<=[a-z\d])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])/g, '_')
    .toLowerCase();
}

/** What routes need of their source text, which the lowered form has lost. */
import { plain, term, type Value } from '../../ruby/values.js';

/** A hash does not tell strings from symbols, so in `'a' => 'b#c', a: 1` the default has replaced the target. */
export function targetOf(text: string, path: string, value: Value): Value {
  if (value.kind !== 'plain' || String(value.value).includes('#')) return value;
  const pairs = text.matchAll(/["']([\w-]+)["']\s*=>\s*["']([\w/]+#\w+)["'].*\b\1\b/g);
  const targets = new Set([...pairs].flatMap(([, key, target]) => (key === path && target) || []));
  const [only = '', second] = targets;
  return second ? term('@unread') : only ? plain(only) : value;
}

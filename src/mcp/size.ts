/** Keeps an answer small, whatever the repository holds. */

const LONGEST_TEXT = 600;
const LONGEST_LIST = 20;
/** Of a page's items as JSON: about 4,000 tokens. */
const PAGE_CHARACTERS = 16_000;

export function clipText(text: string, longest = LONGEST_TEXT): string {
  return text.length <= longest ? text : `${text.slice(0, longest).replace(/[\uD800-\uDBFF]$/, '')}…`;
}

/** Cuts each text and list inside a value. A list that may be long needs its total beside it. */
export function clip<Value>(value: Value): Value {
  if (typeof value === 'string') return clipText(value) as Value;
  if (Array.isArray(value)) return value.slice(0, LONGEST_LIST).map(clip) as Value;
  if (typeof value !== 'object' || value === null) return value;
  return Object.fromEntries(Object.entries(value).map(([key, inner]) => [key, clip(inner)])) as Value;
}

/** As many of the items as fit on a page, and at least one. */
export function fitting<Item>(items: Item[]): Item[] {
  let used = 0;
  return items.map(clip).filter((item, index) => (used += JSON.stringify(item).length) <= PAGE_CHARACTERS || !index);
}

/** A title must not pass for a line of the answer. */
export function oneLine(text: string): string {
  return text.replaceAll(/[\p{Cc}\u2028\u2029]+/gu, ' ');
}

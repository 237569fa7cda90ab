/** Ruby's own methods on values that are known. Each gives undefined where it cannot tell. */
import { camelize, humanize, pluralize, singularize, titleize, underscore } from './inflection.js';
import {
  type Closure,
  type Hash,
  type Invocation,
  joined,
  type List,
  NIL,
  plain,
  type Plain,
  textOf,
  truthOf,
  type Value,
} from './values.js';

type Yield = (block: Closure, args: Value[]) => Value;

/** A longer loop is run once, with an unknown value. */
const MOST_TURNS = 60;

const SAME = /^(?:to_s|to_str|to_sym|freeze|html_safe|with_indifferent_access|(?:deep_)?(?:symbolize|stringify)_keys)$/;
const KINDS = new Map([
  ['Hash', 'hash'],
  ['Array', 'list'],
  ['Regexp', 'pattern'],
]);
const OF_TEXT = new Map<string, (text: string) => string>(
  Object.entries({
    downcase: (text: string) => text.toLowerCase(),
    upcase: (text: string) => text.toUpperCase(),
    capitalize: (text: string) => text.charAt(0).toUpperCase() + text.slice(1).toLowerCase(),
    strip: (text: string) => text.trim(),
    chomp: (text: string) => text.replace(/\r?\n$/, ''),
    squish: (text: string) => text.trim().replaceAll(/\s+/g, ' '),
    dasherize: (text: string) => text.replaceAll('_', '-'),
    pluralize: (text: string) => pluralize(text),
    singularize: (text: string) => singularize(text),
    underscore: (text: string) => underscore(text),
    humanize: (text: string) => humanize(text),
    camelize: (text: string) => camelize(text),
    titleize: (text: string) => titleize(text.replaceAll('_', ' ')),
  }),
);

function list(items: Value[]): List {
  return { kind: 'list', items };
}

function isBlank(value: Value): boolean | undefined {
  if (value.kind === 'plain') return value.value === false || String(value.value ?? '').trim() === '';
  if (value.kind === 'list') return value.items.length === 0;
  if (value.kind === 'hash') return value.entries.size > 0 ? false : value.open ? undefined : true;
  return value.kind === 'term' && !value.exists ? undefined : false;
}

function ofAny(receiver: Value, { name, args: [other], block }: Invocation, run: Yield): Value | undefined {
  if (name === 'tap' && block) {
    run(block, [receiver]);
    return receiver;
  }
  const blank = isBlank(receiver);
  if (blank === undefined) return undefined;
  if (name === 'blank?' || name === 'empty?') return plain(blank);
  if (name === 'present?' || (name === 'any?' && !block && !other)) return plain(!blank);
  if (name === 'presence') return blank ? NIL : receiver;
  if (name === 'nil?') return plain(receiver.kind === 'plain' && receiver.value === null);
  if (name === '!') return plain(!truthOf(receiver));
  if (receiver.kind === 'term') return undefined;
  const kind = /^(?:is_a|kind_of)\?$/.test(name) && other?.kind === 'term' && KINDS.get(other.name);
  if (kind) return plain(receiver.kind === kind);
  if (name === 'dup' || name === 'clone' || name === 'deep_dup') {
    if (receiver.kind === 'hash') return { ...receiver, entries: new Map(receiver.entries) };
    return receiver.kind === 'list' ? list([...receiver.items]) : receiver;
  }
  return undefined;
}

function ofNumbers(name: string, left: number, right: number): Value | undefined {
  const results = { '+': left + right, '-': left - right, '*': left * right };
  const orders = { '<': left < right, '<=': left <= right, '>': left > right, '>=': left >= right };
  const result = new Map<string, number | boolean>([...Object.entries(results), ...Object.entries(orders)]).get(name);
  return result === undefined ? undefined : plain(result);
}

function ofPlain({ value }: Plain, call: Invocation, run: Yield): Value | undefined {
  const { name, args } = call;
  const [other] = args;
  if ((name === '==' || name === '!=') && other?.kind === 'plain')
    return plain((value === other.value) === (name === '=='));
  if (name === 'to_s') return plain(String(value ?? ''));
  // Anything else on nil raises, unless it follows `&.`.
  if (value === null) return NIL;
  if (typeof value === 'number') {
    if (name === 'times' && value >= 0 && value <= MOST_TURNS) {
      const turns = list(Array.from({ length: value }, (_, index) => plain(index)));
      return call.block ? ofList(turns, { ...call, name: 'each' }, run) : turns;
    }
    return other?.kind === 'plain' && typeof other.value === 'number' ? ofNumbers(name, value, other.value) : undefined;
  }
  if (typeof value !== 'string') return undefined;
  const [first, second] = args.map(textOf);
  if (name === 'include?' && first !== undefined) return plain(value.includes(first));
  if (name === 'start_with?' && first !== undefined && !second) return plain(value.startsWith(first));
  if ((name === 'gsub' || (name === 'tr' && first?.length === 1)) && first !== undefined && second !== undefined) {
    return plain(value.split(first).join(second));
  }
  const changed = args.length === 0 ? OF_TEXT.get(name)?.(value) : undefined;
  return changed === undefined ? undefined : plain(changed);
}

function ofList(receiver: List, { name, args, block }: Invocation, run: Yield): Value | undefined {
  const { items } = receiver;
  const [other] = args;
  if (items.some((item) => item.kind === 'term' && item.name === '*' && !item.receiver)) return undefined;
  if (block && items.length <= MOST_TURNS && /^(?:each|each_with_index|map|collect|flat_map)$/.test(name)) {
    const results = items
      .slice()
      .map((item, index) => run(block, name.endsWith('index') ? [item, plain(index)] : [item]));
    return name.startsWith('each') ? receiver : list(name === 'flat_map' ? flattened(results) : results);
  }
  if (block) return undefined;
  if (name === '<<' || name === 'push') {
    items.push(...args);
    return receiver;
  }
  if (name === '+' && other?.kind === 'list') return list([...items, ...other.items]);
  if (name === '[]' && args.length === 1 && other?.kind === 'plain' && typeof other.value === 'number') {
    return items.at(other.value) ?? NIL;
  }
  if (name === 'join') return joined(items.flatMap((item, index) => (index > 0 && other ? [other, item] : [item])));
  if (name === 'include?' && other?.kind === 'plain' && items.every(({ kind }) => kind === 'plain')) {
    return plain(items.some((item) => (item as Plain).value === other.value));
  }
  if (other) return undefined;
  if (name === 'first' || name === 'last') return items.at(name === 'first' ? 0 : -1) ?? NIL;
  if (name === 'size' || name === 'length' || name === 'count') return plain(items.length);
  if (name === 'flatten') return list(flattened(items));
  if (name === 'compact') return list(items.filter((item) => item.kind !== 'plain' || item.value !== null));
  if (name === 'extract_options!')
    return items.at(-1)?.kind === 'hash' ? items.pop() : { kind: 'hash', entries: new Map() };
  return name === 'to_a' ? receiver : undefined;
}

function flattened(items: readonly Value[]): Value[] {
  return items.flatMap((item) => (item.kind === 'list' ? item.items : [item]));
}

function merged(receiver: Hash, { name, args }: Invocation): Hash {
  const result = name.endsWith('!') ? receiver : { ...receiver, entries: new Map(receiver.entries) };
  for (const other of args) {
    if (other.kind !== 'hash' || other.open) result.open = true;
    for (const [key, value] of other.kind === 'hash' ? other.entries : []) {
      const earlier = result.entries.get(key);
      if (earlier && name.startsWith('reverse')) continue;
      const nests = name.startsWith('deep') && earlier?.kind === 'hash';
      result.entries.set(key, nests ? merged(earlier, { name: 'deep_merge', args: [value] }) : value);
    }
  }
  return result;
}

function ofHash(receiver: Hash, call: Invocation, run: Yield): Value | undefined {
  const { name, args, block } = call;
  const { entries, open: isOpen } = receiver;
  if (/^(?:deep_|reverse_)?merge!?$/.test(name)) return merged(receiver, call);
  if (name === 'to_h' && !block) return receiver;
  const key = textOf(args[0]);
  if (name === '[]=' && args[1]) {
    if (key === undefined) receiver.open = true;
    else entries.set(key, args[1]);
    return args[1];
  }
  if (key !== undefined && /^(?:\[\]|fetch|delete)$/.test(name)) {
    const value = entries.get(key);
    if (name === 'delete') entries.delete(key);
    return value ?? (isOpen ? undefined : (args[1] ?? (block ? run(block, []) : NIL)));
  }
  if (name === 'except' || name === 'slice') {
    const keys = new Set(args.map(textOf));
    return { ...receiver, entries: new Map([...entries].filter(([own]) => keys.has(own) === (name === 'slice'))) };
  }
  if (isOpen) return undefined;
  if (key !== undefined && /^(?:has_)?key\?$/.test(name)) return plain(entries.has(key));
  if (name === 'keys') return list([...entries.keys()].map(plain));
  if (name === 'values') return list([...entries.values()]);
  const pairs = list([...entries].map(([own, value]) => list([plain(own), value])));
  return block ? ofList(pairs, { ...call, name: name === 'each_pair' ? 'each' : name }, run) : undefined;
}

export function builtin(call: Invocation, run: Yield): Value | undefined {
  const { receiver, name, args } = call;
  if (!receiver) return undefined;
  const [other] = args;
  const isText = receiver.kind === 'template' || (receiver.kind === 'plain' && typeof receiver.value === 'string');
  if (name === '+' && other && (isText || (receiver.kind === 'term' && typeof (other as Plain).value === 'string'))) {
    return joined([receiver, other]);
  }
  if (SAME.test(name) && (isText || (receiver.kind !== 'term' && receiver.kind !== 'plain' && name !== 'to_s'))) {
    return receiver;
  }
  const general = ofAny(receiver, call, run);
  if (general) return general;
  if (receiver.kind === 'plain') return ofPlain(receiver, call, run);
  if (receiver.kind === 'list') return ofList(receiver, call, run);
  return receiver.kind === 'hash' ? ofHash(receiver, call, run) : undefined;
}

/** A short range of whole numbers, as a list. */
export function rangeOf(from: Value | undefined, to: Value | undefined, excludesEnd: boolean): List | undefined {
  const [start, end] = [from, to].map((bound) => (bound?.kind === 'plain' ? bound.value : undefined));
  if (typeof start !== 'number' || typeof end !== 'number' || end - start > MOST_TURNS) return undefined;
  return list(Array.from({ length: end - start + (excludesEnd ? 0 : 1) }, (_, index) => plain(start + index)));
}

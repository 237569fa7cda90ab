/** What a request is given, and whether that is blank, a duplicate or ordinary. */
import { underscore } from '../../ruby/inflection.js';
import { callsOf, outlineOf, type Value } from '../../ruby/values.js';
import { type Cast, recordUnder } from './cast.js';
import { type Exchange, type Parameter, UNKNOWN } from './story.js';

export interface Entry {
  key: string;
  value: Value;
  isChoice: boolean;
}

/** Stands for the parameters that `attributes_for` gives. */
export const ALL_ATTRIBUTES = '*';

export function keyOf(name: string): string {
  const last = /\[([^\]]+)\](?:\[\])?$/.exec(name)?.[1] ?? name;
  return underscore(last.trim().replaceAll(/[\s-]+/g, '_')).replaceAll(/_+/g, '_');
}

/** Nested parameters, by their last names. */
export function entriesOf(value: Value | undefined, key = ''): Entry[] {
  if (!value || (value.kind === 'plain' && value.value === null && !key)) return [];
  if (value.kind === 'hash') {
    const rest = value.open ? [{ key: UNKNOWN, value, isChoice: false }] : [];
    return [...[...value.entries].flatMap(([own, one]) => entriesOf(one, keyOf(own))), ...rest];
  }
  const calls = callsOf(value);
  const isWhole = calls[0]?.name === 'attributes_for' && calls.slice(1).every(({ name }) => name === 'merge');
  if (isWhole) {
    const given = calls.flatMap(({ args }) => args.filter(({ kind }) => kind === 'hash'));
    return [{ key: ALL_ATTRIBUTES, value, isChoice: false }, ...given.flatMap((one) => entriesOf(one))];
  }
  const isChoice = value.kind === 'plain' && typeof value.value === 'boolean';
  return [{ key: key || UNKNOWN, value, isChoice }];
}

function isBlank(value: Value): boolean {
  return value.kind === 'plain' && outlineOf(value).trim() === '';
}

function isTaken({ key, value, isChoice }: Entry, cast: Cast): boolean {
  if (isChoice || /(?:^|_)ids?$|password/.test(key)) return false;
  const attribute = value.kind === 'term' ? recordUnder(value) && value.name : cast.holderOf(outlineOf(value));
  return attribute?.replace(/^.*\./, '') === key;
}

export function inputOf(
  entries: readonly Entry[],
  mayRepeat: boolean,
  cast: Cast,
): Pick<Exchange, 'parameters' | 'input'> {
  const parameters = new Map<string, Parameter>();
  for (const { key, value, isChoice } of entries) {
    const spelled = isBlank(value) ? '' : cast.word(value).literal;
    parameters.set(key, { value: /^(?:1|on)$/.test(spelled) && value.kind === 'plain' ? 'true' : spelled, isChoice });
  }
  const isDuplicate = mayRepeat && entries.some((entry) => isTaken(entry, cast));
  for (const { key, value, isChoice } of entries) {
    if (!isChoice && !isBlank(value) && !recordUnder(value)) cast.typed.set(cast.spell(value), `the ${key} entered`);
  }
  const hasBlank = [...parameters.values()].some(({ value }) => value === '');
  return {
    parameters,
    input: entries.length === 0 ? 'none' : hasBlank ? 'blank' : isDuplicate ? 'duplicate' : 'ordinary',
  };
}

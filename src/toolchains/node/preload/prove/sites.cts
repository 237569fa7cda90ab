/** What switched code and the runtime agree on. */

/** `SWITCH("site")` says whether a break of that site is on. */
export const SWITCH = '__testworthSwitch';

/** A break's number is its site's, which ends in 00, plus the index of its stand-in. */
export const PER_SITE = 100;

/** Each with the type that a function must have returned. `nothing` is for one that never returned anything else. */
export const STAND_INS: [text: string, ifSeen?: string][] = [
  ['undefined'],
  ['null'],
  ['Promise.resolve()', 'promise'],
  ['true', 'boolean'],
  ['false', 'boolean'],
  ['0', 'number'],
  ['1', 'number'],
  ['BigInt(0)', 'bigint'],
  ['BigInt(1)', 'bigint'],
  ["'testworth'", 'string'],
  ['[]', 'array'],
  ["['testworth']", 'empty array'],
  ['{}', 'object'],
  ['{ testworth: 1 }', 'empty object'],
  ['() => {}', 'function'],
  ["'testworth'", 'nothing'],
];

export function siteOf(id: string): string {
  return `${id.slice(0, -2)}00`;
}

export function standInOf(id: string): number {
  return Number(id.slice(-2));
}

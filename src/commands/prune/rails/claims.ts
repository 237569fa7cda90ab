/** Puts an outcome into words that an engineer can write an assertion from. */
import { HOLE, outlineOf } from '../ruby/values.js';
import { ANONYMOUS, type Exchange, type Outcome, UNKNOWN } from './story/story.js';
import { partOf } from './story/wording.js';

function isPlain(text: string): boolean {
  return !/[‹…@]/.test(text) && !text.includes(HOLE);
}

/** A test may look for a fragment of a flash, which alone would not say which flash is meant. */
function flashOf({ value }: Outcome, { ending }: Exchange): string | undefined {
  const flash = value && ending?.flashes.find((one) => partOf(one, value) === 'whole');
  return flash && isPlain(outlineOf(flash.text)) ? outlineOf(flash.text) : undefined;
}

function plainPhraseOf(outcome: Outcome, exchange: Exchange): string | undefined {
  const { kind, positive, subject, value, isNarrow } = outcome;
  if (!isPlain(subject) || (value && (value.isPattern || !isPlain(value.literal)))) return undefined;
  const the = positive ? 'the' : 'the absence of the';
  const text = value ? ` "${value.literal}"` : '';
  if (kind === 'flash') return `${the} flash${flashOf(outcome, exchange) ? ` "${flashOf(outcome, exchange)}"` : text}`;
  if (kind === 'text' && !isNarrow) return `${the} text${text}`;
  if (kind === 'prompt') return `${the} confirm prompt${text}`;
  if (kind === 'redirect' && !value && subject.includes('#')) return `${positive ? '' : 'not '}landing on ${subject}`;
  if (kind !== 'count') return undefined;
  return positive
    ? `a change of the ${subject} count${value ? ` by ${value.literal}` : ''}`
    : `an unchanged ${subject} count`;
}

/** Where the outcome cannot be said simply, the assertion says it best. */
export function phraseOf(outcome: Outcome, exchange: Exchange): string {
  const written = outcome.written?.replaceAll(/\s*\n\s*(?=\.)/g, '').replaceAll(/\s+/g, ' ');
  return plainPhraseOf(outcome, exchange) ?? (written ? `\`${written}\`` : `its check of the ${outcome.kind}`);
}

export function requestOf({ destination, label }: Exchange): string {
  return destination ? `${destination.verb} ${destination.path} (${label})` : label;
}

function inputOf({ branch, input, parameters, destination }: Exchange): string {
  const keys = [...parameters.keys()].filter((key) => /^\w+$/.test(key));
  const blank = keys.filter((key) => parameters.get(key)?.value === '');
  if (destination?.verb === 'GET') return keys.length > 0 ? ` with ${keys.join(', ')} set` : '';
  if (branch !== 'invalid' || input === 'none') return '';
  return blank.length > 0
    ? ` with ${blank.join(', ')} blank`
    : ` with ${input === 'ordinary' ? 'invalid' : input} input`;
}

/** A call that was not followed may have signed somebody in. */
function roleOf({ actor }: Exchange, isFollowed: boolean): string {
  if (actor === ANONYMOUS) return isFollowed ? ' when signed out' : '';
  const [role] = /^[\w@.-]+/.exec(actor) ?? [];
  if (!role || actor.startsWith(UNKNOWN)) return '';
  return role === actor ? ` as ${role}` : ` as the same ${role}`;
}

export function circumstanceOf(exchange: Exchange, isFollowed: boolean): string {
  if (exchange.how === 'render') return '';
  const when = exchange.destination?.verb === 'GET' ? 'in' : 'after';
  return `${when} ${requestOf(exchange)}${inputOf(exchange)}${roleOf(exchange, isFollowed)}`;
}

/** Puts an outcome into words that an engineer can write an assertion from. */
import { HOLE, outlineOf } from '../ruby/values.js';
import {
  ANONYMOUS,
  type Exchange,
  isSignIn,
  isWrite,
  type Outcome,
  type Story,
  uncheckedBefore,
  UNKNOWN,
} from './story/story.js';
import { partOf } from './story/wording.js';

const LONGEST_ROLE = 60;
const ORDINALS = ['second', 'third', 'fourth', 'fifth'];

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
  if (kind === 'redirect' && positive && exchange.how === 'visit' && subject === exchange.label && !value)
    return 'the page loading with no redirect';
  if (kind === 'prompt') return `${the} confirm prompt${text}`;
  if (kind === 'redirect' && !value && subject.includes('#')) return `${positive ? '' : 'not '}landing on ${subject}`;
  if (kind !== 'count') return undefined;
  return positive
    ? `a change of the ${subject} count${value ? ` by ${value.literal}` : ''}`
    : `an unchanged ${subject} count`;
}

/** Where an outcome cannot be said simply, the assertion says it best, and then all that it asserts. */
export function phraseOf(outcome: Outcome, exchange: Exchange): string {
  const around = exchange.outcomes.filter(
    ({ written }) => written && outcome.written && written.includes(outcome.written),
  );
  const hard = around.findLast((one) => !plainPhraseOf(one, exchange));
  const written = hard?.written?.replaceAll(/\s*\n\s*(?=\.)/g, '').replaceAll(/\s+/g, ' ');
  if (!written) return plainPhraseOf(outcome, exchange) ?? `its check of the ${outcome.kind}`;
  const { kind, subject } = hard!;
  const isScoped =
    kind === 'text' &&
    subject !== '' &&
    isPlain(subject) &&
    !written.includes(subject) &&
    /^(?:assert|refute)_(?:no_)?(?:text|content)|^expect\(page\)/.test(written);
  return `\`${written}\`${isScoped ? ` within ${subject}` : ''}`;
}

export function requestOf({ destination, label, guessedFrom }: Exchange): string {
  if (!destination) return label;
  const request = `${destination.verb} ${destination.path.replaceAll(HOLE, '…')}`;
  return guessedFrom ? `${guessedFrom} (perhaps ${request}, ${label})` : `${request} (${label})`;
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

/** The user as the test makes it: `member (admin)`. */
function userOf(actor: string): string {
  // `person[admin].user` is a path to the user, and no list of traits.
  const details = /\]\./.test(actor) ? null : /^([\w@.-]+)[[ ](.*)/.exec(actor);
  const named = details ? `${details[1]} (${details[2]!.replace(/\](?= |$)/, ',').replace(/,$/, '')})` : actor;
  if (isPlain(named) && named.length <= LONGEST_ROLE) return named;
  // Too much to say whole: its factory, with those of its traits and attributes that are short and known.
  const factory = /^\w+(?=[[ ])/.exec(actor)?.[0];
  if (!factory) return isPlain(actor) ? `\`${actor}\`` : "the test's own user";
  const known = new Set(actor.match(/(?<=[[(]|, )\w+: [\w:]+(?=[,)\]])|(?<=^\w+\[|, )[a-z_]+(?=[,\]])/g));
  return `${factory} (${[...known, 'set up as in the test'].join(', ')})`;
}

function roleOf(exchange: Exchange, { exchanges, opaque }: Story): string {
  const { actor, branch, outcomes, label } = exchange;
  if (actor.startsWith(UNKNOWN)) return '';
  if (actor !== ANONYMOUS) return ` ${isSignIn(label) ? 'for' : 'as'} ${userOf(actor)}`;
  // Any earlier click, and a call that was not followed, may have signed somebody in.
  const earlier = exchanges.slice(1, exchanges.indexOf(exchange));
  const isCertain = opaque.length === 0 && earlier.every(({ how, destination }) => how === 'visit' && destination);
  const isThePoint = branch === 'denied' || outcomes.some(({ positive }) => !positive);
  return isCertain && isThePoint ? ' when signed out' : '';
}

export function caseOf(exchange: Exchange, story: Story): string {
  const format = exchange.format === 'html' ? '' : ` for ${exchange.format}`;
  return `${requestOf(exchange)}${format}${inputOf(exchange)}${roleOf(exchange, story)}`;
}

/** A write, or a form that goes to no known place, that no check follows is named with the next request that is checked. */
export function circumstanceOf(exchange: Exchange, story: Story): string {
  if (exchange.how === 'render') return '';
  const earlier = story.exchanges.slice(0, story.exchanges.indexOf(exchange));
  const unchecked = uncheckedBefore(exchange, story);
  const writes = unchecked.filter(
    (one) =>
      isWrite(one) || (!one.destination && (one.how === 'submit' || (one.how === 'link' && exchange.how === 'visit'))),
  );
  const first = writes.length > 0 ? `, preceded by ${[...new Set(writes.map(requestOf))].join(', then ')}` : '';
  const own = caseOf(exchange, story);
  // Two states of one page are two cases.
  const times = earlier.filter((one) => one.outcomes.length > 0 && caseOf(one, story) === own).length;
  const again = times > 0 ? ` for the ${ORDINALS[times - 1] ?? `${times + 1}th`} time` : '';
  return `${exchange.destination?.verb === 'GET' && !exchange.guessedFrom ? 'in' : 'after'} ${own}${again}${first}`;
}

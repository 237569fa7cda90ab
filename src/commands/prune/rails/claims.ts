/** Puts an outcome into words that an engineer can write an assertion from. */
import { ANONYMOUS, type Exchange, type Outcome, UNKNOWN } from './story/story.js';

const LONGEST = 90;

/** A record's features, which may nest: `vendor[active: false]`. A selector's attributes have no colon and space. */
const FEATURES = /(?<=\w)\[(?:[\w, ]*|[^[\]]*: [^[\]]*)\](?=[.,\]›]|$)/g;

function cut(text: string, longest: number): string {
  const line = text.replaceAll(/\s+/g, ' ');
  return line.length > longest ? `${line.slice(0, longest - 1)}…` : line;
}

function shortened(text: string): string {
  const bare = text.replaceAll(FEATURES, '').replaceAll(FEATURES, '');
  return cut(bare.replaceAll(/‹(.*?)›/g, '<$1>').replaceAll(/@(?:page|response)\./g, ''), LONGEST);
}

/** Where the outcome cannot be said simply, the assertion says it best. */
export function phraseOf(outcome: Outcome): string {
  const { kind, written } = outcome;
  const phrase = plainPhraseOf(outcome);
  const isSimple = /^(?:text|flash|order|prompt)$/.test(kind) || (kind !== 'other' && !/\w\(|\w\? | eq /.test(phrase));
  return written && (!isSimple || phrase.includes('<?>')) ? `\`${cut(written, 2 * LONGEST)}\`` : phrase;
}

function plainPhraseOf({ kind, positive, subject: spelled, value }: Outcome): string {
  const subject = shortened(spelled);
  const shown = value && shortened(value.literal);
  const text = value?.isPattern ? `/${shown}/` : `"${shown}"`;
  const the = positive ? 'the' : 'the absence of the';
  switch (kind) {
    case 'flash':
      return `${the} flash${value ? ` ${text}` : ''}`;
    case 'text':
      return `${the} text ${text}`;
    case 'order':
      return value ? `${the} text ${text} at ${subject || 'its place in the list'}` : `the order in ${subject}`;
    case 'element':
      return `${the} element ${subject}`;
    case 'redirect':
      return `${positive ? 'landing' : 'not landing'} on ${subject}`;
    case 'count':
      return positive
        ? `a change of the ${subject} count${value ? ` by ${shown}` : ''}`
        : `an unchanged ${subject} count`;
    case 'attribute':
      return value
        ? `${subject} ${positive ? 'being' : 'not being'} ${shown}`
        : `${subject} ${positive ? 'changing' : 'not changing'}`;
    case 'prompt':
      return `${the} confirm prompt ${text}`;
    case 'mail':
      return `${the} mail (${subject})`;
    default:
      return `${positive ? 'that' : 'that not'} ${subject}`;
  }
}

/** A call that was not followed may have signed somebody in. */
export function circumstanceOf({ label, actor, input, branch, destination }: Exchange, isFollowed: boolean): string {
  const given =
    branch === 'invalid' && input !== 'none' ? ` with ${input === 'ordinary' ? 'invalid' : input} input` : '';
  const isUnsure = actor === UNKNOWN || (actor === ANONYMOUS && !isFollowed);
  const role = isUnsure ? '' : actor === ANONYMOUS ? ' when signed out' : ` as ${cut(actor, LONGEST)}`;
  return `${destination?.verb === 'GET' ? 'in' : 'after'} ${shortened(label)}${given}${role}`;
}

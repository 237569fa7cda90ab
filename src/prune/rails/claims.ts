/** Puts an outcome into words that an engineer can write an assertion from. */
import { ANONYMOUS, type Exchange, type Outcome } from './story/story.js';

const LONGEST = 90;

function shortened(text: string): string {
  const line = text
    .replaceAll(/‹(.*?)›/g, '<$1>')
    .replaceAll(/\[[^\]]*: [^\]]*\]/g, '')
    .replaceAll(/@(?:page|response)\./g, '')
    .replaceAll(/\s+/g, ' ');
  return line.length > LONGEST ? `${line.slice(0, LONGEST - 1)}…` : line;
}

export function phraseOf({ kind, positive, subject: written, value }: Outcome): string {
  const subject = shortened(written);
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

export function circumstanceOf({ label, actor, input, branch, destination }: Exchange): string {
  const given =
    branch === 'invalid' && input !== 'none' ? ` with ${input === 'ordinary' ? 'invalid' : input} input` : '';
  const role = actor === ANONYMOUS ? ' when signed out' : ` as ${shortened(actor)}`;
  return `${destination?.verb === 'GET' ? 'in' : 'after'} ${shortened(label)}${given}${role}`;
}

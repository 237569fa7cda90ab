/** What a test does to an element. */
import { fieldOf, stringOf, textOf, type Trail } from '../run/values.js';
import { type Element, elementOf, selectorOf } from './elements.js';

export interface Move {
  kind: 'fill' | 'click' | 'enter' | 'leave';
  element: Element;
  /** What a fill leaves in the field. */
  value: string;
}

const ENTER = /\{enter\}$/i;
const GESTURES: [RegExp, Move['kind']][] = [
  [/^(?:type|fill|clear|pressSequentially|select|selectOptions?|setValue|change|input|check|uncheck)$/, 'fill'],
  [/^(?:click|dblclick|tap|submit|realClick)$/, 'click'],
  [/^press$/, 'enter'],
  [/^blur$/, 'leave'],
];

export function gesturesOf({ name: called, from, args = [] }: Trail): Move[] {
  const name = called === 'trigger' ? textOf(args[0]) : called;
  const kind = GESTURES.find(([pattern]) => pattern.test(name))?.[1];
  if (!kind || !from) return [];
  // Testing Library is given the element, and Playwright's page a selector.
  const own = elementOf(from);
  const isGiven = !own?.length && args.length > 0 && from.name !== 'keyboard';
  const [target, value] = isGiven ? args : [from, args[0]];
  const selector = own && stringOf(target);
  const element = selector ? [selectorOf(selector)] : target?.kind === 'trail' ? elementOf(target) : undefined;
  if (!element) return [];
  if (kind !== 'fill' || name === 'clear') return [{ kind, element, value: '' }];
  const typed = name.endsWith('check') ? `${name}ed` : textOf(fieldOf(fieldOf(value, 'target'), 'value') ?? value);
  const fill: Move = { kind, element, value: typed.replace(ENTER, '') };
  return ENTER.test(typed) ? [fill, { kind: 'enter', element, value: '' }] : [fill];
}

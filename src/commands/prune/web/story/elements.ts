/** One spelling for the ways in which Cypress, Playwright, Testing Library and Vue Test Utils find an element. */
import { fieldOf, HOLE, stepsOf, stringOf, textOf, type Trail, type Value } from '../run/values.js';

export interface Locator {
  by: 'test id' | 'selector' | 'role' | 'label' | 'text' | 'position';
  value: string;
  /** A role's accessible name. */
  name?: string;
}

/** From the outside in. Empty for the whole page. */
export type Element = Locator[];

const QUERY = /^(?:get|find|query)(?:All)?By(\w+)$/;
const SELECTS = /^(?:get|find|findAll|locator|\$\$?|querySelector(?:All)?|waitForSelector|children|filter|closest)$/;
const MOVES = /^(?:first|last|eq|nth|children|parents?|siblings|next|prev|not|or)$/;
const TEST_ID = /^\[data-(?:test(?:-?id)?|cy|qa)[*^$~]?=['"]?([^\]'"]+)['"]?\]?$/;
const PAGES = /^(?:cy|screen|within|mount|component|@testing-library\/.*|@vue\/test-utils.*)$|page$|render|mount/i;

export function selectorOf(selector: string): Locator {
  const id = TEST_ID.exec(selector)?.[1];
  const text = /^text=['"]?(.*?)['"]?$/.exec(selector)?.[1];
  if (id) return { by: 'test id', value: id };
  return text ? { by: 'text', value: text } : { by: 'selector', value: selector };
}

/** A pattern that only spells out words stands for those words. */
export function wordingOf(value: Value | undefined): string {
  const plain = value?.kind === 'pattern' ? value.source.replaceAll(/^\^|\$$/g, '') : undefined;
  return plain && !/(?<!\\)[|*+?([{]|\\\w/.test(plain) ? plain.replaceAll('\\', '') : textOf(value);
}

function locatorsOf({ name, args, from }: Trail): Locator[] {
  const [first, second] = args ?? [];
  const way = QUERY.exec(name)?.[1];
  if (!args) return [];
  if (way === 'TestId') return [{ by: 'test id', value: wordingOf(first) }];
  if (way === 'Role') {
    const label = fieldOf(second, 'name');
    return [{ by: 'role', value: textOf(first), name: label && wordingOf(label) }];
  }
  if (way) return [{ by: way === 'Text' ? 'text' : 'label', value: wordingOf(first) }];
  if (name === 'contains' && from) {
    const hasSelector = second && second.kind !== 'record';
    const text: Locator = { by: 'text', value: wordingOf(hasSelector ? second : first) };
    return hasSelector ? [selectorOf(textOf(first)), text] : [text];
  }
  if (!from && name === 'within' && first?.kind === 'trail') return elementOf(first) ?? [];
  const hasText = fieldOf(args.at(-1), 'hasText');
  const narrowed: Locator[] = hasText ? [{ by: 'text', value: wordingOf(hasText) }] : [];
  if (SELECTS.test(name) && first && first.kind !== 'record') return [selectorOf(stringOf(first) ?? HOLE), ...narrowed];
  if (hasText) return narrowed;
  const isMove = MOVES.test(name) || name === 'filter';
  return isMove ? [{ by: 'position', value: `${name}(${first ? textOf(first) : ''})` }] : [];
}

export function isQuery({ name }: Trail): boolean {
  return QUERY.test(name);
}

/** Nothing when the trail does not lead into a page. */
export function elementOf(trail: Trail): Element | undefined {
  const steps = stepsOf(trail);
  const wrapped = steps.findLast(({ name }) => name === 'wrap');
  const inner = wrapped?.args?.[0];
  if (wrapped) {
    const outer = inner?.kind === 'trail' ? elementOf(inner) : undefined;
    return outer && [...outer, ...steps.slice(steps.indexOf(wrapped)).flatMap(locatorsOf)];
  }
  const isPage = steps.some((one) => PAGES.test(one.name) || isQuery(one) || one.name === 'locator');
  const leaves = steps.some(({ name }) =>
    /^(?:request|task|wait|window|fixture|readFile|exec|getCookies?)$/.test(name),
  );
  return isPage && !leaves ? steps.flatMap(locatorsOf) : undefined;
}

/** The innermost locator that says which element it is. A bare tag, as in `.find('input')`, says least. */
export function identityOf(element: Element): Locator | undefined {
  const named = element.filter(({ by }) => by !== 'position');
  return named.findLast(({ by, value }) => by !== 'selector' || !/^[a-z]+$/.test(value)) ?? named.at(-1);
}

export function sameText(a: string | undefined, b: string | undefined): boolean {
  return a?.toLowerCase() === b?.toLowerCase() && !a?.includes(HOLE);
}

export function sameLocator(a: Locator | undefined, b: Locator | undefined): boolean {
  return Boolean(a && b && a.by === b.by && sameText(a.value, b.value) && sameText(a.name, b.name));
}

export function sameElement(a: Element, b: Element): boolean {
  return a.length === b.length && a.every((locator, index) => sameLocator(locator, b[index]));
}

export function describe(element: Element): string {
  const locator = identityOf(element);
  if (!locator) return 'the page';
  const { by, value, name } = locator;
  if (by === 'label') return `the field "${value}"`;
  if (by === 'role') return name ? `the ${value} "${name}"` : `the ${value}`;
  return by === 'text' ? `the text "${value}"` : `\`${value}\``;
}

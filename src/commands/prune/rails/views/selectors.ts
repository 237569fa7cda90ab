import { selectAll } from 'css-select';
import type { AnyNode, Element } from 'domhandler';
import { HOLE } from '../../ruby/values.js';

/** Sizzle's filters that depend on the screen or on the data. Leaving them out keeps every element that could match. */
const UNDECIDABLE =
  /:(?:visible|hidden|checked|enabled|disabled|first|last|first-child|last-child|first-of-type|last-of-type)(?![\w-])|:(?:eq|nth-child|nth-of-type|nth-last-child)\([^)]*\)/g;

/** A record's key in a selector, which a template computes. */
export const KEYED = /\uFFFC|(?<=[_/=-]["']?)\d+(?![a-z])/;

/** The plain steps and tests of an XPath. Whatever else it has makes a selector that cannot be read. */
export function cssOfXPath(xpath: string): string {
  const text = String.raw`(?:text\(\)|\.|normalize-space\([^,]*?\))`;
  return xpath
    .replaceAll(/("[^"]*"|'[^']*')|\.?\/\/|\/| and |\[\d+\]/g, (sign, quoted?: string) => quoted ?? STEPS[sign] ?? '')
    .replaceAll(new RegExp(String.raw`\[(?:contains\(${text}, *(.*?)\)|${text} *= *(.*?))\]`, 'g'), ':contains($1$2)')
    .replaceAll(/\[contains\(@([\w-]+), *(.*?)\)\]/g, '[$1*=$2]')
    .replaceAll('[@', '[');
}

const STEPS: Record<string, string> = { '//': ' ', './/': ' ', '/': ' > ', ' and ': '][' };

/** `#row_5` as `[id*="row_"]`: only what stands before a key can be compared. A data attribute may be computed too. */
function withoutKeys(selector: string): string {
  return selector.replaceAll(
    /\[([\w-]+)[*^$~]?=["']?([^\]]*)\]|([#.])([\w\uFFFC-]+)/g,
    (whole, ...parts: (string | undefined)[]) => {
      const [name, value, sign, word] = parts;
      const [start, rest] = (value ?? word ?? '').split(KEYED);
      const attribute = name ?? (sign === '#' ? 'id' : 'class');
      if (rest !== undefined) return `[${attribute}*="${start || HOLE}"]`;
      return name?.startsWith('data-') ? `:is(${whole}, [${name}*="${HOLE}"])` : whole;
    },
  );
}

/** Nothing matches a selector that cannot be read. */
export function select(selector: string, root: AnyNode): Element[] {
  const standard = selector
    .replaceAll(UNDECIDABLE, (_, at: number) => (/^[\s>+~,]?$/.test(selector.charAt(at - 1)) ? '*' : ''))
    .trim();
  try {
    const found = standard && !standard.includes(HOLE) ? selectAll<AnyNode, Element>(standard, root) : [];
    return found.length === 0 && (KEYED.test(standard) || standard.includes('[data-'))
      ? selectAll<AnyNode, Element>(withoutKeys(standard), root)
      : found;
  } catch {
    return [];
  }
}

import { selectAll } from 'css-select';
import type { AnyNode, Element } from 'domhandler';

/** Sizzle's filters that depend on the screen or on the data. Leaving them out keeps every element that could match. */
const UNDECIDABLE =
  /:(?:visible|hidden|checked|enabled|disabled|first|last|first-child|last-child|first-of-type|last-of-type)(?![\w-])|:(?:eq|nth-child|nth-of-type|nth-last-child)\([^)]*\)/g;

/** Nothing matches a selector that cannot be read. */
export function select(selector: string, root: AnyNode): Element[] {
  const standard = selector
    .replaceAll(UNDECIDABLE, (_, at: number) => (/^[\s>+~,]?$/.test(selector.charAt(at - 1)) ? '*' : ''))
    .trim();
  try {
    return standard ? selectAll<AnyNode, Element>(standard, root) : [];
  } catch {
    return [];
  }
}

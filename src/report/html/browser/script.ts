import { digits, plural } from '../../terminal/text.js';
import { splitCode } from '../code-spans.js';
import { breakElements, codeElement, element, findingElement, proseNodes } from './finding.js';
import { byId, matchingRows, startList } from './list.js';

function unfoldForPrint(): void {
  let folded: HTMLDetailsElement[] = [];
  window.addEventListener('beforeprint', () => {
    folded = [...document.querySelectorAll('details')].filter(({ open }) => !open);
    for (const details of folded) details.open = true;
  });
  window.addEventListener('afterprint', () => {
    for (const details of folded) details.open = false;
  });
}

const HELPERS = [
  digits,
  plural,
  splitCode,
  element,
  proseNodes,
  codeElement,
  breakElements,
  findingElement,
  byId,
  matchingRows,
];
const ENTRIES = [startList, unfoldForPrint];

/**
 * The compiled text of these functions, so they may use only each other and the browser's globals.
 * A browser drops carriage returns before it checks the hash.
 */
export const PAGE_SCRIPT = ["'use strict';", ...HELPERS, ...ENTRIES, ...ENTRIES.map(({ name }) => `${name}();`)]
  .join('\n')
  .replaceAll('\r', '');

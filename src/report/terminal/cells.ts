/** Text in terminal cells. The Unicode tables take longer to load than a file to audit, and ASCII needs none. */
import { createRequire } from 'node:module';
import type * as StringWidth from 'string-width';

const PRINTABLE_ASCII = /^[ -~]*$/;
const require = createRequire(import.meta.url);
let segmenter: Intl.Segmenter | undefined;
let stringWidth: typeof StringWidth.default | undefined;

export function widthOf(text: string): number {
  if (PRINTABLE_ASCII.test(text)) return text.length;
  stringWidth ??= (require('string-width') as typeof StringWidth).default;
  return stringWidth(text);
}

export function* graphemesOf(text: string): Iterable<string> {
  if (PRINTABLE_ASCII.test(text)) return yield* text;
  for (const { segment } of (segmenter ??= new Intl.Segmenter('en')).segment(text)) yield segment;
}

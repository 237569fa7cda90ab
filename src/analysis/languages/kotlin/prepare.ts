/**
 * Rewrites a file, at the same offsets, into the Kotlin that the grammar reads well. Comments, imports, type arguments
 * and the text of strings go; the lowering reads what it needs of them from the original.
 */
import { type Import, type Span, WILDCARD } from '../../../model/code.js';
import { imported } from '../../syntax/build.js';
import { repaired } from './repairs.js';
import { Scanner, spaces } from './scanner.js';

export interface Prepared {
  text: string;
  comments: Span[];
  imports: Import[];
  namespace: string | undefined;
}

const HEADER = /^[ \t]*(package|import)[ \t]+((?:[\p{L}\w.*]|`[^`\n]+`)+)(?:[ \t]+as[ \t]+([\w`]+))?[ \t]*;?/gmu;

/** The module ends before the first capitalised part, or else before the last part. */
function importOf(at: Span, path: string, alias: string | undefined): Import {
  const parts = path.split('.').filter((part) => part !== 'Companion');
  const last = parts.at(-1) ?? '';
  if (last === WILDCARD) parts.pop();
  const capital = parts.findIndex((part) => /^\p{Lu}/u.test(part));
  const split = capital >= 0 ? capital : parts.length - (last === WILDCARD ? 0 : 1);
  return imported(at, alias ?? last, parts.slice(0, split).join('.'), parts.slice(split));
}

/** The end of the last line that may name a package. */
function endOfHeader(code: string): number {
  const end = code.indexOf('\n', Math.max(code.lastIndexOf('import'), code.lastIndexOf('package')));
  return end < 0 ? code.length : end;
}

export function prepare(original: string): Prepared {
  const scanner = new Scanner(original);
  const imports: Import[] = [];
  let namespace: string | undefined;
  const code = scanner.run();
  const end = endOfHeader(code);
  const header = code
    .slice(0, end)
    .replaceAll(HEADER, (whole, keyword: string, written: string, alias?: string, start = 0) => {
      const path = written.replaceAll('`', '');
      if (keyword === 'package') namespace = path;
      else imports.push(importOf({ start, end: start + whole.length }, path, alias?.replaceAll('`', '')));
      return spaces(whole);
    });
  return { text: `${repaired(header + code.slice(end))}\n`, comments: scanner.comments, imports, namespace };
}

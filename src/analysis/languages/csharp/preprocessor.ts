/** The grammar reads `#if` only around whole statements and members. Every other directive is blanked before parsing. */
import type { Span } from '../../../model/code.js';

const DIRECTIVE =
  /^[ \t]*#[ \t]*(if|elif|else|endif|region|endregion|pragma|nullable|define|undef|warning|error|line)\b.*/gm;
const NO_CODE = /"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)'|\/\/.*|\/\*[^]*?\*\/|^[ \t]*#.*/gm;
const CONTINUATION = /^(?:[^\w[@(]|(?:else|catch|finally|case|default|namespace|get|set|init)\b)/;
const NEVER = /#\s*if\s+false\s*(?:\/\/.*)?$/;
/** How far back the end of the statement before a directive is looked for. */
const LOOK_BACK = 2000;

function codeOf(text: string): string {
  return text.replaceAll(NO_CODE, (found) => (/^["']/.test(found) ? '0' : '')).trim();
}

function isWhole(code: string): boolean {
  const isBalanced = code.split(/[{(]/).length === code.split(/[})]/).length;
  return code === '' || (/[;}]$/.test(code) && isBalanced && !CONTINUATION.test(code));
}

/** What to blank of one `#if` … `#endif`. Where it cuts through a construct, only its first branch stays. */
function unreadableParts(text: string, directives: readonly Span[]): Span[] {
  const [first, second] = directives;
  const last = directives.at(-1);
  if (!first || !second || !last) return [];
  if (NEVER.test(text.slice(first.start, first.end))) return [{ start: first.start, end: second.end }, ...directives];
  const branches = directives.slice(1).map((next, index) => codeOf(text.slice(directives[index]?.end, next.start)));
  const before = codeOf(text.slice(Math.max(0, first.start - LOOK_BACK), first.start));
  if (/(?:^|[;{}])$/.test(before) && branches.every(isWhole)) return [];
  return [first, { start: second.start, end: last.end }];
}

export function withoutStrayDirectives(text: string): string {
  const blanked: Span[] = [];
  const open: Span[][] = [];
  for (const { 0: line, 1: keyword, index } of text.matchAll(DIRECTIVE)) {
    const span = { start: index, end: index + line.length };
    if (keyword === 'if') open.push([span]);
    else if (keyword === 'elif' || keyword === 'else') open.at(-1)?.push(span);
    else if (keyword === 'endif') blanked.push(...unreadableParts(text, [...(open.pop() ?? []), span]));
    else blanked.push(span);
  }
  let result = '';
  for (const { start, end } of blanked.toSorted((a, b) => a.start - b.start)) {
    result += text.slice(result.length, start);
    result += text.slice(result.length, end).replaceAll(/[^\n]/g, ' ');
  }
  return result + text.slice(result.length);
}

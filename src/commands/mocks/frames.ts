/** The opening and closing lines of a suite, a test or a hook, read from its text. */
import type { Span } from '../../model/code.js';
import type { Lines } from '../../model/lines.js';

/** A brace that opens no argument, `do`, an arrow or a colon, with any parameters of the block. */
const OPENS_A_BODY = /(?:(?<![(,]\s?)\{|\bdo)(?:\s*\|[^|]*\||[\w\s,]*(?:->|\bin))?$|(?:=>|\S:)$/;
const HAS_NO_CLOSER = /(?::|=>)$/;
const ANNOTATION = /^(?:@|#?\[)/;
const GOES_ON_WITH_THE_HEAD = /^(?:\{|=>|->|(?:throws|where)\b)/;
const ONLY_CLOSES = /^(?:end\b|[\s)\]};,])+$/;

/** `code` has no comments. The last line is in the frame only where it holds nothing else. */
export function frameOf({ start, end, nameStart }: Span & { nameStart?: number }, code: Lines): number[] {
  const textOf = (line: number): string => code.textOf(line).trim();
  const last = code.lineAt(Math.max(start, end - 1));
  const first = code.lineAt(start);
  if (first === last) return [];
  const head = endOfHead(Math.max(first, code.lineAt(nameStart ?? start)), last, textOf);
  const frame: number[] = [];
  for (let line = first; line <= head && line < last; line += 1) frame.push(line);
  if (HAS_NO_CLOSER.test(textOf(head)) || !ONLY_CLOSES.test(textOf(last))) return frame;
  // With one argument a line, the body closes before the call does.
  const closesTwice = textOf(last).startsWith(')') && /^\},?$/.test(textOf(last - 1));
  return [...frame, ...(closesTwice ? [last - 1] : []), last];
}

/** The line on which the body opens: annotations and parameters can take several. */
function endOfHead(from: number, last: number, textOf: (line: number) => string): number {
  let depth = 0;
  let inAnnotation = false;
  for (let line = from; line <= last; line += 1) {
    const text = textOf(line);
    if (OPENS_A_BODY.test(text) && !(inAnnotation && depth > 0)) return line;
    if (depth <= 0) inAnnotation = ANNOTATION.test(text);
    depth += text.split('(').length - text.split(')').length;
    const goesOn = depth > 0 || inAnnotation || text.endsWith(',') || GOES_ON_WITH_THE_HEAD.test(textOf(line + 1));
    if (!goesOn) return line;
  }
  return from;
}

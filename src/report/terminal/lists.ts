import { firstOf } from '../audit-text.js';
import type { View } from '../view.js';
import { escapeControls } from './escape.js';
import { palette } from './palette.js';
import { columns } from './text.js';

/** Plain rows under a heading that is painted already. Without --verbose, at most `most` of them. */
export function listBlock(heading: string[], rows: string[], most: number, view: View): string[] {
  if (rows.length === 0) return [];
  const { first, rest } = firstOf(rows, view.verbose ? Infinity : most);
  return [...heading, ...[...first.map(escapeControls), ...rest].map((row) => `  ${row}`)];
}

/** The file comes last, so that a long path moves no figure. The columns from `numbersFrom` on are set to the right. */
export function fileTable(
  { title, heads, most, numbersFrom = 0 }: { title: string; heads: string[]; most: number; numbersFrom?: number },
  files: { file: string; figures: string[] }[],
  view: View,
): string[] {
  const paint = palette(view.color);
  const [head, ...figures] = columns([heads, ...files.map((each) => each.figures)], numbersFrom);
  const rows = files.map(({ file }, index) => `${figures[index]}  ${file}`);
  return listBlock([paint.bold(title), `  ${paint.dim(`${head}  File`)}`], rows, most, view);
}

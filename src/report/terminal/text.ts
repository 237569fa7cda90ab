/** Groups digits the same way in every locale. */
export function digits(count: number): string {
  return String(count).replaceAll(/\B(?=(\d{3})+$)/g, ',');
}

export function plural(count: number, noun: string): string {
  return `${digits(count)} ${noun}${count === 1 ? '' : 's'}`;
}

/** Breaks at spaces. A word longer than the width keeps a line to itself. */
export function wrap(text: string, width: number): string[] {
  const lines: string[] = [];
  for (const word of text.split(' ')) {
    const last = lines.at(-1);
    if (last !== undefined && last.length + 1 + word.length <= width) lines[lines.length - 1] = `${last} ${word}`;
    else lines.push(word);
  }
  return lines;
}

/** Wraps text beside a label that is `indent` cells wide. */
export function hang(label: string, indent: number, text: string, width: number): string[] {
  return wrap(text, Math.max(width - indent, 30)).map((line, index) => (index ? ' '.repeat(indent) : label) + line);
}

export function longest(texts: readonly string[]): number {
  return texts.reduce((most, text) => Math.max(most, text.length), 0);
}

/** Joins blocks of lines with a blank line between them, leaving out empty ones. */
export function page(blocks: readonly string[][]): string {
  const texts = blocks.filter((lines) => lines.length > 0).map((lines) => `${lines.join('\n')}\n`);
  return texts.join('\n');
}

/** Pads plain cells into columns. Those from `numbersFrom` on are set to the right. */
export function columns(rows: readonly string[][], numbersFrom = Infinity): string[] {
  const widths = (rows[0] ?? []).map((_, index) => longest(rows.map((cells) => cells[index] ?? '')));
  const pad = (cell: string, index: number): string =>
    index < numbersFrom ? cell.padEnd(widths[index]!) : cell.padStart(widths[index]!);
  return rows.map((cells) => cells.map(pad).join('  ').trimEnd());
}

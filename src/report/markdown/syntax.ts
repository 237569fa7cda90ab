/** GitHub's Markdown, for any command. What `text`, `code` and `prose` give is safe in a table cell too. */
import { escapeControls } from '../terminal/escape.js';
import { longest } from '../terminal/text.js';

const ENTITIES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '|': '&#124;' };

/**
 * GitHub looks for mentions, issue numbers, emoji and addresses after it has undone all escapes, so only a
 * zero-width space keeps them from becoming links and notifications.
 */
const LINK_START = /@(?=\w)|#(?=\d)|\bGH-(?=\d)|:(?=\/\/|[\w+-]+:)|\bwww(?=\.)/gi;

function html(raw: string): string {
  return escapeControls(raw)
    .replaceAll(LINK_START, '$&\u200B')
    .replaceAll(/[&<>|]/g, (character) => ENTITIES[character]!)
    .replaceAll('\u200B', '&#8203;');
}

/** Any text, shown as it is on one line. */
export function text(raw: string): string {
  return html(raw)
    .replaceAll(/[\\`*_[\]~$]/g, '\\$&')
    .replace(/^( *)([#+=-])/, '$1\\$2')
    .replace(/^( *\d+)([.)])(?= |$)/, '$1\\$2');
}

function backticksAround(content: string, fewest: number): string {
  return '`'.repeat(Math.max(fewest, longest(content.match(/`+/g) ?? []) + 1));
}

/** Any text, as inline code. */
export function code(raw: string): string {
  // In a code span, a pipe is spelled one way inside a table and another outside.
  if (raw === '' || raw.includes('|')) return `<code>${text(raw)}</code>`;
  const content = escapeControls(raw);
  const ticks = backticksAround(content, 1);
  const pad = /^[` ]|[` ]$/.test(content) ? ' ' : '';
  return ticks + pad + content + pad + ticks;
}

/** A message whose `backticks` mark code. Nothing else in it is markup. */
export function prose(raw: string): string {
  const parts = raw.split(/(?<!`)`([^`]+)`(?!`)/);
  return parts.map((part, index) => (index % 2 === 1 ? code(part) : text(part))).join('');
}

/** Raw lines in a fence that none of them can close. */
export function codeBlock(lines: readonly string[], language = ''): string[] {
  const content = lines.map((line) => escapeControls(line.replaceAll('\t', '    ')).trimEnd());
  const fence = backticksAround(content.join('\n'), 3);
  return [fence + language, ...content, fence];
}

/** Cells are Markdown already. Columns from `numbersFrom` on are set to the right. */
export function table(header: readonly string[], rows: readonly string[][], numbersFrom = header.length): string[] {
  const rule = header.map((_, index) => (index < numbersFrom ? '---' : '--:'));
  return [header, rule, ...rows].map((cells) => `| ${cells.join(' | ')} |`);
}

/** Items are Markdown already. */
export function bullets(items: readonly string[]): string[] {
  return items.map((item) => `- ${item}`);
}

/** Blocks of lines as one block, with a blank line between them. Empty ones are left out. */
export function stack(...blocks: readonly string[][]): string[] {
  return blocks.filter((lines) => lines.length > 0).flatMap((lines, index) => (index ? ['', ...lines] : lines));
}

/** A part that folds. The summary is raw text, and the body is Markdown. */
export function details(summary: string, body: string[], open = false): string[] {
  return stack([`<details${open ? ' open' : ''}>`, `<summary>${html(summary)}</summary>`], body, ['</details>']);
}

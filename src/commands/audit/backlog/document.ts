/** A backlog file, which belongs to the team: every byte that it has stays as it is. */
import { InputError } from '../../../model/errors.js';
import type { Finding } from '../../../model/findings.js';
import { COLUMNS, detailSection, EXCERPT_LINE, FINDING_MARKER, indexRow } from './entry.js';

const VERSION = 1;
const VERSION_MARKER = /^<!-- testworth-backlog (\d+) -->/gm;
/** The marker and the table below it, up to the end of its last row. */
const INDEX = /^<!-- testworth-backlog \d+ -->\s*^(\|.*)(?:\r?\n\|.*)+/m;

export function isBacklog(bytes: Buffer): boolean {
  return INDEX.test(bytes.toString());
}

/** Text is held as Latin-1, where each byte is one character, so that any encoding passes through unchanged. */
export class BacklogDocument {
  readonly #text: string;

  constructor(name: string, bytes: Buffer | undefined) {
    this.#text = bytes?.toString('latin1') ?? '';
    if (this.#text.includes('\0')) {
      throw new InputError(`Cannot add to ${name}: it is not UTF-8 text. Convert it, or pass another --backlog-file.`);
    }
    for (const [, version] of this.#text.matchAll(VERSION_MARKER)) {
      if (Number(version) <= VERSION) continue;
      throw new InputError(`Cannot add to ${name}: it has format ${version}. Upgrade testworth.`);
    }
  }

  /** The ids of the findings that it holds, by fingerprint. */
  recorded(): Map<string, string> {
    return new Map([...this.#text.matchAll(FINDING_MARKER)].map(([, fingerprint, id]) => [fingerprint!, id!]));
  }

  adding(findings: readonly Finding[]): { bytes: Buffer; ids: string[] } {
    const ids = this.#nextIds(findings.length);
    const eol = /\r?\n/.exec(this.#text)?.[0] ?? '\n';
    const encoded = (lines: string[]): string => Buffer.from(lines.join(eol)).toString('latin1');
    const append = (before: string, lines: string[]): string => {
      const gap = before === '' || /\n\r?\n$/.test(before) ? '' : eol.repeat(before.endsWith('\n') ? 1 : 2);
      return before + gap + encoded(lines) + eol;
    };
    const text = INDEX.test(this.#text) ? this.#text : append(this.#text, emptyIndex(this.#text === ''));
    const index = INDEX.exec(text)!;
    const headings = index[1]!
      .replaceAll(/^\||\|\s*$/g, '')
      .split('|')
      .map((heading) => heading.trim());
    const rows = findings.map((finding, at) => indexRow(ids[at]!, finding, headings));
    const end = index.index + index[0].length;
    const indexed = text.slice(0, end) + eol + encoded(rows) + text.slice(end);
    const sections = findings.flatMap((finding, at) => ['', ...detailSection(ids[at]!, finding)]).slice(1);
    return { bytes: Buffer.from(append(indexed, sections), 'latin1'), ids };
  }

  /** They follow the highest id, and keep its leading zeros. */
  #nextIds(count: number): string[] {
    let highest = '0';
    for (const [digits] of this.#text.replaceAll(EXCERPT_LINE, '').matchAll(/(?<=(?<![A-Za-z\d-])TEST-)\d+/g)) {
      if (BigInt(digits) > BigInt(highest)) highest = digits;
    }
    const idAt = (index: number): string => String(BigInt(highest) + BigInt(index + 1)).padStart(highest.length, '0');
    return Array.from({ length: count }, (_, index) => `TEST-${idAt(index)}`);
  }
}

function emptyIndex(isNewFile: boolean): string[] {
  return [
    ...(isNewFile ? ['# Refactoring backlog', ''] : []),
    '## Test findings',
    '',
    `<!-- testworth-backlog ${VERSION} -->`,
    '',
    `| ${COLUMNS.join(' | ')} |`,
    `|${' --- |'.repeat(COLUMNS.length)}`,
  ];
}

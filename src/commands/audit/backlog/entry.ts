/** What the backlog says of one finding, as Markdown. */
import type { Finding } from '../../../model/findings.js';
import { findRule } from '../../../rules/index.js';

export const COLUMNS = ['ID', 'Severity', 'Rule', 'Place', 'Effort', 'Status'];
export const FINDING_MARKER = /^<!-- testworth-finding (\w+) (TEST-\d+) -->/gm;
/** An excerpt's lines start with their numbers, so none can pass for a marker, a table or the end of the fence. */
export const EXCERPT_LINE = /^ *\d+ \|.*/gm;

function visible(text: string): string {
  return text.replaceAll(/[\p{Cc}\p{Bidi_Control}\u2028\u2029]/gu, (character) => (character === '\t' ? '\t' : ' '));
}

/** The dash of a ticket such as TEST-4711 is escaped too, so that it is not taken for one of the file's ids. */
function asText(text: string): string {
  return visible(text).replaceAll(/[\\`*_[\]<>|&~$@#]|(?<=TEST)-/g, '\\$&');
}

function placeOf({ file, line, excerpt }: Finding): string {
  if (file === '.') return 'the whole suite';
  return asText(excerpt.lines.length > 0 ? `${file}:${line}` : file);
}

/** The cells follow the table's own headings, which a person may have changed. */
export function indexRow(id: string, finding: Finding, headings: readonly string[]): string {
  const { severity, rule, effort } = finding;
  const values = [id, severity, rule, placeOf(finding), effort, 'open'];
  const cells = headings.map((heading, index) => {
    const known = COLUMNS.findIndex((column) => column.toLowerCase() === heading.toLowerCase());
    return values[known] ?? (index === 0 ? id : '');
  });
  return `| ${cells.join(' | ')} |`;
}

export function detailSection(id: string, finding: Finding): string[] {
  const { rule, severity, effort, message, fix, fingerprint, excerpt } = finding;
  const width = String(excerpt.firstLine + excerpt.lines.length - 1).length;
  const code = excerpt.lines.map((line, index) =>
    `${String(excerpt.firstLine + index).padStart(width)} | ${visible(line)}`.trimEnd(),
  );
  const why = findRule(rule)?.why;
  return [
    `### ${id}: ${rule} in ${placeOf(finding)}`,
    '',
    `<!-- testworth-finding ${fingerprint} ${id} -->`,
    '',
    `- Finding: ${asText(message)}`,
    `- Severity: ${severity}`,
    `- Effort: ${effort}`,
    ...(why ? [`- Why it matters: ${why}`] : []),
    // A rule's own advice is Markdown; any other may quote the repository.
    `- Fix: ${fix === findRule(rule)?.fix ? fix : asText(fix)}`,
    ...(code.length > 0 ? ['', '```text', ...code, '```'] : []),
  ];
}

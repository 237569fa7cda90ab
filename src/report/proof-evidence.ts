/** What running has shown about one finding, for every format. Nothing here is escaped. */
import type { Finding } from '../model/findings.js';
import type { ProofFinding, TestPlace } from '../model/proof.js';
import { digits, plural } from './terminal/text.js';

const NAMED = 3;
const LONGEST_LINE = 400;

export interface BreakRow {
  /** `…` stands for lines that are cut. */
  sign: ' ' | '-' | '+' | '…';
  /** Null for what the file does not have. */
  line: number | null;
  text: string;
}

export interface ShownBreak {
  /** Null where it is the finding's own code, which then needs no excerpt. */
  elsewhere: string | null;
  rows: BreakRow[];
}

export function isOfProof(finding: Finding): finding is ProofFinding {
  return 'passedCount' in finding;
}

function isOnTest({ rule }: Finding): boolean {
  return rule === 'test-misses-subject';
}

function commonLength(a: readonly string[], b: readonly string[]): number {
  let length = 0;
  while (length < a.length && a[length] === b[length]) length += 1;
  return length;
}

function capped(rows: BreakRow[], most: number): BreakRow[] {
  if (rows.length <= most + 1) return rows;
  return [...rows.slice(0, most), { sign: '…', line: null, text: `${digits(rows.length - most)} more lines` }];
}

/** The break as a diff, with at most about `most` lines of each side. */
export function breakOf(finding: Finding, most: number): ShownBreak | null {
  if (!isOfProof(finding) || !finding.break) return null;
  const { file, line, before, after } = finding.break;
  const head = commonLength(before, after);
  const tail = commonLength(before.slice(head).toReversed(), after.slice(head).toReversed());
  const rows = (sign: BreakRow['sign'], lines: string[], from: number, to: number): BreakRow[] =>
    lines.slice(from, to).map((text, index) => ({
      sign,
      line: sign === '+' ? null : line + from + index,
      text: text.slice(0, LONGEST_LINE),
    }));
  const end = before.length - tail;
  const elsewhere = isOnTest(finding) || file !== finding.file ? `${file}:${line}` : null;
  // A body may start below the head of its function, as in Python.
  const { firstLine, lines: own } = finding.excerpt;
  const heading = own.slice(0, elsewhere === null ? Math.max(line - firstLine, 0) : 0);
  return {
    elsewhere,
    rows: [
      ...heading.map((text, index): BreakRow => ({ sign: ' ', line: firstLine + index, text })),
      ...capped(rows(' ', before, 0, head), most),
      ...capped(rows('-', before, head, end), most),
      ...capped(rows('+', after, head, after.length - tail), most),
      ...rows(' ', before, end, end + 1),
    ],
  };
}

export function diffLines({ rows }: ShownBreak): string[] {
  return rows.map(({ sign, text }) => `${sign} ${text.replaceAll('\t', '    ')}`);
}

export function testPlace({ file, line }: TestPlace): string {
  return file === null ? '' : `${file}${line === null ? '' : `:${line}`}`;
}

function testText(test: TestPlace): string {
  return `"${test.name}"${test.file === null ? '' : ` (${testPlace(test)})`}`;
}

function someOf(names: string[], count: number): string {
  const named = names.slice(0, NAMED);
  return named.join(', ') + (count > named.length ? ` and ${digits(count - named.length)} more` : '');
}

/** The tests that ran and passed and the place for the missing check, or what proves an audit's finding. */
export function proofOf(finding: Finding): [label: string, text: string][] {
  if (finding.proved) {
    const names = finding.proved.functions.map((name) => `\`${name}\``);
    return [['Proved', `in \`testworth prove\`, the test passed with ${someOf(names, names.length)} emptied`]];
  }
  // Of a finding on a test, both would only name that test again.
  if (!isOfProof(finding) || isOnTest(finding)) return [];
  const { passed, passedCount, nearest } = finding;
  const names = passed.map(({ name }) => `"${name}"`);
  const facts: [string, string | null][] = [
    [
      'Passed',
      passedCount > 0 ? `${plural(passedCount, 'test')} with this break: ${someOf(names, passedCount)}` : null,
    ],
    ['Nearest test', nearest && testText(nearest)],
  ];
  return facts.filter((fact): fact is [string, string] => fact[1] !== null);
}

/** For the formats that have only plain lines. */
export function proofNotes(finding: Finding): string[] {
  const shown = breakOf(finding, 6);
  return [
    ...(shown ? [`The break${shown.elsewhere === null ? '' : `, at ${shown.elsewhere}`}:`, ...diffLines(shown)] : []),
    ...proofOf(finding).map(([label, text]) => `${label}: ${text}.`),
  ];
}

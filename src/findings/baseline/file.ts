/** The stored form of a baseline. */
import { existingBytes } from '../../host/bytes.js';
import { decode } from '../../host/decode.js';
import { InputError } from '../../model/errors.js';
import { SEVERITIES, type Severity } from '../../model/findings.js';
import { compareText } from '../../model/words.js';

const VERSION = 1;

export interface Entry {
  file: string;
  rule: string;
  test?: string;
  /** Missing where the severity says nothing about the finding itself. */
  severity?: Severity;
  confidence?: 'low';
  /** How much a finding that can grow affected then. */
  extent?: number;
  fingerprint: string;
}

function isEntry(value: unknown): value is Entry {
  const { file, rule, fingerprint, severity, extent = 0 } = (value ?? {}) as Partial<Entry>;
  const hasTexts = [file, rule, fingerprint].every((field) => typeof field === 'string');
  return hasTexts && typeof extent === 'number' && (severity === undefined || SEVERITIES.includes(severity));
}

export function entriesIn(text: string): Entry[] {
  if (/^<{7} /m.test(text)) throw new Error('it holds a merge conflict');
  let data: { testworthBaseline?: unknown; findings?: unknown } | null;
  try {
    data = JSON.parse(text);
  } catch {
    throw new Error('it is not valid JSON');
  }
  const { testworthBaseline: version, findings } = data ?? {};
  if (typeof version === 'number' && version > VERSION) {
    throw new Error(`it has format ${version}, which needs a newer testworth`);
  }
  if (version !== VERSION || !Array.isArray(findings)) throw new Error('it is not a testworth baseline');
  const broken = findings.findIndex((entry) => !isEntry(entry));
  if (broken >= 0) throw new Error(`its entry ${broken + 1} is malformed`);
  return findings;
}

/** Undefined where there is no such file. */
export function readBaseline(path: string): Entry[] | undefined {
  const bytes = existingBytes(path);
  if (!bytes) return undefined;
  try {
    return entriesIn(decode(bytes));
  } catch (error) {
    throw new InputError(
      `Cannot use the baseline ${path}: ${(error as Error).message}. Mend it, or replace it with --update-baseline --force.`,
    );
  }
}

function inOrder(a: Entry, b: Entry): number {
  return compareText(a.file, b.file) || compareText(a.rule, b.rule) || compareText(a.fingerprint, b.fingerprint);
}

/** One entry a line, in a fixed order and with no totals, so that branches merge. */
export function baselineText(entries: readonly Entry[]): string {
  const rows = entries
    .toSorted(inOrder)
    .map(({ file, rule, test, severity, confidence, extent, fingerprint }) =>
      JSON.stringify({ file, rule, test, severity, confidence, extent, fingerprint }),
    );
  const list = rows.length > 0 ? `[\n    ${rows.join(',\n    ')}\n  ]` : '[]';
  return `{\n  "testworthBaseline": ${VERSION},\n  "findings": ${list}\n}\n`;
}

/** Gives a rule's problems their place, excerpt and fingerprint. */
import { hash } from 'node:crypto';
import type { Span } from '../model/code.js';
import { type Excerpt, type Finding, type FixableFinding, type Place, SEVERITIES } from '../model/findings.js';
import type { Lines } from '../model/lines.js';
import type { TestFile } from '../model/tests.js';
import { compareText } from '../model/words.js';
import type { Problem, Rule } from '../rules/rule.js';
import { evidenceAt, withoutStyle } from './evidence.js';

const EXCERPT_LINES = 4;
const EXCERPT_COLUMNS = 400;

export function fingerprintOf(...parts: (string | number)[]): string {
  return hash('sha256', JSON.stringify(parts)).slice(0, 20);
}

export function placedFingerprint(rule: string, file: string, { names, evidence, occurrence }: Place): string {
  return fingerprintOf(rule, file, names === undefined ? '' : withoutStyle(file + names), evidence, occurrence);
}

/** Whether a rule only builds on the findings of others, from the whole suite. */
export function isDerived(rule: Rule): boolean {
  return rule.checkSuite !== undefined && !rule.checkFile;
}

export function findingsOf(rule: Rule, problems: Iterable<Problem>, source: TestFile, lines: Lines): FixableFinding[] {
  const inOrder = [...problems];
  if (inOrder.length === 0) return [];
  inOrder.sort((a, b) => a.at.start - b.at.start);
  const file = source.path;
  const occurrences = new Map<string, number>();
  return inOrder.map(
    ({ at, about, message, fix, severity = rule.severity, confidence, isGuessed, edit, extent, mock }) => {
      const evidence = evidenceAt(at, source, lines.text);
      const names = about?.identity.slice(file.length);
      const key = `${withoutStyle(names ?? '')} ${evidence}`;
      const occurrence = occurrences.get(key) ?? 0;
      occurrences.set(key, occurrence + 1);
      const place = { names, evidence, occurrence };
      const { line, column, endLine, endColumn, excerpt } = placeOf(at, lines);
      return {
        rule: rule.id,
        severity: isGuessed && severity === 'critical' ? 'high' : severity,
        confidence: confidence ?? 'high',
        file,
        line,
        column,
        endLine,
        endColumn,
        test: about?.name ?? null,
        message,
        fix: fix ?? rule.fix,
        fingerprint: placedFingerprint(rule.id, file, place),
        excerpt,
        effort: rule.effort,
        baselined: false,
        ...(mock &&
          rule.priority && {
            mock: { priority: rule.priority, ...mock, scopes: mock.scopes.map((span) => lineRange(span, lines)) },
          }),
        edit,
        place,
        extent,
      };
    },
  );
}

/** A finding about a whole file or the whole suite, with no code to show. `identity` keeps it apart from its like. */
export function findingAbout(rule: Rule, file: string, identity: string, said: Omit<Problem, 'at'>): FixableFinding {
  return {
    rule: rule.id,
    severity: said.severity ?? rule.severity,
    confidence: said.confidence ?? 'high',
    file,
    line: 1,
    column: 1,
    endLine: 1,
    endColumn: 1,
    test: null,
    message: said.message,
    fix: said.fix ?? rule.fix,
    fingerprint: fingerprintOf(rule.id, file, identity),
    excerpt: { firstLine: 1, lines: [] },
    effort: rule.effort,
    baselined: false,
  };
}

export function placeOf(
  at: Span,
  lines: Lines,
): Pick<Finding, 'line' | 'column' | 'endLine' | 'endColumn' | 'excerpt'> {
  const [line, endLine] = lineRange(at, lines);
  const [column, endColumn] = [lines.columnAt(at.start), lines.columnAt(Math.max(at.start, at.end - 1)) + 1];
  return { line, column, endLine, endColumn, excerpt: excerptOf(lines, line, endLine) };
}

function lineRange({ start, end }: Span, lines: Lines): [number, number] {
  return [lines.lineAt(start), lines.lineAt(Math.max(start, end - 1))];
}

function excerptOf(lines: Lines, firstLine: number, endLine: number): Excerpt {
  const lastLine = Math.min(lines.count, Math.max(endLine, firstLine + 2), firstLine + EXCERPT_LINES - 1);
  const shown: string[] = [];
  for (let line = firstLine; line <= lastLine; line += 1) shown.push(lines.textOf(line).slice(0, EXCERPT_COLUMNS));
  while (shown.length > 1 && shown.at(-1)?.trim() === '') shown.pop();
  return { firstLine, lines: shown };
}

export function byPlace(a: Finding, b: Finding): number {
  return compareText(a.file, b.file) || a.line - b.line || a.column - b.column || compareText(a.rule, b.rule);
}

export function worstFirst(a: Finding, b: Finding): number {
  return SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity) || byPlace(a, b);
}

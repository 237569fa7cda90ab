/** Finds the lines of a test file that verify something. */
import type { Span } from '../../model/code.js';
import { Lines } from '../../model/lines.js';
import type { FileRole } from '../../model/project.js';
import type { TestFile } from '../../model/tests.js';
import { frameOf } from './frames.js';

/** By line number: 1 for a verification line. */
export type LineMask = Uint8Array;

export function verificationLines(file: TestFile, source: Lines, role: FileRole): LineMask {
  const code = new Lines(blanked(source.text, [...file.comments, ...file.imports]));
  const mask = new Uint8Array(code.count + 1);
  for (const { start, end } of role === 'source' ? inlineTestCode(file) : [{ start: 0, end: code.text.length }]) {
    const last = code.lineAt(Math.max(start, end - 1));
    for (let line = code.lineAt(start); line <= last; line += 1) mask[line] = Number(/[^\s;]/.test(code.textOf(line)));
  }

  const tests = [...file.tests, ...file.uncollected];
  const checks = file.tests.flatMap(({ behaviour }) => behaviour?.checks ?? []);
  // A line on which a test has code of its own is more than a frame.
  const kept = new Set([
    ...checks.map(({ start }) => code.lineAt(start)),
    ...tests.flatMap(({ start, end }) => (code.lineAt(start) === code.lineAt(end - 1) ? code.lineAt(start) : [])),
  ]);
  for (const block of [...file.suites, ...tests, ...file.hooks]) {
    for (const line of frameOf(block, code)) if (!kept.has(line)) mask[line] = 0;
  }
  return mask;
}

/** A module of production code can hold a module of tests, and is no test code for that. */
function inlineTestCode({ suites, tests, uncollected, hooks }: TestFile): Span[] {
  const withTests = new Set(tests.map(({ suite }) => suite));
  const modules = suites.filter(({ name }, index) => withTests.has(index) || /(?:^|_)tests?(?:_|$)/.test(name));
  return [...modules, ...tests, ...uncollected, ...hooks];
}

/** Keeps every offset and line break. */
function blanked(text: string, spans: readonly Span[]): string {
  let result = '';
  let from = 0;
  for (const { start, end } of spans.toSorted((a, b) => a.start - b.start)) {
    if (end <= from) continue;
    const first = Math.max(from, start);
    result += text.slice(from, first) + text.slice(first, end).replaceAll(/[^\r\n]/g, ' ');
    from = end;
  }
  return result + text.slice(from);
}

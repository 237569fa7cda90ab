/** The edits that take tests out of a file, and leave all else meaning what it did. */
import type { CodeFile } from '../../../analysis/languages/contract/names.js';
import type { Code, Edit, Span } from '../../../model/code.js';
import { walk } from '../../../model/traverse.js';
import { heredocsBelow, lineEnd, lineStart, tidied } from './lines.js';

/** In JavaScript, a line that starts so continues the one before it. */
const CONTINUES = /^[([`+\-/*]/;

export function removalsOf(file: CodeFile, tests: readonly Span[]): Edit[] {
  const edits = tests.flatMap((test) => removalOf(file, test)).toSorted((a, b) => a.start - b.start);
  return tidied(file.text, edits).map((edit) =>
    joinsStatements(file, edit) ? { ...edit, text: `;${edit.text}` } : edit,
  );
}

function removalOf(file: CodeFile, test: Span): Edit[] {
  const isRuby = file.language === 'ruby';
  const { statement, parent } = statementOf(file, test);
  const { start, end } = statement;
  const heredocs = isRuby ? heredocsBelow(file, statement) : [];
  const before = codeBefore(file, start);
  const after = file.text.slice(end, lineEnd(file.text, end));
  const semicolon = /^[ \t]*;/.exec(after)?.[0].length ?? 0;

  // Where something has to stand, an empty value or block does.
  const isValue = parent !== undefined && !holdsStatements(parent, statement);
  const isBranchOfTernary = parent?.kind === 'block' && /(?:\?|:)$/.test(before);
  if (isValue || isBranchOfTernary || (!isRuby && /(?:=>|\()$/.test(before))) {
    const stand = isRuby ? 'nil' : before.endsWith('=>') ? '{}' : 'undefined';
    return [{ start, end, text: stand }, ...heredocs];
  }
  const isBareBody =
    parent?.kind === 'block' && parent.arms.some((arm) => arm[0] === statement) && !/[{;}]$/.test(before);
  if (!isRuby && isBareBody) return [{ start, end: end + semicolon, text: '{}' }];

  const from = lineStart(file.text, start);
  const rest = after.slice(semicolon);
  const isAlone = file.text.slice(from, start).trim() === '' && (isRuby ? /^\s*(?:#|$)/ : /^\s*(?:\/\/|$)/).test(rest);
  if (isAlone) return [{ start: from, end: end + after.length, text: '' }, ...heredocs];
  return [{ start, end: end + semicolon + /^[ \t]*/.exec(rest)![0].length, text: '' }, ...heredocs];
}

/** The test with what belongs to it alone: an `await` before it, or Ruby's `if …` behind it. */
function statementOf(file: CodeFile, test: Span): { statement: Span; parent: Code | undefined } {
  const around: Code[] = [];
  for (const step of file.facts.steps) {
    walk(step, (code) => {
      const holds = code.start <= test.start && test.end <= code.end;
      if (holds) around.push(code);
      return holds;
    });
  }
  let statement: Span = around.pop() ?? test;
  for (let outer = around.at(-1); outer; outer = around.at(-1)) {
    const isModifier = file.language === 'ruby' && outer.kind === 'block' && outer.start === statement.start;
    if (!isModifier && !(outer.kind === 'operation' && outer.operator === 'await')) break;
    statement = around.pop()!;
  }
  return { statement, parent: around.at(-1) };
}

function holdsStatements(parent: Code, part: Span): boolean {
  if (parent.kind === 'block') return !parent.heads.some((head) => head === part);
  return parent.kind === 'routine' || parent.kind === 'type' || parent.kind === 'attempt';
}

/** The last characters before the offset that are neither space nor comment. */
function codeBefore({ text, facts }: CodeFile, offset: number): string {
  let end = offset;
  for (;;) {
    while (end > 0 && /\s/.test(text.charAt(end - 1))) end -= 1;
    const comment = facts.comments.find((one) => one.start < end && end <= one.end);
    if (!comment) return text.slice(Math.max(end - 2, 0), end);
    end = comment.start;
  }
}

function joinsStatements(file: CodeFile, { start, end, text }: Edit): boolean {
  if (file.language === 'ruby' || text !== '') return false;
  const next = file.text.slice(end).replace(/^(?:\s|\/\/.*|\/\*[^]*?\*\/)*/, '');
  return CONTINUES.test(next) && !/(?:^|[;{])$/.test(codeBefore(file, start));
}

/**
 * Taking a node out of the native parser costs three times as much as parsing it, and most lines of a test are plain
 * calls and assignments. So each run of plain statements is read here, and the grammar sees one statement in its place.
 * The run is used only if the grammar finds that stand-in in a list of statements, in a file without errors.
 */
import type { Span } from '../../model/code.js';
import type { PlainReader } from './plain-reader.js';
import type { SyntaxNode, SyntaxTree } from './tree.js';

export interface PlainSyntax {
  Reader: new (text: string) => PlainReader;
  /** Strings, and comments, which start with a slash. */
  opaque: RegExp;
  /** Sticky, and tried at the end of the code before a line: whether a statement is likely to start that line. */
  boundary: RegExp;
  /** The stand-in for a run that starts with this statement: its kind, and what it has before its one name. */
  standIn(first: SyntaxNode): { kind: string; prefix: string };
  /** What ends a statement and is no part of its node. */
  semicolon: '' | ';';
  holdsStatements(node: SyntaxNode): boolean;
}

interface Run extends Span {
  kind: string;
  prefix: string;
  statements: SyntaxNode[];
  comments: Span[];
}

/** Parses `shown`, into nodes whose text is that of `source`. */
type ParseAs = (shown: string, source: string) => SyntaxTree;

function runsIn(text: string, syntax: PlainSyntax): Run[] {
  const runs: Run[] = [];
  const reader = new syntax.Reader(text);
  const stops = new RegExp(`\\n[ \\t]+(?=[A-Za-z_@[])|${syntax.opaque.source}`, 'g');
  let comment = { end: -1, endOfCode: 0 };
  const endOfCodeBefore = (offset: number): number => {
    let at = offset;
    while (at > comment.end && text.charCodeAt(at - 1) <= 32) at -= 1;
    return at === comment.end ? comment.endOfCode : at;
  };
  for (let stop = stops.exec(text); stop; stop = stops.exec(text)) {
    const opener = text[stop.index];
    if (opener === '/') comment = { end: stops.lastIndex, endOfCode: endOfCodeBefore(stop.index) };
    if (opener !== '\n') continue;
    syntax.boundary.lastIndex = endOfCodeBefore(stop.index);
    if (!syntax.boundary.test(text)) continue;
    const { statements, comments, end } = reader.runFrom(stops.lastIndex);
    const first = statements[0];
    if (!first) continue;
    const { kind, prefix } = syntax.standIn(first);
    const run = { start: stops.lastIndex, end: end - syntax.semicolon.length, kind, prefix, statements, comments };
    if (run.end - run.start > prefix.length) runs.push(run);
    stops.lastIndex = end;
  }
  return runs;
}

function withStandIns(text: string, runs: readonly Run[], { semicolon }: PlainSyntax): string {
  let shown = '';
  for (const { start, end, prefix } of runs)
    shown += text.slice(shown.length, start) + prefix.padEnd(end - start, 'x') + semicolon;
  return shown + text.slice(shown.length);
}

/** Puts each run in the place of its stand-in, and gives the runs for which there was none. */
function graft(root: SyntaxNode, runs: readonly Run[], syntax: PlainSyntax): Set<Run> {
  const left = new Map(runs.map((run) => [run.start, run]));
  const pending = [root];
  for (let parent = pending.pop(); parent; parent = pending.pop()) {
    const { children } = parent;
    parent.children = [];
    for (const child of children) {
      const run = left.get(child.start);
      if (run?.end === child.end && run.kind === child.kind && syntax.holdsStatements(parent)) {
        for (const statement of run.statements) parent.children.push(statement);
        left.delete(run.start);
      } else {
        parent.children.push(child);
        if (child.children.length > 0) pending.push(child);
      }
    }
  }
  return new Set(left.values());
}

const ATTEMPTS = 2;

export function parseWithStandIns(text: string, syntax: PlainSyntax, parse: ParseAs): SyntaxTree {
  let runs = runsIn(text, syntax);
  for (let attempt = 0; attempt < ATTEMPTS && runs.length > 0; attempt += 1) {
    const tree = parse(withStandIns(text, runs, syntax), text);
    if (tree.errors.length > 0) break;
    const misplaced = graft(tree.root, runs, syntax);
    if (misplaced.size === 0) {
      const comments = [...tree.comments, ...runs.flatMap((run) => run.comments)];
      return { ...tree, comments: comments.toSorted((a, b) => a.start - b.start) };
    }
    runs = runs.filter((run) => !misplaced.has(run));
  }
  return parse(text, text);
}

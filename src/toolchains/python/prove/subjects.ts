/** The functions of a Python file that can be broken. */
import type { SyntaxNode } from '../../../analysis/syntax/tree.js';
import { loadWasmParser, type WasmParse } from '../../../analysis/syntax/wasm-parser.js';
import { readBinary } from '../../../host/binary.js';
import type { Break, Subject } from '../../../model/breaks.js';
import { UnreadableError } from '../../../model/errors.js';
import { Lines } from '../../../model/lines.js';
import { lineEditsOf } from './lines.js';
import { standInsOf } from './stand-ins.js';
import { callIn, type Edit, isForTypeCheckers, onlyLogs, ownNodes, warns } from './syntax.js';

const NO_BODY = /\b(?:overload|abstract\w*)\b/;
const IDLE = /^(?:pass|\.\.\.|return(?: None| NotImplemented)?|raise NotImplemented(?:Error)?\b.*)$/s;
const DISPLAY = /^(?:__(?:repr|str|unicode|rich\w*)__|_repr_\w+_)$/;
const CLEAN_UP = /^_*(?:a?close|dispose|tear_?down|clean_?up|shutdown|del__)$/i;

let parser: Promise<WasmParse> | undefined;

function statementsOf(definition: SyntaxNode): SyntaxNode[] {
  const statements = definition.child('block')?.children.filter(({ kind }) => kind !== 'line_continuation') ?? [];
  const [first] = statements;
  const hasDocstring = first?.kind === 'expression_statement' && first.children[0]!.kind.endsWith('string');
  return statements.slice(hasDocstring ? 1 : 0);
}

function isIdle(statements: SyntaxNode[]): boolean {
  const callsSuper =
    statements.length === 1 && /^super\([^()]*\)\.\w+$/.test(callIn(statements[0]!)?.children[0]!.text ?? '');
  return callsSuper || statements.every(({ text }) => IDLE.test(text));
}

function choreOf(name: string, decorators: string, statements: SyntaxNode[]): Subject['chore'] {
  const calls = statements.flatMap((statement) => callIn(statement) ?? []);
  if (/deprecat/i.test(decorators) || calls.some((call) => warns(call) && /deprecat/i.test(call.text))) {
    return 'deprecation';
  }
  if (statements.every(onlyLogs)) return 'logging';
  if (DISPLAY.test(name)) return 'display';
  return CLEAN_UP.test(name) ? 'clean-up' : undefined;
}

function isGuard(statement: SyntaxNode): boolean {
  if (statement.kind !== 'if_statement' || statement.child('elif_clause', 'else_clause')) return false;
  return statement.child('block')?.children.at(-1)?.kind === 'return_statement';
}

/** A guard may follow a few plain assignments. What follows it must be more than one last `return`. */
function pastGuards(statements: SyntaxNode[]): SyntaxNode | undefined {
  const isPlain = (statement: SyntaxNode): boolean =>
    /^(?:global|nonlocal|import|import_from)_statement$/.test(statement.kind) ||
    (statement.children[0]?.kind === 'assignment' && !ownNodes(statement).some(({ kind }) => kind === 'call'));
  const end = statements.findIndex((statement) => !isGuard(statement) && !isPlain(statement));
  const last = statements.slice(0, end < 0 ? undefined : end).findLastIndex(isGuard);
  const next = last < 0 ? undefined : statements[last + 1];
  return next && !/^return(?: \w+)?$/.test(next.text) ? next : undefined;
}

/** The line at which the site of `Subject.pastGuards` lies. */
export function guardLineOf(site: string): number {
  return Number(site.slice(site.lastIndexOf('@') + 1));
}

function subjectsOf(file: string, root: SyntaxNode): Subject[] {
  const lines = new Lines(root.source);
  const subjects: Subject[] = [];
  let count = 0;
  const toBreak = ({ start, end, ...rest }: Edit): Break => ({
    id: `${file}#${count++}`,
    line: lines.lineAt(start),
    column: lines.columnAt(start),
    endLine: lines.lineAt(end),
    endColumn: lines.columnAt(end),
    ...rest,
  });

  function add(definition: SyntaxNode, prefix: string, decorators: string): void {
    const statements = statementsOf(definition);
    if (NO_BODY.test(decorators) || isIdle(statements)) return;
    const name = definition.child('identifier')!;
    const [start, end] = [statements[0]!.start, statements.at(-1)!.end];
    const standIns = standInsOf(definition, decorators)
      .filter(({ replacement }) => replacement !== root.source.slice(start, end))
      .map((standIn): Edit => Object.assign({ kind: 'body' as const, start, end }, standIn));
    if (standIns.length === 0) return;
    // It may run while Python shuts down, when the switches are gone.
    const edits = name.text === '__del__' ? [] : lineEditsOf(definition, statements);
    const breaks = [...standIns, ...edits].map(toBreak);
    const [chore, past] = [choreOf(name.text, decorators, statements), pastGuards(statements)];
    subjects.push({
      id: breaks[0]!.id,
      file,
      name: prefix + name.text,
      line: lines.lineAt(name.start),
      endLine: lines.lineAt(end),
      breaks,
      ...(chore && { chore }),
      ...(past && { pastGuards: `${file}@${lines.lineAt(past.start)}` }),
    });
  }

  function visit(node: SyntaxNode, prefix: string): void {
    for (const child of node.children) {
      if (child.kind === 'expression_statement' || (child.kind === 'block' && isForTypeCheckers(node))) continue;
      if (child.kind === 'function_definition') {
        const decorators = node.childrenOf('decorator').map(({ text }) => text.replace(/\(.*/s, ''));
        add(child, prefix, decorators.join(' '));
      }
      const isNamed = child.kind === 'function_definition' || child.kind === 'class_definition';
      visit(child, isNamed ? `${prefix}${child.child('identifier')!.text}.` : prefix);
    }
  }

  visit(root, '');
  return subjects;
}

export async function subjectsIn(file: string, text: string): Promise<Subject[] | undefined> {
  const parse = await (parser ??= loadWasmParser('python', readBinary));
  try {
    const tree = parse.ifSound(text);
    return tree && subjectsOf(file, tree.root);
  } catch (error) {
    if (error instanceof UnreadableError) return undefined;
    throw error;
  }
}

/** Finds the functions of a Go file, and their breaks. */
import { nodesOfKind, type SyntaxNode } from '../../../analysis/syntax/tree.js';
import type { Break, Subject } from '../../../model/breaks.js';
import { Lines } from '../../../model/lines.js';
import type { Edit } from '../record/probes.js';
import { nameOf, statementsIn } from '../record/regions.js';
import { choreOf } from './chores.js';
import { type Change, lineBreaksOf } from './line-breaks.js';
import { signatureOf } from './signatures.js';
import { type Scope, standInsOf } from './stand-ins.js';
import { kindOf, typesDeclaredIn } from './types.js';

/** A subject, with what its switches need. */
export interface Found {
  subject: Subject;
  /** By the id of the break. */
  changes: Map<string, Change>;
  /** Gives the results the names that the stand-ins use. */
  naming: Edit | undefined;
  /** The offset of the `pastGuards` site. */
  pastGuards: number | undefined;
}

const AS_GOOD_AS_EMPTY = /^(?:panic\(|return(?: nil(?:, nil)*)?$|_(?:, _)* = [\w, ]+$)/;
const PREDECLARED = /^(?:func|var|const|type) (true|false|nil|new|make|close|error)\b/gm;

function scopeOf(root: SyntaxNode): Scope {
  const declared = new Map(typesDeclaredIn(root.source));
  const specs = root.childrenOf('import_declaration').flatMap((node) => nodesOfKind(node, 'import_spec'));
  return {
    kindOf: (type) => kindOf(type, (name) => declared.get(name)),
    redeclared: new Set([...root.source.matchAll(PREDECLARED)].map(([, name]) => name!)),
    imports: new Set(specs.flatMap(({ text }) => /^"(?:github\.com\/pkg\/)?(\w+)"$/.exec(text)?.[1] ?? [])),
  };
}

/** With those that a package variable names. */
function functionsIn(root: SyntaxNode): [name: string, node: SyntaxNode][] {
  return root.children.flatMap((node): [string, SyntaxNode][] => {
    if (/^(?:function|method)_declaration$/.test(node.kind)) return [[nameOf(node)!, node]];
    if (node.kind !== 'var_declaration') return [];
    return (node.child('var_spec_list') ?? node).children.flatMap((spec): [string, SyntaxNode][] => {
      const value = spec.child('expression_list')?.children[0];
      return value?.kind === 'func_literal' ? [[spec.children[0]!.text, value]] : [];
    });
  });
}

function isGuard(node: SyntaxNode): boolean {
  const block = node.kind === 'if_statement' ? node.child('block') : undefined;
  return block === node.children.at(-1) && !!block && statementsIn(block).at(-1)?.kind === 'return_statement';
}

/** It keeps the line breaks of the list that it replaces. */
function namingOf({ start, end, text }: SyntaxNode, namedResults: string): Edit {
  return [start, `(${text.replaceAll(/[^\n]/g, '')}${namedResults.slice(1)}`, end];
}

export function subjectsOf(file: string, root: SyntaxNode): Found[] {
  const lines = new Lines(root.source);
  const scope = scopeOf(root);
  let count = 0;
  const breakOf = ({ kind, start, end, replacement, ifSeen }: Change): Break => ({
    id: `${file}#${count++}`,
    kind,
    line: lines.lineAt(start),
    column: lines.columnAt(start),
    endLine: lines.lineAt(end),
    endColumn: lines.columnAt(end),
    replacement,
    ...(ifSeen && { ifSeen }),
  });

  return functionsIn(root).flatMap(([name, node]) => {
    const body = node.child('block');
    const statements = body ? statementsIn(body) : [];
    if (!body || /^(?:main|init|_)$/.test(name) || statements.every(({ text }) => AS_GOOD_AS_EMPTY.test(text)))
      return [];
    const signature = signatureOf(node);
    const { options = [], namedResults } = standInsOf(signature, scope) ?? {};
    const naming = namedResults === undefined ? undefined : namingOf(signature.resultNode!, namedResults);
    const standIns = options
      .filter(({ statement }) => statements.length > 1 || statement !== statements[0]!.text)
      .map(({ statement, code, ifSeen }): Change => {
        const block = statement === 'return' ? '{}' : `{ ${statement} }`;
        const replacement = namedResults ? `${namedResults} ${block}` : block;
        return {
          kind: 'body',
          start: naming?.[0] ?? body.start,
          end: body.end,
          replacement,
          host: body,
          code,
          ifSeen,
        };
      });
    if (standIns.length === 0) return [];
    const changes = [...standIns, ...lineBreaksOf(node, scope)];
    const breaks = changes.map(breakOf);
    const firstWork = statements.findIndex((statement) => !isGuard(statement));
    // In `if a { return x }; return y`, neither way out is early.
    const isGuarded = firstWork > 0 && (firstWork < statements.length - 1 || /[({]/.test(statements[firstWork]!.text));
    const chore = choreOf(name, node, body);
    const subject: Subject = {
      id: breaks[0]!.id,
      file,
      name,
      line: lines.lineAt(node.start),
      endLine: lines.lineAt(node.end),
      breaks,
      ...(chore && { chore }),
      ...(isGuarded && { pastGuards: `${file}#${count++}` }),
    };
    const pastGuards = isGuarded ? statements[firstWork - 1]!.end : undefined;
    return [{ subject, changes: new Map(breaks.map(({ id }, index) => [id, changes[index]!])), naming, pastGuards }];
  });
}

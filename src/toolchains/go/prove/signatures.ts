/** Reads the parameters and results of a Go function. */
import type { SyntaxNode } from '../../../analysis/syntax/tree.js';

/** A parameter or a result. */
export interface Field {
  name: SyntaxNode | undefined;
  type: SyntaxNode;
}

export interface Signature {
  /** With the receiver. */
  parameters: Field[];
  typeParameters: string[];
  results: Field[];
  /** The list of results, or the only one's type. */
  resultNode: SyntaxNode | undefined;
}

export const NAME = /(?<![.\p{L}\p{N}_])[\p{L}_][\p{L}\p{N}_]*/gu;

function fieldsIn(list: SyntaxNode): Field[] {
  if (list.kind !== 'parameter_list' && list.kind !== 'type_parameter_list') return [{ name: undefined, type: list }];
  return list.children.flatMap(({ children }) => {
    const names = children.length > 1 ? children.slice(0, -1) : [undefined];
    return names.map((name) => ({ name, type: children.at(-1)! }));
  });
}

export function signatureOf(node: SyntaxNode): Signature {
  const isMethod = node.kind === 'method_declaration';
  const lists = node.childrenOf('parameter_list').slice(0, isMethod ? 2 : 1);
  const next = node.children[node.children.indexOf(lists.at(-1)!) + 1];
  const resultNode = next?.kind === 'block' ? undefined : next;
  const own = node.childrenOf('type_parameter_list').flatMap(fieldsIn);
  const ofReceiver = (isMethod && /\[.*/s.exec(lists[0]!.text)?.[0].match(NAME)) || [];
  return {
    parameters: lists.flatMap(fieldsIn),
    typeParameters: [...own.flatMap(({ name }) => name?.text ?? []), ...ofReceiver],
    results: resultNode ? fieldsIn(resultNode) : [],
    resultNode,
  };
}

/** The code on one line. Undefined where its line breaks may mean something. */
export function onOneLine(code: string): string | undefined {
  if (!code.includes('\n')) return code;
  if (/`|\/[/*]|\b(?:func|struct|interface)\b/.test(code.replaceAll(/"(?:[^"\\\n`]|\\.)*"/g, ''))) return undefined;
  return code.replaceAll(/\s*\n\s*/g, ' ');
}

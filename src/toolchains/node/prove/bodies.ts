/** How a function's body gives way to a stand-in. */
import type { Node, Span } from 'oxc-parser';
import type { Subject } from '../../../model/breaks.js';
import { STAND_INS, SWITCH } from '../preload/prove/sites.cjs';
import { around, type Edit } from './edits.js';
import {
  bare,
  calleeOf,
  callOf,
  type FunctionNode,
  isDirective,
  isNothing,
  onlyLogs,
  ownNodes,
  sourceOf,
  statementsOf,
} from './syntax.js';

export interface Body extends Span {
  standIns: { index: number; replacement: string; ifSeen?: string }[];
  edits(site: string): Edit[];
  /** What it returns or yields, where the stand-ins depend on that. */
  results: Set<Node>;
  /** The offset after the guards at its start. */
  pastGuards?: number;
  statements: Node[];
}

const DISPLAY = /(?:^|\.)(?:toString|inspect|\[.*(?:toStringTag|inspect\b).*\])$/;
const CLEAN_UP =
  /(?:^|\.)(?:[_#]?(?:close|dispose|destroy|tear[dD]own|clean[uU]p|shut[dD]own|disconnect)|componentWillUnmount|ngOnDestroy|onModuleDestroy|\[Symbol\.\w*[dD]ispose\])$/;
const NAMES_AN_ERROR = /^(?:this\.name\s*=|Object\.setPrototypeOf\(this|(?:if\b[^]*)?Error\.captureStackTrace)/;

export function choreOf(name: string, { statements }: Body, text: string): Subject['chore'] {
  const warns = statements.some((one) => {
    const call = callOf(one);
    return call && /deprecat/i.test(onlyLogs(one, text) ? sourceOf(call, text) : calleeOf(call, text));
  });
  if (warns) return 'deprecation';
  if (statements.every((one) => onlyLogs(one, text))) return 'logging';
  if (DISPLAY.test(name) || statements.every((one) => NAMES_AN_ERROR.test(sourceOf(one, text)))) return 'display';
  return CLEAN_UP.test(name) ? 'clean-up' : undefined;
}

function isAsGoodAsEmpty([only, other]: Node[], text: string): boolean {
  if (!only || other) return !only;
  if (only.type === 'ThrowStatement') return /implement|abstract|overrid|subclass/i.test(sourceOf(only, text));
  const value = only.type === 'ReturnStatement' ? only.argument : only;
  const call = value && callOf(value);
  return !value || isNothing(value, text) || (!!call && /^super\.\w+$/.test(calleeOf(call, text)));
}

function pastGuardsOf(statements: Node[]): number | undefined {
  const exits = statements.map((one) =>
    one.type === 'IfStatement' && !one.alternate ? statementsOf(one.consequent).at(-1)?.type : undefined,
  );
  const count = exits.findIndex((type) => type !== 'ReturnStatement' && type !== 'ThrowStatement');
  return count > 0 && exits.slice(0, count).includes('ReturnStatement') ? statements[count - 1]!.end : undefined;
}

function resultsOf(node: FunctionNode, body: Node, text: string): Node[] {
  const declared = node.returnType ? sourceOf(node.returnType.typeAnnotation, text) : '';
  if (/^(?:void|never|asserts .*)$/.test(declared)) return [];
  if (body.type !== 'BlockStatement') return [body];
  const kind = node.generator ? 'YieldExpression' : 'ReturnStatement';
  return ownNodes(body).flatMap((one) =>
    one.type === kind && 'argument' in one && one.argument ? [one.argument] : [],
  );
}

/** Indexes of `STAND_INS`. */
function choicesOf(node: FunctionNode, results: Node[]): number[] {
  const truthy = STAND_INS.length - 1;
  if (results.length === 0) return [0];
  if (node.generator) return [0, truthy];
  if (results.some((one) => bare(one).type.startsWith('JSX'))) return [1, truthy];
  return STAND_INS.flatMap(([text, ifSeen], index) =>
    text === 'null' || (node.async && ifSeen === 'promise') ? [] : [index],
  );
}

/** Undefined where there is nothing to empty. `above` is the node that holds the function. */
export function bodyOf(node: FunctionNode, above: Node, text: string): Body | undefined {
  const { body } = node;
  if (!body) return undefined;
  const role = 'kind' in above ? above.kind : undefined;
  const all = statementsOf(body);
  const isSuper = (one: Node): boolean => callOf(one)?.callee.type === 'Super';
  // A constructor keeps its call of `super`, and cannot be emptied where that is in a branch.
  const kept = role === 'constructor' ? all.findIndex(isSuper) + 1 : 0;
  const statements = all.slice(kept);
  if (isAsGoodAsEmpty(statements, text)) return undefined;
  if (role === 'constructor' && statements.some((one) => ownNodes(one).some(isSuper))) return undefined;
  const isBlock = body.type === 'BlockStatement';
  const entry = all[kept - 1]?.end ?? (isBlock ? body.body.findLast(isDirective)?.end : undefined) ?? body.start + 1;
  const results = role === 'constructor' || role === 'set' ? [] : resultsOf(node, body, text);
  const isConstant =
    statements.length === 1 && results.length === 1 && (!isBlock || all[0]!.type === 'ReturnStatement');
  const replacementOf = (value: string): string => {
    if (!isBlock) return value.startsWith('{') ? `(${value})` : value;
    if (value !== 'undefined') return `{ ${node.generator ? 'yield' : 'return'} ${value}; }`;
    return kept > 0 ? `${text.slice(body.start, entry)} }` : '{}';
  };
  const standIns = choicesOf(node, results).flatMap((index) => {
    const [value, ifSeen] = STAND_INS[index]!;
    const isSame = isConstant && sourceOf(bare(results[0]!), text).replaceAll('"', "'") === value;
    return isSame ? [] : [{ index, replacement: replacementOf(value), ifSeen }];
  });
  const edits = (site: string): Edit[] => {
    const [isOn, value] = [`${SWITCH}(${site})`, `${SWITCH}.value(${site})`];
    if (!isBlock) return around(body, `(${isOn}?${value}:(`, '))');
    const exit = node.generator ? `{if(${value})yield ${value};return}` : `return ${results.length > 0 ? value : ''};`;
    return [{ offset: entry, text: `;if(${isOn})${exit}` }];
  };
  const { start, end } = body;
  return { start, end, standIns, edits, results: new Set(results), pastGuards: pastGuardsOf(statements), statements };
}

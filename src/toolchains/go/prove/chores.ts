/** Tells Go code that matters little to a test. */
import type { SyntaxNode } from '../../../analysis/syntax/tree.js';
import type { Subject } from '../../../model/breaks.js';
import { statementsIn } from '../record/regions.js';

const LOGGER = /(?:^|\.)(?:[sgk]?log|\w*[lL]ogger|\w+Log|Log|logrus|zap|zerolog|lg)\b[.(]/;
const LOGS = /^(?:fmt\.Print\w*|print(?:ln)?)\(|(?:^|\.)(?:[lL]og|[dD]ebug|[wW]arn|[wW]arning|[iI]nfo)(?:f|ln)\(/;
const TO_STDERR = /^fmt\.Fprint\w*\(\s*os\.Stderr\b/;
const MAKES_ERROR = /^(?:panic|errors\.(?:New|Wrapf?|WithMessagef?)|\w+\.Errorf)\(/;
const DISPLAYS = /\.(?:String|GoString|Error|LogValue)$/;
const CLEANS_UP = /(?:^|\.)(?:close|dispose|teardown|cleanup|shutdown)$/i;

function isLogging({ kind, children: [callee], text }: SyntaxNode): boolean {
  if (kind !== 'call_expression' || callee!.kind === 'func_literal') return false;
  const start = `${callee!.text}(`;
  // `math.Log` and `log.New` give a value.
  return (LOGGER.test(start) && !/^(?:math\.|\w+\.New)/.test(start)) || LOGS.test(start) || TO_STDERR.test(text);
}

/** A call whose arguments are only read by people. */
export function isMessage(node: SyntaxNode): boolean {
  return isLogging(node) || (node.kind === 'call_expression' && MAKES_ERROR.test(node.text));
}

export function onlyLogs(node: SyntaxNode): boolean {
  if (node.kind === 'expression_statement') return isLogging(node.children[0]!) && !/\.(?:Fatal|Panic)/.test(node.text);
  if (node.kind === 'if_statement')
    return (
      node.children.every((child) => !/^(?:block|if_statement)$/.test(child.kind) || onlyLogs(child)) &&
      node.children[1]?.kind === 'block'
    );
  const statements = node.kind === 'block' ? statementsIn(node) : [];
  return statements.length > 0 && statements.every(onlyLogs);
}

export function choreOf(name: string, node: SyntaxNode, body: SyntaxNode): Subject['chore'] {
  if (onlyLogs(body)) return /deprecat/i.test(body.text) ? 'deprecation' : 'logging';
  if (DISPLAYS.test(name) && /\bstring$|\.Value$/.test(node.children.at(-2)!.text)) return 'display';
  if (CLEANS_UP.test(name)) return 'clean-up';
  const above = node.source.slice(node.source.lastIndexOf('\n\n', node.start) + 1, node.start);
  return /^\/\/ Deprecated:/m.test(above) ? 'deprecation' : undefined;
}

/** Finds each function's body and each branch's arms. */
import type * as Oxc from 'oxc-parser';

/** Code that runs or does not. Offsets count UTF-16 units. */
export interface Site {
  kind: 'module' | 'function' | 'branch';
  name?: string;
  /** `statements` have no braces of their own and need none, as in a `case`. A lone `statement` would need them. */
  form: 'block' | 'statements' | 'statement' | 'expression';
  /** Where a function's head begins. */
  head: number;
  start: number;
  end: number;
  /** Where a first statement can go: after the brace and the directives. */
  entry: number;
  /** The index of the site around it, which comes earlier. The module's is -1. */
  parent: number;
}

type Node = Oxc.Node;

function parse(file: string, code: string): Oxc.Program {
  const { parseSync } = require('oxc-parser') as typeof Oxc;
  const lang = /\.[cm]?ts$/.test(file) ? 'ts' : file.endsWith('.tsx') ? 'tsx' : 'jsx';
  for (const sourceType of ['module', 'commonjs'] as const) {
    const result = parseSync(file, code, { lang, sourceType });
    if (result.errors.length === 0) return result.program;
  }
  throw new SyntaxError(`Cannot parse ${file}`);
}

function armsOf(node: Node): (Node | null)[] {
  if (node.type === 'ConditionalExpression') return [node.consequent, node.alternate];
  if (node.type === 'IfStatement')
    return [node.consequent, node.alternate?.type === 'IfStatement' ? null : node.alternate];
  return /^(?:CatchClause|(?:For|ForIn|ForOf|While)Statement)$/.test(node.type) ? [(node as Oxc.CatchClause).body] : [];
}

/** The name that a node declares, or assigns to. */
function nameOf(node: Node | undefined, code: string): string | undefined {
  const { id, key, left } = (node ?? {}) as Partial<Record<'id' | 'key' | 'left', Node | null>>;
  const target = id ?? key ?? (node?.type === 'AssignmentExpression' ? left : undefined);
  if (!target) return undefined;
  return target.type === 'Identifier' ? target.name : code.slice(target.start, target.end);
}

function afterDirectives(statements: Node[], otherwise: number): number {
  return statements.findLast((one) => 'directive' in one && typeof one.directive === 'string')?.end ?? otherwise;
}

function shapeOf(node: Node): Pick<Site, 'form' | 'start' | 'end' | 'entry'> {
  const { type, start, end } = node;
  if (type === 'BlockStatement') return { form: 'block', start, end, entry: afterDirectives(node.body, start + 1) };
  return { form: /(?:Statement|Declaration)$/.test(type) ? 'statement' : 'expression', start, end, entry: start };
}

/** The module comes first. Throws where the code does not parse. */
export function sitesOf(file: string, code: string): Site[] {
  const program = parse(file, code);
  const top = afterDirectives(program.body, /^\uFEFF?#!.*\r?\n/.exec(code)?.[0].length ?? 0);
  const last = program.body.at(-1)?.end ?? top;
  const sites: Site[] = [{ kind: 'module', form: 'statements', head: 0, start: 0, end: last, entry: top, parent: -1 }];
  const visit = (node: Node, above: Node | undefined, within: number, owner: string | undefined): void => {
    const opened = new Map<Node, number>();
    const open = (nodes: Node[], site: Omit<Site, 'parent'>): void => {
      for (const one of nodes) opened.set(one, sites.length);
      sites.push({ ...site, parent: within });
    };
    if (/^(?:Function(?:Declaration|Expression)|ArrowFunctionExpression)$/.test(node.type)) {
      const { body } = node as Oxc.Function;
      const own = nameOf(node, code) ?? nameOf(above, code);
      const name = owner && above!.type.endsWith('Definition') ? `${owner}.${own}` : own;
      const head = above?.type === 'MethodDefinition' ? above.key.start : node.start;
      if (body) open([body], { kind: 'function', name, head, ...shapeOf(body) });
    } else if (node.type === 'SwitchCase' && node.consequent.length > 0) {
      const { start } = node.consequent[0]!;
      open(node.consequent, { kind: 'branch', form: 'statements', head: start, start, end: node.end, entry: start });
    } else for (const arm of armsOf(node)) if (arm) open([arm], { kind: 'branch', head: arm.start, ...shapeOf(arm) });
    const inner = /^Class(?:Declaration|Expression)$/.test(node.type)
      ? (nameOf(node, code) ?? nameOf(above, code))
      : owner;
    for (const value of Object.values(node)) {
      if (typeof value !== 'object') continue;
      for (const child of (Array.isArray(value) ? value : [value]) as (Node | null)[])
        if (child?.type) visit(child, node, opened.get(child) ?? within, inner);
    }
  };
  visit(program, undefined, 0, undefined);
  return sites;
}

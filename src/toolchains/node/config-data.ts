/** A runner's config as plain data. The file is parsed, never run. */
import { createRequire } from 'node:module';
import type * as Oxc from 'oxc-parser';
import { stringsOf } from '../manifests.js';

/** Stands for whatever is only known at run time, and is the key of a record that has entries of that kind. */
export const COMPUTED = Symbol('computed');
export type Settings = Record<string | symbol, unknown>;

export interface Literal {
  /** The property names that lead to it, joined by dots: `test.coverage.include`. */
  keys: string;
  value: string;
}

export interface ConfigData {
  /** What the file exports. */
  settings: unknown;
  /** The strings that it gives to properties, even in settings that are put together at run time. */
  literals: Literal[];
}

type Variables = ReadonlyMap<string, Oxc.Node | null>;

/** The parser's stack overflows, and takes the process with it, far above this. No real config comes near. */
const MAX_NESTING_TOKENS = 2000;
const DEEPEST = 12;
const PASSES_ON = /^define(?:Config|Project|Workspace)$/;
const CHANGES_ITSELF =
  /\.(?:testMatch|testRegex|include|roots|projects|spec|recursive|specPattern|testDir)(?:\s*=[^=]|\.(?:push|unshift)\()/;
const require = createRequire(import.meta.url);

export function isSettings(value: unknown): value is Settings {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

export function expressionOf(source: string, flags = ''): RegExp | typeof COMPUTED {
  try {
    return new RegExp(source, flags.replaceAll(/[gy]/g, ''));
  } catch {
    return COMPUTED;
  }
}

function nameOf(node: Oxc.Node): string {
  if (node.type === 'MemberExpression') return `${nameOf(node.object)}.${nameOf(node.property)}`;
  return node.type === 'Identifier' ? node.name : '';
}

function keyOf({ key, computed }: { key: Oxc.Node; computed: boolean }): string | undefined {
  return key.type === 'Identifier' && !computed ? key.name : stringsOf(dataOf(key, new Map()))[0];
}

function dataOf(node: Oxc.Node | null | undefined, variables: Variables, depth = 0): unknown {
  if (!node || depth > DEEPEST) return COMPUTED;
  const inner = (part: Oxc.Node | null | undefined): unknown => dataOf(part, variables, depth + 1);
  switch (node.type) {
    case 'Literal':
      return 'regex' in node ? expressionOf(node.regex.pattern, node.regex.flags) : node.value;
    case 'TemplateLiteral':
      return node.expressions.length === 0 ? node.quasis[0]?.value.cooked : COMPUTED;
    case 'ArrayExpression':
      return node.elements.map(inner);
    case 'ObjectExpression':
      return Object.fromEntries(
        node.properties.map((one) =>
          one.type === 'Property' ? [keyOf(one) ?? COMPUTED, inner(one.value)] : [COMPUTED, true],
        ),
      );
    case 'Identifier':
      return node.name === 'undefined' ? undefined : inner(variables.get(node.name));
    case 'CallExpression':
      return PASSES_ON.test(nameOf(node.callee).split('.').at(-1)!) && node.arguments.length === 1
        ? inner(node.arguments[0])
        : COMPUTED;
    case 'ArrowFunctionExpression':
    case 'FunctionExpression':
    case 'FunctionDeclaration': {
      if (node.body?.type !== 'BlockStatement') return inner(node.body);
      const [first] = node.body.body;
      return first?.type === 'ReturnStatement' ? inner(first.argument) : COMPUTED;
    }
    case 'TSAsExpression':
    case 'TSSatisfiesExpression':
    case 'ParenthesizedExpression':
      return dataOf(node.expression, variables, depth);
    default:
      return COMPUTED;
  }
}

function variablesOf({ body }: Oxc.Program): Variables {
  const nodes = body.map((node) => (node.type === 'ExportNamedDeclaration' ? node.declaration : node));
  const declarations = nodes.flatMap((node) => (node?.type === 'VariableDeclaration' ? node.declarations : []));
  return new Map(declarations.map(({ id, init }) => [nameOf(id), init]));
}

function exportOf(program: Oxc.Program): unknown {
  const exported: Oxc.Node[] = [];
  for (const node of program.body) {
    if (node.type === 'ExportDefaultDeclaration') exported.push(node.declaration);
    else if (node.type === 'TSExportAssignment') exported.push(node.expression);
    else if (node.type === 'ExpressionStatement' && node.expression.type === 'AssignmentExpression') {
      if (nameOf(node.expression.left) === 'module.exports') exported.push(node.expression.right);
    }
  }
  return exported.length === 1 ? dataOf(exported[0], variablesOf(program)) : COMPUTED;
}

function literalsIn(value: unknown, keys: string[] = []): Literal[] {
  if (typeof value !== 'object' || value === null) return [];
  const node = value as Oxc.Node;
  if (node.type !== 'Property') return Object.values(value).flatMap((child) => literalsIn(child, keys));
  const chain = [...keys, keyOf(node) ?? '?'];
  const own = stringsOf(dataOf(node.value, new Map())).map((string) => ({ keys: chain.join('.'), value: string }));
  return [...own, ...literalsIn(node.value, chain)];
}

/** The outermost objects, with `process.env.CI ? a : b` as CI has it. */
function objectsIn(value: unknown, variables: Variables): unknown[] {
  if (typeof value !== 'object' || value === null) return [];
  const node = value as Oxc.Node;
  if (node.type !== 'ObjectExpression') return Object.values(value).flatMap((child) => objectsIn(child, variables));
  return node.properties.flatMap((one) => {
    if (one.type !== 'Property') return objectsIn(one, variables);
    const given = one.value;
    const isOnCi = given.type === 'ConditionalExpression' && /(?:^|\.|is)CI$/i.test(nameOf(given.test));
    const data =
      given.type === 'ObjectExpression'
        ? objectsIn(given, variables)
        : dataOf(isOnCi ? given.consequent : given, variables);
    return { [keyOf(one) ?? '?']: data };
  });
}

/** Every object that a config writes, wherever it is handed to. */
export function configObjects(path: string, text: string): unknown[] {
  const program = programOf(path, text);
  return objectsIn(program, variablesOf(program));
}

function programOf(path: string, text: string): Oxc.Program {
  if ((text.match(/[([{<!?]|=>/g)?.length ?? 0) > MAX_NESTING_TOKENS || text.length > 50_000) {
    throw new Error('too large to read as a runner config');
  }
  const { parseSync } = require('oxc-parser') as typeof Oxc;
  const { program, errors } = /\.jsonc?$/.test(path)
    ? parseSync('config.js', `export default ${text}`)
    : parseSync(path, text);
  if (errors[0]) throw new Error(errors[0].message);
  return program;
}

/** JavaScript, TypeScript, or JSON with comments. */
export function parseConfig(path: string, text: string): ConfigData {
  const program = programOf(path, text);
  return {
    settings: CHANGES_ITSELF.test(text) ? COMPUTED : exportOf(program),
    get literals() {
      return literalsIn(program);
    },
  };
}

/** Settings that are data already. */
export function configDataOf(settings: unknown): ConfigData {
  const entries = isSettings(settings) ? Object.entries(settings) : [];
  return { settings, literals: entries.flatMap(([keys, one]) => stringsOf(one).map((value) => ({ keys, value }))) };
}

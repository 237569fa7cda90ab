/** The statements that take the place of a function's body. */
import type { SyntaxNode } from '../../../analysis/syntax/tree.js';
import type { Break } from '../../../model/breaks.js';
import { ownNodes } from './syntax.js';

type StandIn = Pick<Break, 'replacement' | 'ifSeen'>;

/** The word for a function that was never seen to return anything but None. */
export const NOTHING = 'nothing';
export const TEXT = '"testworth"';

const VALUES: Record<string, (item: string) => string[]> = {
  bool: () => ['False', 'True'],
  int: () => ['0', '1'],
  float: () => ['0.0', '1.0'],
  str: () => [TEXT],
  bytes: () => [`b${TEXT}`],
  list: (item) => ['[]', `[${item}]`],
  tuple: (item) => ['()', `(${item},)`],
  set: (item) => ['set()', `{${item}}`],
  dict: (item) => ['{}', `{${TEXT}: ${item}}`],
};
export const SEEN_TYPES = Object.keys(VALUES);
const ALIASES: Record<string, string> = { sequence: 'list', iterable: 'list', mapping: 'dict' };
const WRAPS_ONE_YIELD = /contextmanager|fixture|hookimpl/;

/** The one type that an annotation names beside None, in lower case, and a value that it may hold. */
export function declaredType(annotation = ''): { name: string; item: string } {
  const text = annotation
    .replaceAll(/["'\s]|\b\w+\./g, '')
    .replace(/^Optional\[(.*)\]$/, '$1')
    .replace(/^None\||\|None$/, '');
  const [, name = '', inner = ''] = /^(\w+)(?:\[(.*)\])?$/.exec(text) ?? [];
  const item = /(?:^|,)(bool|int|float|bytes)(?:,\.\.\.|,None,None|,None)?$/.exec(inner)?.[1];
  return { name: ALIASES[name.toLowerCase()] ?? name.toLowerCase(), item: item ? VALUES[item]!('').at(-1)! : TEXT };
}

/** As a context manager does, whoever makes it one. */
function alwaysYieldsOnce(block: SyntaxNode, yields: SyntaxNode[]): boolean {
  const [only] = yields;
  if (yields.length !== 1 || /^yield\s+from\b/.test(only!.text)) return false;
  const isAround = ({ kind, start, end }: SyntaxNode): boolean =>
    /^(?:if|for|while|match)_statement$|^except_clause$/.test(kind) && start <= only!.start && only!.end <= end;
  return !ownNodes(block).some(isAround);
}

export function standInsOf(definition: SyntaxNode, decorators: string): StandIn[] {
  const block = definition.child('block')!;
  const nodes = ownNodes(block);
  const { name, item } = declaredType(definition.child('type')?.text);
  const yields = nodes.filter(({ kind }) => kind === 'yield');
  if (yields.length > 0) {
    const isManager = WRAPS_ONE_YIELD.test(decorators) || alwaysYieldsOnce(block, yields);
    const givesValue = yields.some(({ children }) => children.length > 0);
    const texts = isManager ? ['yield', ...(givesValue ? [`yield ${item}`] : [])] : ['return; yield', `yield ${item}`];
    return texts.map((replacement) => ({ replacement }));
  }
  const givesValue = nodes.some(
    ({ kind, children }) => kind === 'return_statement' && children.some((value) => value.kind !== 'none'),
  );
  if (!givesValue || name === 'none') return [{ replacement: 'pass' }];
  const returning = (type: string): StandIn[] =>
    VALUES[type]!(item).map((value) => ({ replacement: `return ${value}` }));
  // Where None is not a value of its own, it does what False would.
  if (definition.child('type')?.text === 'bool')
    return [{ replacement: 'return None' }, { replacement: 'return True' }];
  const typed = SEEN_TYPES.includes(name)
    ? returning(name)
    : [
        ...SEEN_TYPES.flatMap((ifSeen) => returning(ifSeen).map(({ replacement }) => ({ replacement, ifSeen }))),
        { replacement: 'return True', ifSeen: NOTHING },
      ];
  return [{ replacement: 'return None' }, ...typed];
}

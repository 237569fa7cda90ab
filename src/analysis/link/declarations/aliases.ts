/** Tests and suites that are declared through a variable. */
import type { Declaration } from '../../languages/contract/conventions.js';
import type { Scope } from '../../languages/contract/names.js';
import { withLinks } from '../../../model/chains.js';
import type { Chain, Code } from '../../../model/code.js';
import type { Mark } from '../../../model/tests.js';
import { assignedValues } from '../names/scope.js';

function valuesOf(name: string, scope: Scope | undefined): Code[] {
  if (!scope) return [];
  const declared = scope.declarations(name);
  if (declared.length === 0) return valuesOf(name, scope.parent);
  if (!declared.some(({ kind }) => kind === 'binding')) return [];
  const bound = declared.flatMap((code) => (code.kind === 'binding' && code.value ? [code.value] : []));
  return [...bound, ...assignedValues(scope, name).map(({ code }) => code)];
}

/** Where the variable is assigned more than once, and only some of its values skip, the skip is conditional. */
export function marksThroughVariable(
  { marks }: Declaration,
  chain: Chain,
  scope: Scope,
  declare: (chain: Chain) => Declaration | undefined,
): Mark[] {
  const [first] = chain.links;
  const values = first && !chain.head ? valuesOf(first.name, scope) : [];
  if (!first || values.length < 2) return marks;
  const skips = values.filter((value) => {
    if (value.kind !== 'chain' || value.head) return false;
    const named = value.links.map((link) => (link === value.links.at(-1) ? { ...first, name: link.name } : link));
    return declare(withLinks(chain, [...named, ...chain.links.slice(1)]))?.marks.some(({ kind }) => kind === 'skip');
  });
  if (skips.length === 0 || skips.length === values.length) return marks;
  const at = { start: first.start, end: first.start + first.name.length };
  return [...marks.filter(({ kind }) => kind !== 'skip'), { kind: 'conditional-skip', ...at }];
}

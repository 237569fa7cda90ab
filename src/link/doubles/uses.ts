/** What single calls and values have to do with doubles. */
import type { DoubleUse } from '../../languages/contract/doubles.js';
import type { Scope } from '../../languages/contract/names.js';
import type { Chain, Code } from '../../model/code.js';
import type { Linker } from '../linker.js';
import type { LinkedCall } from '../names/parts.js';
import { isTestCode } from '../names/scope.js';
import { typeNamed } from '../names/types.js';

export type Creation = DoubleUse & { does: 'create'; handWritten?: Scope | 'factory' };

const DOUBLE_TYPE =
  /^(?:Mock(?:ed)?|Fake|Stub(?:bed)?|InMemory|Test|Spy|Dummy|Noop)[A-Z_]|^(?:mock|fake|stub|spy)[A-Z]|[a-z](?:Spy|Mock|Stub|Fake)$/;
const DOUBLE_FACTORY = /^(?:create|build|make|new)_?(?:fake|mock|stub)_?/i;
const NONE: readonly DoubleUse[] = [];
const known = new WeakMap<Chain, readonly DoubleUse[]>();

export function usesOf(linker: Linker, call: LinkedCall): readonly DoubleUse[] {
  let uses = known.get(call.chain);
  if (!uses) {
    const { doubling } = linker.sources.frontEnd(call.scope.file);
    const written = (): DoubleUse[] | undefined => {
      const made = handWrittenBy(linker, call);
      return made && [made];
    };
    known.set(call.chain, (uses = doubling?.ofCall(call, linker.names) ?? written() ?? NONE));
  }
  return uses;
}

/** The double that a value is. */
export function creationOf(linker: Linker, code: Code, scope: Scope): Creation | undefined {
  if (code.kind === 'binding')
    return linker.sources.frontEnd(scope.file).doubling?.ofBinding?.(code, scope, linker.names);
  if (code.kind === 'collection' && code.type && DOUBLE_TYPE.test(code.type.split('.').at(-1) ?? '')) {
    const type = typeNamed(linker.names, code.type, scope);
    return type.kind === 'type' ? handWritten(linker, type.scope) : undefined;
  }
  if (code.kind !== 'chain' || !code.links.some(({ args }) => args)) return undefined;
  return usesOf(linker, linker.names.call(code, scope)).find((use) => use.does === 'create');
}

function handWrittenBy(linker: Linker, { hops }: LinkedCall): Creation | undefined {
  const last = hops.at(-1);
  if (!last?.link.args) return undefined;
  if (last.target.kind === 'routine' && DOUBLE_FACTORY.test(last.link.name) && last.target.scopes.every(isTestCode)) {
    // A real object around a double is real.
    const made = last.target.scopes[0] && linker.names.result(last.target.scopes[0]);
    if (made?.kind === 'production' || (made?.kind === 'type' && !isTestCode(made.scope))) return undefined;
    return {
      does: 'create',
      type: last.link.name.replace(DOUBLE_FACTORY, ''),
      answer: 'value',
      handWritten: 'factory',
    };
  }
  const type =
    last.target.kind === 'type' ? last.target : /^(new|default)$/.test(last.link.name) ? last.receiver : undefined;
  return type?.kind === 'type' ? handWritten(linker, type.scope) : undefined;
}

/** `Test…` is a common name for builders and harnesses, so such a class must stand in for a type. */
function handWritten({ names }: Linker, type: Scope): Creation | undefined {
  const name = type.owner?.name ?? '';
  if (!DOUBLE_TYPE.test(name) || !isTestCode(type)) return undefined;
  const { types, external } = names.ancestry(type);
  if (name.startsWith('Test') && external.length === 0 && types.every(isTestCode)) return undefined;
  return { does: 'create', type: name, answer: 'value', handWritten: type };
}

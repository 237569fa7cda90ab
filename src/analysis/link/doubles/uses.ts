/** What single calls and values have to do with doubles. */
import type { DoubleUse, DoubleTable } from '../../languages/contract/doubles.js';
import type { Scope } from '../../languages/contract/names.js';
import type { Collection } from '../../../model/code.js';
import type { Linker } from '../linker.js';
import type { LinkedCall } from '../names/parts.js';
import { isTestCode } from '../names/scope.js';
import { typeNamed } from '../names/types.js';

export type Creation = DoubleUse & { does: 'create'; handWritten?: Scope | 'factory' };

const DOUBLE_TYPE =
  /^(?:Mock(?:ed)?|Fake|Stub(?:bed)?|InMemory|Test|Spy|Dummy|Noop)[A-Z_]|^(?:mock|fake|stub|spy)[A-Z]|[a-z](?:Spy|Mock|Stub|Fake)$/;
const DOUBLE_FACTORY = /^(?:create|build|make|new)_?(?:fake|mock|stub)_?/i;
export const NO_USES: readonly DoubleUse[] = [];

export function usesOf(
  linker: Linker,
  call: LinkedCall,
  doubleTable = doubleTableOf(linker, call.scope),
): readonly DoubleUse[] {
  const uses = doubleTable?.ofCall(call, linker.names);
  if (uses) return uses;
  const made = handWrittenBy(linker, call);
  return made ? [made] : NO_USES;
}

export function doubleTableOf({ sources }: Linker, { file }: Scope): DoubleTable | undefined {
  return sources.frontEnd(file).doubleTable;
}

export function installs({ does }: DoubleUse): boolean {
  return does === 'create' || does === 'replace';
}

export function verifies({ does }: DoubleUse): boolean {
  return does === 'verify';
}

/** The double that a struct literal is. */
export function creationOf(linker: Linker, { type: name }: Collection, scope: Scope): Creation | undefined {
  if (!name || !DOUBLE_TYPE.test(name.split('.').at(-1) ?? '')) return undefined;
  const type = typeNamed(linker.names, name, scope);
  return type.kind === 'type' ? handWritten(linker, type.scope) : undefined;
}

function handWrittenBy(linker: Linker, { hops }: LinkedCall): Creation | undefined {
  const last = hops.at(-1);
  if (!last?.link.args) return undefined;
  const { name } = last.link;
  if (last.target.kind === 'routine' && DOUBLE_FACTORY.test(name) && last.target.scopes.every(isTestCode)) {
    // A real object around a double is real.
    const made = last.target.scopes[0] && linker.names.result(last.target.scopes[0]);
    if (made?.kind === 'production' || (made?.kind === 'type' && !isTestCode(made.scope))) return undefined;
    return {
      does: 'create',
      type: name.replace(DOUBLE_FACTORY, ''),
      answer: 'value',
      handWritten: 'factory',
    };
  }
  const type =
    last.target.kind === 'type' ? last.target : name === 'new' || name === 'default' ? last.receiver : undefined;
  return type?.kind === 'type' ? handWritten(linker, type.scope) : undefined;
}

/** `Test…` is a common name for builders, harnesses and real fixtures, so such a class must stand in for a production type. */
function handWritten({ names }: Linker, type: Scope): Creation | undefined {
  const name = type.owner?.name ?? '';
  if (!DOUBLE_TYPE.test(name) || !isTestCode(type)) return undefined;
  const { types, production } = names.ancestry(type);
  if (name.startsWith('Test') && !production && types.every(isTestCode)) return undefined;
  return { does: 'create', type: name, answer: 'value', handWritten: type };
}

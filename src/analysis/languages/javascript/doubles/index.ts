import type { Code } from '../../../../model/code.js';
import type { DoubleUse, DoubleTable } from '../../contract/doubles.js';
import type { Call, Resolver, Scope } from '../../contract/names.js';
import { overall } from './answers.js';
import { ofBoundary } from './boundaries.js';
import { isMaker, ofFunctions } from './functions.js';
import { ofModuleMock, type Replaced, replacedIn } from './module-mocks.js';
import { ofVerification } from './verifications.js';

/** A call can have a use only if one of its links has such a name. Nearly every call is turned down by this alone. */
const TELLING_NAME =
  /[mM]ock|[cC]all|[sS]py|[sS]tub|^(?:fn|fake|module|method|getter|and|expects|withArgs|argsFor|allArgs|mostRecent|intercept|route|get|post|put|patch|delete|all|query|mutation|once)$|^(?:re(?:pl|set|store|turns|solves|jects)|throws|yields|networkError|timeout)/;

function mayHaveAUse({ chain: { links }, path }: Call): boolean {
  for (const { name } of links) if (name !== 'expect' && TELLING_NAME.test(name)) return true;
  // `expect(save.mock.calls).toHaveLength(1)`
  const subject = links.length === 2 ? links[0]?.args?.[0] : undefined;
  return (
    (subject?.kind === 'chain' && subject.links.length > 1 && subject.links.some(({ name }) => name === 'mock')) ||
    path === 'mock-fs()'
  );
}

/** The members of an object such as `{ save: vi.fn() }`, which holds mock functions and constants alone. */
function mocksIn(code: Code | undefined, scope: Scope, resolver: Resolver): Replaced[] {
  if (code?.kind !== 'collection' || code.shape !== 'record') return [];
  const holdsNoCode = (part: Code): boolean => {
    if (part.kind === 'labelled') return holdsNoCode(part.value);
    if (part.kind === 'collection') return part.items.every(holdsNoCode);
    if (part.kind !== 'chain') return part.kind === 'literal';
    return part.links.some(isMaker) && ofFunctions(resolver.call(part, scope), resolver)?.[0]?.does === 'create';
  };
  return holdsNoCode(code) ? replacedIn(code, scope) : [];
}

export const doubleTable: DoubleTable = {
  ofCall: (call, resolver) =>
    mayHaveAUse(call)
      ? (ofVerification(call) ?? ofModuleMock(call, resolver) ?? ofBoundary(call) ?? ofFunctions(call, resolver))
      : undefined,
  ofBinding({ names, value }, scope, resolver) {
    if (value?.kind !== 'collection') return undefined;
    const answer = overall(mocksIn(names[0]?.path ? undefined : value, scope, resolver).map((one) => one.answer));
    return answer && { does: 'create', answer };
  },
  ofAssignment({ target, value }, scope, resolver): DoubleUse[] | undefined {
    const mocks = mocksIn(value, scope, resolver);
    if (mocks.length === 0) return undefined;
    return mocks.map(({ members, answer }) => ({ does: 'replace', what: { on: target, members }, answer }));
  },
  transparent: ['mock', 'prototype'],
  capitalsConstruct: false,
};

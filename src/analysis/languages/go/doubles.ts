/** gomock, testify's mocks and mockery's, counterfeiter, sqlmock, httpmock and gock. */
import type { Assignment, Binding, Chain, Code, Link } from '../../../model/code.js';
import { chainAt } from '../../../model/chains.js';
import type { Answer } from '../../../model/doubles.js';
import { bareName, callbackOf, contains, walk } from '../../../model/traverse.js';
import type { DoubleUse, DoubleTable, Reference } from '../contract/doubles.js';
import type { Call, Resolver, Scope } from '../contract/names.js';
import { boundaryUses } from './doubles-io.js';

type Verification = DoubleUse & { does: 'verify' };

/** `m.On("Rate", code)…` or `m.EXPECT().Rate(code)…`. */
interface Stub {
  on: Chain;
  method: string;
  given: Code[];
  options: Link[];
  isRecorded: boolean;
}

const LIBRARY = /\/(?:gomock|testify\/mock)\.(?!Mock\b)/;
const MOCK_PACKAGE = /^(?:mocks?|fakes?)(?:_\w+)?$|(?:mocks?|fakes)$/i;
const ANYTHING = /^(?:Any|Anything|AnythingOfType|IsType|AssignableToTypeOf)$/;
/** Built-in functions and test plumbing, which run none of the project's code. */
const PLUMBING =
  /^(?:make|append|len|cap|u?int\d*|float\d+|string|byte|context\.\w+|errors\.New|testing\.T\.(?:Context|Parallel|Helper|TempDir))\(\)$/;
const OPTION = /^(?:Return|Run|Once|Twice|Times|Maybe|Panic)$/;

function before(chain: Chain, index: number): Chain {
  const links = chain.links.slice(0, index);
  return chainAt(chain.start, links.at(-1)?.end ?? chain.end, chain.head, links);
}

function spelling({ links }: Chain): string {
  return links.map(({ name }) => name).join('.');
}

function textOf(code: Code | undefined): string | undefined {
  return code?.kind === 'literal' && typeof code.value === 'string' ? code.value : undefined;
}

function stubIn(chain: Chain, { file }: Scope): Stub | undefined {
  const at = chain.links.findIndex(({ name, args }) => args && (name === 'EXPECT' || name === 'On'));
  const [first, ...rest] = at > 0 ? chain.links.slice(at) : [];
  if (!first) return undefined;
  const on = before(chain, at);
  if (first.name === 'EXPECT') {
    const [method, ...options] = rest;
    return method?.args && { on, method: method.name, given: method.args, options, isRecorded: true };
  }
  const [name, ...given] = first.args ?? [];
  const method = textOf(name);
  // Event emitters have an `On` too.
  const isMock = rest.some((link) => OPTION.test(link.name)) || file.text.includes('testify/mock"');
  return method && isMock ? { on, method, given, options: rest, isRecorded: false } : undefined;
}

/** A context is no data, so a method that takes nothing else has no arguments to check. */
function takesOnlyContext({ on, members: [method = ''] = [] }: Reference, scope: Scope, resolver: Resolver): boolean {
  const found = on && resolver.member(resolver.target(on, scope), method);
  const routine = found?.kind === 'routine' ? found.scopes[0]?.owner : undefined;
  return (
    routine?.kind === 'routine' && routine.parameters.every(({ self, type }) => self || type === 'context.Context')
  );
}

function argumentsOf(what: Reference, given: Code[], scope: Scope, resolver: Resolver): Verification['arguments'] {
  const data = given.filter((code) => !(code.kind === 'chain' && /^(?:ctx|context\.\w+)$/.test(spelling(code))));
  if (data.length === 0) return 'unchecked';
  if (!data.every((code) => code.kind === 'chain' && ANYTHING.test(code.links[1]?.name ?? ''))) return 'checked';
  return data.length === 1 && takesOnlyContext(what, scope, resolver) ? 'unchecked' : 'any';
}

function countOf(times: Code | undefined): Verification['count'] {
  const value = times?.kind === 'literal' ? times.value : undefined;
  return value === 1 ? 'once' : value === 0 ? 'never' : 'other';
}

function verificationOf({ on, method, given, options }: Stub, scope: Scope, resolver: Resolver): Verification {
  const what = { on, members: [method] };
  const times = options.find(({ name }) => /^(?:Times|MinTimes|MaxTimes|Twice|After|NotBefore)$/.test(name));
  const count = times ? countOf(times.args?.[0]) : 'once';
  return { does: 'verify', what, arguments: argumentsOf(what, given, scope, resolver), count };
}

function isError(code: Code): boolean {
  const isNamed = ({ name }: Link): boolean => /^(?:errors$|Errorf$|[eE]rr(?:[A-Z]|$))|Err(?:or)?$/.test(name);
  return contains(code, (part) => part.kind === 'chain' && part.links.some(isNamed));
}

function answerOf(options: readonly Link[]): Answer {
  const told = options.find(({ name }) => /^(?:Return|Panic)$|AndReturn$/.test(name));
  const last = told?.args?.at(-1);
  if (!last) return 'none';
  if (last.kind === 'routine') return 'computed';
  return told?.name === 'Panic' || isError(last) ? 'fault' : 'value';
}

function isOptional({ options }: Stub): boolean {
  return options.some(({ name }) => name === 'AnyTimes' || name === 'Maybe');
}

/** mockery's constructors take the test's handle, and check the expectations when the test ends. */
function checksItself({ on }: Stub, from: Scope): boolean {
  for (let scope: Scope | undefined = from; scope && on.links.length === 1; scope = scope.parent) {
    const declared = scope.declarations(spelling(on)).at(-1);
    const value = declared?.kind === 'binding' ? declared.value : undefined;
    if (declared) return value?.kind === 'chain' && mockMadeBy(value) !== undefined && isGivenHandle(value);
  }
  return false;
}

function isGivenHandle({ links }: Chain): boolean {
  const [given, second] = links.at(-1)?.args ?? [];
  return !second && given?.kind === 'chain' && /(?:^|\.)(?:t|T|GinkgoT)$/.test(spelling(given));
}

function stubUses(stub: Stub, scope: Scope, resolver: Resolver): DoubleUse[] {
  const verify = verificationOf(stub, scope, resolver);
  const constrained = verify.arguments === 'checked';
  const replace: DoubleUse = { does: 'replace', what: verify.what, answer: answerOf(stub.options), constrained };
  return !isOptional(stub) && (stub.isRecorded || checksItself(stub, scope)) ? [replace, verify] : [replace];
}

/** What `AssertExpectations` checks, where the stubs stand in the same function. */
function expectationsOn(on: Chain, scope: Scope, resolver: Resolver): DoubleUse[] | undefined {
  const found: DoubleUse[] = [];
  for (const step of scope.steps) {
    walk(step, (code) => {
      const stub = code.kind === 'chain' ? stubIn(code, scope) : undefined;
      if (stub && !isOptional(stub) && spelling(stub.on) === spelling(on))
        found.push(verificationOf(stub, scope, resolver));
    });
  }
  return found.length > 0 ? found : [{ does: 'verify', what: { on }, arguments: 'checked', count: 'other' }];
}

function assertionUses({ chain, scope }: Call, last: Link, resolver: Resolver): DoubleUse[] | undefined {
  const on = before(chain, -1);
  if (last.name === 'AssertExpectations') return expectationsOn(on, scope, resolver);
  const [, name, ...given] = last.args ?? [];
  const method = textOf(name);
  if (!method) return undefined;
  const what = { on, members: [method] };
  if (last.name === 'AssertNumberOfCalls')
    return [{ does: 'verify', what, arguments: 'unchecked', count: countOf(given[0]) }];
  const count = last.name === 'AssertCalled' ? 'once' : 'never';
  return [{ does: 'verify', what, arguments: argumentsOf(what, given, scope, resolver), count }];
}

/** The type behind `NewMockStore(ctrl)` or `mocks.NewStore(t)`. */
function mockMadeBy(chain: Chain): string | undefined {
  const last = chain.links.at(-1);
  if (last?.args?.length !== 1 || chain.head || chain.links.length > 2 || !/^New[A-Z]/.test(last.name))
    return undefined;
  const { name } = last;
  const given = last.args[0];
  const isGenerated =
    isGivenHandle(chain) || (given?.kind === 'chain' && /(?:ctrl|ctl|controller)$/i.test(spelling(given)));
  const isMock =
    name.startsWith('NewMock') || (chain.links.length === 2 && MOCK_PACKAGE.test(chain.links[0]?.name ?? ''));
  return isGenerated && isMock ? name.slice('New'.length) : undefined;
}

/** counterfeiter's `fake.SaveReturns(…)`. */
function fakeUses({ chain, scope }: Call, last: Link): DoubleUse[] | undefined {
  const method = /^(\w+)Returns(?:OnCall)?$/.exec(last.name)?.[1];
  if (!method || chain.links.length < 2 || !scope.file.text.includes('Fake')) return undefined;
  const answer = answerOf([{ ...last, name: 'Return' }]);
  return [{ does: 'replace', what: { on: before(chain, -1), members: [method] }, answer }];
}

function ofCall(call: Call, resolver: Resolver): DoubleUse[] | undefined {
  const { chain, scope, path } = call;
  const stub = stubIn(chain, scope);
  if (stub) return stubUses(stub, scope, resolver);
  const last = chain.links.at(-1);
  if (!last?.args) return undefined;
  if (/^Assert(?:Expectations|(?:Not)?Called|NumberOfCalls)$/.test(last.name))
    return assertionUses(call, last, resolver);
  if (PLUMBING.test(path) || (path === 'testing.T.Run()' && callbackOf(last))) return [{ does: 'nothing' }];
  if (LIBRARY.test(path)) {
    if (last.name === 'InOrder') return [{ does: 'verify', what: {}, arguments: 'unchecked', count: 'other' }];
    return last.name.startsWith('Assert') ? undefined : [{ does: 'nothing' }];
  }
  const type = mockMadeBy(chain);
  return type ? [{ does: 'create', type, answer: 'none' }] : (boundaryUses(call) ?? fakeUses(call, last));
}

/** `&mocks.Store{}`: generated mocks mostly live in a package of their own. */
function ofBinding({ value }: Binding): (DoubleUse & { does: 'create' }) | undefined {
  const isEmpty = value?.kind === 'collection' && value.shape === 'record' && value.items.length === 0;
  const [from = '', type] = (isEmpty && value.type?.split('.')) || [];
  return type && MOCK_PACKAGE.test(from) ? { does: 'create', type, answer: 'none' } : undefined;
}

const HARMLESS_SEAM = /now|time|clock|sleep|rand|uuid|log|env/i;

/** `fetchRate = func() int { return 9 }`, where the variable is the production code's. */
function ofAssignment({ target, value }: Assignment, scope: Scope, resolver: Resolver): DoubleUse[] | undefined {
  const name = bareName(target);
  const [only, second] = (value.kind === 'routine' && value.steps) || [];
  if (!name || HARMLESS_SEAM.test(name) || second || only?.kind !== 'exit' || !only.value) return undefined;
  for (let around: Scope | undefined = scope; around; around = around.parent)
    if (around.declarations(name).length > 0) return undefined;
  const found = resolver.lookup(name, scope);
  if (!found || ('scope' in found && found.scope.file.role !== 'source')) return undefined;
  return [{ does: 'replace', what: { on: target }, answer: isError(only.value) ? 'fault' : 'value' }];
}

export const doubleTable: DoubleTable = { ofCall, ofAssignment, ofBinding, capitalsConstruct: false };

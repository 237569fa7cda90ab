/** Mock functions and replaced members. */
import { ownerOf } from '../../../../model/chains.js';
import type { Code, Link } from '../../../../model/code.js';
import type { Answer } from '../../../../model/doubles.js';
import { bareName } from '../../../../model/traverse.js';
import type { DoubleUse, Reference } from '../../contract/doubles.js';
import type { Call, Resolver } from '../../contract/names.js';
import { answerOfFunction, answerTold } from './answers.js';
import { NOTHING, pathTo, withoutCast } from './chains.js';

interface Maker {
  path: RegExp;
  use: (args: readonly Code[], told: Answer | undefined, call: Call, link: Link) => DoubleUse | undefined;
}

export const JEST = String.raw`(?:(?:^|[.~])(?:vi|jest|vitest)|^bun:test)\.`;
const SINON = String.raw`(?:(?:^|[.~])(?:sinon|\w*[sS]andbox(?:\(\)|\.create\(\))?)|^cy)\.`;
const NODE = String.raw`(?:^node:test\b.*|^~(?:t|ctx|context))\.mock\.`;
const MAKER_NAME =
  /^(?:fn|spy|spyOn\w*|stub|stubGlobal|fake|mock|mockDeep|method|getter|replace\w*|create(?:Spy|SpyObj|StubInstance|Mock))$/;
const SETTING =
  /^(?:mock[A-Z]\w+|mock|and|as|withArgs|on(?:First|Second|Third)?Call|returns\w*|resolves\w*|rejects|throws\w*|yields\w*|calls[A-Z]\w+|call(?:Through|Fake)|returnValues?|resolveTo|rejectWith|throwError|value|get|stub)$/;
const RESTORES_ALL = new RegExp(
  String.raw`${JEST}(?:re(?:store|set)AllMocks|unstubAllGlobals)\(\)$|${SINON}restore\(\)$|${NODE}(?:reset|restoreAll)\(\)$`,
);
const READS_A_RECORD =
  /^(?:mockClear|clearAllMocks|resetHistory|resetCalls|callCount|called(?:Once)?With\w*|getCalls?|mostRecent|argsFor|allArgs)$/;

function memberOf([on, member]: readonly Code[], call: Call): Reference | undefined {
  const name = call.evaluate(member);
  if (!on || (member && typeof name !== 'string')) return undefined;
  return { on, members: typeof name === 'string' ? [name] : [] };
}

function replacing(what: Reference | undefined, answer: Answer): DoubleUse {
  return what ? { does: 'replace', what, answer } : { does: 'nothing' };
}

function maker(path: string, use: Maker['use']): Maker {
  return { path: new RegExp(`(?:${path})(?:\\(\\))?$`), use };
}

const MAKERS: Maker[] = [
  maker(`${JEST}fn|^bun:test\\.mock|${NODE}fn|${SINON}fake|^jasmine\\.createSpy`, (args, told) => ({
    does: 'create',
    answer: told ?? answerOfFunction(args.findLast(({ kind }) => kind === 'routine' || kind === 'chain')),
  })),
  maker(`${JEST}spyOn`, (args, told, call) => replacing(memberOf(args, call), told ?? 'real')),
  // Jasmine's spies do not call through unless they are told to.
  maker('^spyOn(?:Property|AllFunctions)?', (args, told, call) => replacing(memberOf(args, call), told ?? 'none')),
  maker(`${SINON}stub`, (args, told, call) =>
    args.length > 0
      ? replacing(memberOf(args, call), told ?? answerOfFunction(args[2]))
      : { does: 'create', answer: told ?? 'none' },
  ),
  maker(`${SINON}spy`, (args, _, call) =>
    args.length > 1 ? replacing(memberOf(args, call), 'real') : { does: 'create', answer: answerOfFunction(args[0]) },
  ),
  maker(`${SINON}replace(?:Getter)?|${NODE}(?:method|getter)`, (args, _, call) =>
    replacing(memberOf(args, call), args[2] && args[2].kind !== 'collection' ? answerOfFunction(args[2]) : 'real'),
  ),
  maker(`${JEST}stubGlobal`, ([name, value], _, call) =>
    value?.kind === 'literal'
      ? undefined
      : replacing({ members: [String(call.evaluate(name) ?? 'global')] }, answerOfFunction(value)),
  ),
  maker(
    String.raw`${SINON}createStubInstance|^jasmine\.createSpyObj|^(?:jest|vitest)-mock-extended\.mock(?:Deep)?|^@golevelup/ts-\w+\.createMock`,
    ([first], _, call, link) => {
      const named = call.evaluate(first);
      const type = link.typeArguments?.[0] || (typeof named === 'string' ? named : bareName(first));
      return { does: 'create', type, answer: 'none' };
    },
  ),
];

function constrainedBy(use: DoubleUse, links: readonly Link[]): DoubleUse {
  const constrained = links.some(({ name }) => name === 'withArgs' || name === 'calledWith');
  return use.does === 'replace' && constrained ? { ...use, constrained } : use;
}

export function isMaker({ name, args }: Link): boolean {
  return args ? MAKER_NAME.test(name) : name === 'fake';
}

/** `vi.fn()`, `sinon.stub(quote, 'gross').returns(1)` and their like. */
function ofMaker(call: Call, resolver: Resolver): DoubleUse | undefined {
  const { links } = call.chain;
  const index = links.findIndex(isMaker);
  if (index < 0) return undefined;
  const link = links[index];
  const rest = links.slice(index + 1);
  if (!link || !rest.every(({ name }) => SETTING.test(name))) return undefined;
  const path = pathTo(call, index, resolver);
  const use = MAKERS.find((one) => one.path.test(path))?.use(link.args ?? [], answerTold(rest), call, link);
  return use && constrainedBy(use, rest);
}

/** Sinon's words are plain English, so they count only where Sinon is. */
function usesSinon({ scope, path }: Call): boolean {
  return /sinon|\.stub\(\)/.test(path) || scope.file.imports.some(({ module }) => module.includes('sinon'));
}

function startsTelling({ name, args }: Link, next: Link | undefined, call: Call): boolean {
  if (name === 'mock') return !args && /^(?:mockImplementation\w*|restore)$/.test(next?.name ?? '');
  if (name === 'and') return !args && /^(?:call[TF]|return|resolveTo|rejectWith|throwError)/.test(next?.name ?? '');
  if (!args) return false;
  if (name === 'calledWith') return next !== undefined;
  if (/^mock(?:Re[tsj]|Impl|Throw)/.test(name)) return true;
  return (
    /^(?:withArgs|on\w*Call|returns|resolves|rejects|throws|yields|calls[A-Z]|restore$)/.test(name) && usesSinon(call)
  );
}

/** A double that exists is told what to answer, or is undone. */
function ofTelling(call: Call): DoubleUse | undefined {
  const { links } = call.chain;
  const index = links.findIndex((link, at) => startsTelling(link, links[at + 1], call));
  const owner = index < 0 ? undefined : ownerOf(call.chain, index);
  // `assert.throws` and `assert.rejects` are checks.
  if (!owner || links.slice(0, index).some(({ name }) => /^(?:assert|expect|should|t)$/.test(name))) return undefined;
  const [on, rest] = [withoutCast(owner), links.slice(index)];
  const answer = answerTold(rest);
  if (answer)
    return constrainedBy({ does: 'replace', what: { on }, answer, reachesImports: isImported(on, call) }, rest);
  return /^(?:mockRe(?:store|set)|restore)$/.test(rest.at(-1)?.name ?? '')
    ? { does: 'restore', what: { on } }
    : undefined;
}

function isImported(code: Code, { scope }: Call): boolean {
  const name = bareName(code);
  return name !== undefined && scope.file.imports.some(({ local }) => local === name);
}

export function ofFunctions(call: Call, resolver: Resolver): DoubleUse[] | undefined {
  const last = call.chain.links.at(-1)?.name ?? '';
  if (/^(?:re(?:set|store)|unstub)/.test(last) && RESTORES_ALL.test(call.path)) return [{ does: 'restore' }];
  const use = ofMaker(call, resolver) ?? ofTelling(call);
  if (use) return [use];
  const cast = last === 'mocked' ? withoutCast(call.chain) : call.chain;
  if (cast !== call.chain) return [{ does: 'nothing', standsFor: { on: cast } }];
  return READS_A_RECORD.test(last) ? NOTHING : undefined;
}

/** Moq, NSubstitute and FakeItEasy. */
import type { Assignment, Chain, Code, Link } from '../../../model/code.js';
import type { Answer } from '../../../model/doubles.js';
import { callbackOf, entry, walk } from '../../../model/traverse.js';
import type { DoubleUse, DoubleTable } from '../contract/doubles.js';
import type { Call, Scope } from '../contract/names.js';
import { receiverOf } from './calls.js';
import { type Described, describedBy, countOf, inLambda, mockBefore } from './described-calls.js';
import { lastName } from './types.js';

const CREATES = /^(?:Moq\.|NSubstitute\.|FakeItEasy\.)?(?:Mock|Mock\.Of|Substitute\.For(?:PartsOf)?|A\.Fake)$/;
const MATCHER = /^(?:It|ItExpr|Arg|Times|A|Is|Has|Does)$/;
const ANSWERS = /^(?:Returns|Throws)|^Calls?Base(?:Method)?$/;
/** Classes whose every useful member is abstract or virtual. */
const WHOLLY_VIRTUAL = /^(?:I[A-Z]|Func$|Action$|Http\w*Handler$|Db(?:Connection|Command|Set)$)|DbContext$/;

function creation({ links }: Chain): DoubleUse | undefined {
  const last = links.at(-1);
  const type = last?.args && last.typeArguments?.[0];
  if (!type || !CREATES.test(links.map(({ name }) => name).join('.'))) return undefined;
  // A class's own code still runs wherever it is not virtual, so only what is set up is replaced.
  const isPartial = entry(last.args, 'CallBase') !== undefined || !WHOLLY_VIRTUAL.test(lastName(type));
  return { does: 'create', type: lastName(type), answer: isPartial ? 'real' : 'none' };
}

function answerOf(options: readonly Link[]): Answer {
  const told = options.find(({ name }) => ANSWERS.test(name));
  if (!told) return 'none';
  if (told.name.startsWith('Throws')) return 'fault';
  if (told.name.startsWith('Call')) return 'real';
  return callbackOf(told) ? 'computed' : 'value';
}

function replacement({ what, given }: Described, options: readonly Link[]): DoubleUse {
  const ignoresArguments = options.some(({ name }) => /ForAnyArgs$|^WithAnyArguments$/.test(name));
  return { does: 'replace', what, answer: answerOf(options), constrained: given === 'checked' && !ignoresArguments };
}

function verification({ what, given }: Described, count: 'once' | 'never' | 'other'): DoubleUse {
  return { does: 'verify', what, arguments: given, count };
}

function moqSetup(chain: Chain): { call: Described; options: Link[] } | undefined {
  const at = chain.links.findIndex(({ name, args }) => args && /^Setup(?:Get|Sequence)?$/.test(name));
  const call = at > 0 ? inLambda(mockBefore(chain, at), chain.links[at]) : undefined;
  return call && { call, options: chain.links.slice(at + 1) };
}

/** What `Verify()` and `VerifyAll()` check, where the set-ups stand in the same method. */
function verifiedSetups(chain: Chain, isAll: boolean, scope: Scope): DoubleUse[] | undefined {
  const written = (code: Code | undefined): string => (code ? scope.file.text.slice(code.start, code.end) : '');
  const mock = written(mockBefore(chain, chain.links.length - 1));
  const found: DoubleUse[] = [];
  for (const step of scope.steps) {
    walk(step, (code) => {
      const setup = code.kind === 'chain' ? moqSetup(code) : undefined;
      if (!setup || written(setup.call.what.on) !== mock) return;
      const marked = setup.options.find(({ name }) => name === 'Verifiable');
      if (marked || isAll) found.push(verification(setup.call, countOf(marked?.args?.[0])));
    });
  }
  return found.length > 0 ? found : undefined;
}

function moqUses(chain: Chain, last: Link, scope: Scope): DoubleUse[] | undefined {
  const setup = moqSetup(chain);
  if (setup) return [replacement(setup.call, setup.options)];
  if (!/^Verify(?:Get|All)?$/.test(last.name) || !last.args || chain.links.length < 2) return undefined;
  if (last.args.length === 0) return verifiedSetups(chain, last.name === 'VerifyAll', scope);
  const call = last.args[0]?.kind === 'routine' ? inLambda(mockBefore(chain, chain.links.length - 1), last) : undefined;
  return call && [verification(call, countOf(last.args.slice(1).find(({ kind }) => kind !== 'literal')))];
}

function substituteUses(chain: Chain): DoubleUse[] | undefined {
  const { links } = chain;
  const at = links.findIndex(
    ({ name, args }) =>
      args &&
      /^(?:(?:Received|DidNotReceive)(?:WithAnyArgs)?|When(?:ForAnyArgs)?|Returns(?:Null)?(?:ForAnyArgs)?|Throws(?:Async)?(?:ForAnyArgs)?)$/.test(
        name,
      ),
  );
  const link = links[at];
  const on = at > 0 ? receiverOf(chain, links.length - at) : undefined;
  if (!link || on?.kind !== 'chain') return undefined;
  if (link.name.startsWith('When')) {
    const call = /^(?:Do|Throw|DoNotCallBase)$/.test(links[at + 1]?.name ?? '') ? inLambda(on, link) : undefined;
    return call && [replacement(call, links[at + 1]?.name === 'Throw' ? [{ ...link, name: 'Throws' }] : [link])];
  }
  if (ANSWERS.test(link.name)) {
    // Assertions have a `Throws`, and NUnit's test data a `Returns`.
    const isStub =
      on.links.length > 1 && !on.links.some((one) => one.constructs || /^(?:Assert|Should|That)/.test(one.name));
    return isStub ? [replacement(describedBy(undefined, on.links, on), [link])] : undefined;
  }
  if (at === links.length - 1) return undefined;
  const call = describedBy(on, links.slice(at + 1));
  const given = link.name.endsWith('AnyArgs') && call.given === 'checked' ? 'any' : call.given;
  return [verification({ ...call, given }, link.name.startsWith('DidNot') ? 'never' : countOf(link.args?.[0]))];
}

function fakeUses({ links: [, callTo, ...options] }: Chain): DoubleUse[] | undefined {
  const body = callbackOf(callTo)?.steps?.[0];
  if (body?.kind !== 'chain') return undefined;
  const call = describedBy(undefined, body.links, body);
  const has = (name: string): boolean => options.some((link) => link.name === name);
  if (has('WhenArgumentsMatch')) call.given = 'checked';
  else if (has('WithAnyArguments') && call.given === 'checked') call.given = 'any';
  const must = options.find(({ name }) => name.startsWith('Must'));
  if (!must) return options.length > 0 ? [replacement(call, options)] : undefined;
  if (must.name === 'MustNotHaveHappened') return [verification(call, 'never')];
  const isOnce = /^MustHaveHappened(?:Once(?:Exactly|OrMore))?$/.test(must.name) && !has('Then');
  return [verification(call, isOnce ? countOf(must.args?.[0]) : 'other')];
}

function ofCall({ chain, scope }: Call): DoubleUse[] | undefined {
  const [first, second] = chain.links;
  const last = chain.links.at(-1);
  if (!first || !last) return undefined;
  const created = creation(chain);
  if (created) return [created];
  if (first.name === 'A' && second?.name === 'CallTo') return fakeUses(chain);
  if (first.name === 'Received' && second?.name === 'InOrder')
    return [verification({ what: {}, given: 'checked' }, 'other')];
  if (second && !chain.head && MATCHER.test(first.name) && (first.name !== 'A' || first.typeArguments))
    return [{ does: 'nothing' }];
  return moqUses(chain, last, scope) ?? substituteUses(chain);
}

function ofAssignment({ target }: Assignment): DoubleUse[] | undefined {
  const on = target.kind === 'chain' && target.links.at(-1)?.name === 'CallBase' ? receiverOf(target, 1) : undefined;
  return on && [{ does: 'replace', what: { on }, answer: 'real' }];
}

export const doubleTable: DoubleTable = { ofCall, ofAssignment, transparent: ['Object'], capitalsConstruct: false };

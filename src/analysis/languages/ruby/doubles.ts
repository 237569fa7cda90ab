/** What RSpec's mocks, Minitest's, Mocha and WebMock do. */
import type { Chain, Code, Link } from '../../../model/code.js';
import { callbackOf, entry } from '../../../model/traverse.js';
import { named } from '../../syntax/build.js';
import type { DoubleUse, DoubleTable, Reference } from '../contract/doubles.js';
import type { Call } from '../contract/names.js';
import { runnerAt } from './runner.js';
import { answerOf, answerOfValue, isBlock, messagesOf, receiverOf, stubOf, verificationOf } from './stubbing.js';

const RSPEC_TARGET = /^(?:(?:allow|expect)(?:_any_instance_of)?|is_expected)$/;
const CREATES = /^(?:(?:(?:instance|class|object)_)?(?:double|spy)|mock|stub|stub_everything|mock_model)$/;
const STUBS = /^(?:stubs?|stub_chain|stub_any_instance|expects?|should_receive|should_not_receive|unstub)$/;
const BUILDS_DATA =
  /^(?:this\.)?(?:(?:Factory(?:Bot|Girl)\.)?(?:(?:create|build)(?:_stubbed)?(?:_list|_pair)?|attributes_for)\(\)$|Faker::)/;
const NOTHING: DoubleUse[] = [{ does: 'nothing' }];
const HTTP = { does: 'replace', what: {}, family: 'HTTP' } as const;

/** Every instance of a class is spelled as what `new` gives. */
function reference(on: Code, members: string[], isAnyInstance = false): Reference {
  const last = on.kind === 'chain' ? on.links.at(-1) : undefined;
  if (on.kind === 'chain' && last?.name === 'any_instance')
    return { on: receiverOf(on, last), members: ['new', ...members] };
  return { on, members: isAnyInstance ? ['new', ...members] : members };
}

function rspecUses(target: Link, verb: Link): DoubleUse[] | undefined {
  const [matcher, ...rest] = verb.args ?? [];
  const on = target.name === 'is_expected' ? named(target, 'subject', []) : target.args?.[0];
  const first = matcher?.kind === 'chain' && !matcher.head ? matcher.links[0] : undefined;
  if (!on || matcher?.kind !== 'chain' || !first) return undefined;
  // A `do` block binds to `to`.
  const links = [...matcher.links, { ...verb, args: rest }];
  const negated = verb.name !== 'to';
  if (!/^(?:receive(?:_messages|_message_chain)?|have_received)$/.test(first.name)) return undefined;
  const messages = messagesOf(first);
  if (messages.length === 0)
    return target.name.startsWith('allow')
      ? NOTHING
      : [{ does: 'verify', what: {}, arguments: 'checked', count: 'other' }];
  return messages.flatMap(({ members, answer }) => {
    const what = reference(on, members, target.name.endsWith('_of'));
    const stub = first.name === 'have_received' || negated ? [] : [stubOf(what, links, answer)];
    return target.name.startsWith('allow') ? stub : [...stub, verificationOf(what, links, negated)];
  });
}

function creation({ chain }: Call, { name, args = [] }: Link): DoubleUse[] {
  const [first] = args;
  const label = first?.kind === 'literal' ? String(first.value) : first?.kind === 'chain' ? first.links[0]?.name : '';
  const type = label && (name.includes('_') || /^[A-Z]/.test(label)) ? label : undefined;
  const answer = args.some(({ kind }) => kind === 'labelled') ? 'value' : 'none';
  const created: DoubleUse = { does: 'create', type, answer };
  // Mocha's `mock(size: 1)` also expects each method that it lists.
  if (name !== 'mock' || answer === 'none') return [created];
  return [created, { does: 'verify', what: { on: chain }, arguments: 'checked', count: 'other' }];
}

/** `Clock.stub(:now, 3) { … }` */
function blockStub(on: Code, link: Link): DoubleUse[] {
  const [name, value] = link.args ?? [];
  const during = link.args?.at(-1);
  if (name?.kind !== 'literal' || !value) return NOTHING;
  const what = reference(on, [String(name.value)], link.name === 'stub_any_instance');
  return [{ does: 'replace', what, answer: answerOfValue(value), during }];
}

/** A method of the object itself: Mocha's, Minitest's and RSpec's older ones. */
function sentUses(call: Call, link: Link): DoubleUse[] | undefined {
  const { chain } = call;
  const { name, args = [] } = link;
  const on = receiverOf(chain, link) ?? (/^(?:stubs|expects)$/.test(name) ? named(link, 'this') : undefined);
  if (!on || args.length === 0) return undefined;
  if (name.startsWith('stub') && args.length > 2 && isBlock(args.at(-1))) return blockStub(on, link);
  const links = chain.links.slice(chain.links.indexOf(link));
  const messages = messagesOf(link);
  if (name === 'expect') {
    if (!messages[0] || args.length < 2 || runnerAt(call.scope) !== 'minitest') return undefined;
    const what = { on, members: messages[0].members.slice(0, 1) };
    return [{ does: 'replace', what, answer: 'value', constrained: args.length > 2 }];
  }
  if (messages.length === 0) return name === 'stubs' ? NOTHING : undefined;
  return messages.flatMap(({ members, answer }): DoubleUse[] => {
    const what = reference(on, members);
    if (name === 'unstub') return [{ does: 'restore', what }];
    const stub = stubOf(what, links, answer);
    return name.startsWith('stub') ? [stub] : [stub, verificationOf(what, links, name.includes('_not_'))];
  });
}

function requestStub(call: Call, { args = [] }: Link): DoubleUse[] {
  const { links } = call.chain;
  const address = call.evaluate(args[1]);
  const status = call.evaluate(entry(links.find(({ name }) => name.startsWith('to_return'))?.args, 'status')?.value);
  return [
    {
      ...HTTP,
      address:
        typeof address === 'string' ? address : args[1] && call.scope.file.text.slice(args[1].start, args[1].end),
      answer: typeof status === 'number' && status >= 400 ? 'fault' : answerOf(links),
      constrained: links.some(({ name }) => name === 'with'),
    },
  ];
}

/** A constant that is given a double is replaced; one that is given a number or a new class is only set. */
function constantStub({ args: [name, value] = [] }: Link): DoubleUse[] {
  const isDouble = value?.kind === 'chain' && /double|spy|fake|mock|stub/i.test(value.links[0]?.name ?? '');
  if (name?.kind !== 'literal' || !isDouble) return NOTHING;
  return [{ does: 'replace', what: { on: named(name, String(name.value)) }, answer: 'value' }];
}

function ownUses(call: Call, first: Link, chain: Chain): DoubleUse[] | undefined {
  const { 1: second, 2: third } = chain.links;
  if (RSPEC_TARGET.test(first.name) && second && /^(?:to|not_to|to_not)$/.test(second.name))
    return rspecUses(first, second);
  if (call.path.startsWith('~')) return undefined;
  if (/^stub_(?:http_)?request$/.test(first.name)) return requestStub(call, first);
  if (first.name === 'stub_const') return callbackOf(first) ? undefined : constantStub(first);
  if (!CREATES.test(first.name) || third || (second && !/^as_(?:null_object|stubbed_const)$/.test(second.name)))
    return undefined;
  const created = creation(call, first);
  const [type] = first.args ?? [];
  if (second?.name !== 'as_stubbed_const' || !type) return created;
  const on = type.kind === 'literal' ? named(type, String(type.value)) : type;
  return [{ does: 'replace', what: { on }, answer: 'none' }];
}

function ofCall(call: Call): DoubleUse[] | undefined {
  const { chain } = call;
  const { 0: first, 1: second } = chain.links;
  if (chain.links.length <= 2 && BUILDS_DATA.test(call.path)) return NOTHING;
  if (first?.args && !chain.head) {
    const own = ownUses(call, first, chain);
    if (own) return own;
  }
  if (second && chain.links.length === 2 && /^Mini[tT]est::Mock$/.test(first?.name ?? '')) {
    return [{ does: 'create', answer: second.args?.length ? 'real' : 'none' }];
  }
  if (first?.name === 'WebMock' && second?.name === 'stub_request') return requestStub(call, second);
  const sent = chain.links.find(({ name, args }) => args && STUBS.test(name));
  return sent && sentUses(call, sent);
}

export const doubleTable: DoubleTable = {
  ofCall,
  // A lambda that is assigned goes to a setter, and replaces no method.
  ofAssignment: ({ value }) => (value.kind === 'routine' ? [] : undefined),
  capitalsConstruct: false,
};

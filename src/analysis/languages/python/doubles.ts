/** What unittest.mock, pytest-mock and monkeypatch do. */
import { ownerOf } from '../../../model/chains.js';
import { type Assignment, type Code, type Link, type Routine, SELF } from '../../../model/code.js';
import type { Answer } from '../../../model/doubles.js';
import { entry } from '../../../model/traverse.js';
import type { DoubleUse, DoubleTable, Reference } from '../contract/doubles.js';
import type { Call, Resolver, Scope } from '../contract/names.js';
import { answerOfEffect, answerOfOptions, answerOfReplacement, CONSTRUCTOR } from './double-answers.js';
import { httpUses } from './http-doubles.js';
import { lastName, parameterOf } from './reading.js';

const LIBRARY =
  /^(?:(?:unittest\.|asynctest\.)?mock(?:\.mock)?|asynctest|pytest_mock(?:\.plugin)?\.Mock(?:er)?Fixture)\./;
const MONKEYPATCH = /^(?:_?pytest(?:\.monkeypatch)?\.MonkeyPatch|~monkeypatch)(?:\(\))?(?:\.context\(\))?\.(\w+)\(\)$/;
const PATCHER = /^patch(?:\.(object|multiple|dict|context_manager))?\(\)(?:\.(start|stop|__enter__)\(\))?$/;
const VERIFIER = /^assert_(not_|any_|has_)?(?:call|await)(?:ed|s)?(?:_once)?(_with)?$/;
const OPTIONS = /^(?:target|spec|spec_set|create|autospec|new_callable|name|wraps|unsafe|return_value|side_effect)$/;
const NOTHING: DoubleUse[] = [{ does: 'nothing' }];

/** A dotted name in a string, or an object. */
function referenceTo(call: Call, target: Code | undefined, member?: Code): Reference | undefined {
  const [module, name] = [call.evaluate(target), call.evaluate(member)];
  if (member && typeof name !== 'string') return undefined;
  const members = typeof name === 'string' ? [name] : [];
  if (typeof module === 'string') return { module, members };
  return target?.kind === 'chain' && member ? { on: target, members } : undefined;
}

function replacing(what: Reference | undefined, answer: Answer): DoubleUse[] {
  return what ? [{ does: 'replace', what, answer }] : NOTHING;
}

function newValueOf(form: string | undefined, { args }: Link): Code | undefined {
  return parameterOf(args, form ? 2 : 1, 'new');
}

function patchUses(call: Call, form: string | undefined, resolver: Resolver): DoubleUse[] {
  const link =
    call.links.findLast(({ name, args }) => args && name === (form ?? 'patch')) ?? call.links.find(({ args }) => args);
  if (!link?.args || form === 'dict') return NOTHING;
  const target = parameterOf(link.args, 0, 'target');
  if (form === 'multiple') {
    return link.args.flatMap((given) => {
      if (given.kind !== 'labelled' || OPTIONS.test(given.label)) return [];
      const what = referenceTo(call, target, { ...given, kind: 'literal', value: given.label });
      return replacing(what, answerOfReplacement(given.value, what, call.scope, resolver));
    });
  }
  const what = referenceTo(call, target, (form && parameterOf(link.args, 1, 'attribute')) || undefined);
  const given = newValueOf(form, link);
  const answer = given
    ? answerOfReplacement(given, what, call.scope, resolver)
    : answerOfOptions(link.args, what, call.scope, resolver);
  return replacing(what, answer);
}

function creation(call: Call, resolver: Resolver): DoubleUse[] {
  const { args = [] } = call.chain.links.at(-1) ?? {};
  const spec = parameterOf(args, 0, 'spec') ?? entry(args, 'spec_set')?.value;
  const type = spec?.kind === 'chain' && /^[A-Z]/.test(lastName(spec)) ? spec.links.map(({ name }) => name) : undefined;
  return [{ does: 'create', type: type?.join('.'), answer: answerOfOptions(args, undefined, call.scope, resolver) }];
}

function libraryUses(call: Call, rest: string, resolver: Resolver): DoubleUse[] | undefined {
  const patcher = PATCHER.exec(rest);
  if (patcher) {
    const uses = patchUses(call, patcher[1], resolver);
    if (patcher[2] !== 'stop') return uses;
    return uses.map((use) => (use.does === 'replace' ? { does: 'restore', what: use.what } : use));
  }
  const only = /^(?:patch\.|call\.)?([\w.]+)\(\)$/.exec(rest)?.[1];
  if (!only) return /^call\b/.test(rest) ? NOTHING : undefined;
  if (CONSTRUCTOR.test(only)) return creation(call, resolver);
  const [first, second] = call.chain.links.at(-1)?.args ?? [];
  if (only === 'spy') return replacing(referenceTo(call, first, second), 'real');
  if (only === 'stop' && first) return [{ does: 'restore', what: { on: first } }];
  return only === 'stopall' ? [{ does: 'restore' }] : NOTHING;
}

function monkeypatchUses(call: Call, method: string, resolver: Resolver): DoubleUse[] {
  if (method === 'undo') return [{ does: 'restore' }];
  if (method !== 'setattr') return NOTHING;
  const { args } = call.chain.links.at(-1) ?? {};
  const [target, name, value] = ['target', 'name', 'value'].map((label, index) => parameterOf(args, index, label));
  const what = referenceTo(call, target, value && name);
  const given = value ?? name;
  return given ? replacing(what, answerOfReplacement(given, what, call.scope, resolver)) : NOTHING;
}

function isAnything(given: Code): boolean {
  const value = given.kind === 'labelled' ? given.value : given;
  return value.kind === 'chain' && lastName(value) === 'ANY';
}

function verification({ chain }: Call, [, prefix, withArguments]: RegExpExecArray): DoubleUse[] {
  const { args = [] } = chain.links.at(-1) ?? {};
  const what = { on: ownerOf(chain) };
  if (prefix === 'has_') return [{ does: 'verify', what, arguments: 'checked', count: 'other' }];
  const count = prefix === 'not_' ? 'never' : 'once';
  if (!withArguments && prefix !== 'any_') return [{ does: 'verify', what, arguments: 'unchecked', count }];
  // `assert_called_with()` says that nothing was passed, which is all there is to check.
  return [{ does: 'verify', what, arguments: args.length > 0 && args.every(isAnything) ? 'any' : 'checked', count }];
}

function ofCall(call: Call, resolver: Resolver): DoubleUse[] | undefined {
  const { path, chain } = call;
  const last = chain.links.at(-1);
  if (!last?.args) return httpUses(call);
  const verifier = VERIFIER.exec(last.name);
  const isOwnHelper = call.target.kind === 'routine' || (chain.links.length === 2 && chain.links[0]?.name === SELF);
  if (verifier && !isOwnHelper && ownerOf(chain)) return verification(call, verifier);
  if (/^(?:(?:reset|attach|configure)_mock|mock_add_spec)$/.test(last.name)) return NOTHING;
  const library = LIBRARY.exec(path) ?? /^~(?:this\.)?(?:\w+_)?mocker\./.exec(path);
  if (library) return libraryUses(call, path.slice(library[0].length), resolver);
  const method = MONKEYPATCH.exec(path)?.[1];
  return method ? monkeypatchUses(call, method, resolver) : httpUses(call);
}

function ofAssignment({ target, value }: Assignment, scope: Scope, resolver: Resolver): DoubleUse[] | undefined {
  if (target.kind !== 'chain') return undefined;
  const [name, on] = [lastName(target), ownerOf(target)];
  if (!on || (name !== 'return_value' && name !== 'side_effect')) return undefined;
  return replacing({ on }, name === 'return_value' ? 'value' : answerOfEffect(value, { on }, scope, resolver));
}

/** Patches pass their doubles from the innermost decorator outwards, and the class's come last. */
function decoratorFor(parameter: string, test: Routine, scope: Scope, resolver: Resolver): Code | undefined {
  const ofClass = scope.owner?.kind === 'type' && test.name?.startsWith('test') ? scope.owner.annotations : [];
  const passing = [...ofClass, ...test.annotations].toReversed().filter((decorator) => {
    const { path } = resolver.call(decorator, scope);
    const patcher = LIBRARY.test(path) ? PATCHER.exec(path.replace(LIBRARY, '')) : null;
    const link = decorator.links.at(-1);
    return patcher && link && (patcher[1] ?? 'object') === 'object' && !newValueOf(patcher[1], link);
  });
  return passing[test.parameters.filter(({ self }) => !self).findIndex(({ name }) => name === parameter)];
}

export const doubleTable: DoubleTable = {
  ofCall,
  ofAssignment,
  decoratorFor,
  transparent: ['return_value', '__enter__', '__aenter__'],
  capitalsConstruct: true,
};

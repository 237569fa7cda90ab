/** Whether a check depends on a value, such as the time. It follows names, and does not enter production code. */
import type { Scope } from '../../languages/contract/names.js';
import { type Chain, type Code, INDEX, type Span } from '../../../model/code.js';
import { entry, forEachPart } from '../../../model/traverse.js';
import type { Linker } from '../linker.js';
import { isSelf, routineOf } from '../names/scope.js';
import { type Helper, ownTrace } from './reached.js';

const CHECKING_HELPER = /^_?(?:assert|expect|verify|check|should)/;
/** It makes an object, of which the value is one field among many. */
const BUILDER = /^(?:[A-Z.]|_?(?:create|make|build|new|set_?[uU]p|mock|fake|stub|copy|init))/;
const SHIFT = /^(?:add|plus|minus|subtract|advanced|ago|from_now)/i;

interface Flow {
  checked: boolean;
  returned: boolean;
  /** It is moved by some amount, as a date is for a test of expiry. */
  shifted: boolean;
  /** The fields that hold it afterwards. */
  fields: Set<string>;
}

/** `value` is written in `scope`, which the test or its set-up reaches through the helpers. */
export function isChecked(linker: Linker, test: Scope, scope: Scope, value: Span, helpers: readonly Helper[]): boolean {
  const caller = helpers.at(-1);
  const flow = flowIn(linker, scope, value, [], caller?.link.args);
  if (flow.checked || (flow.shifted && scope === test)) return true;
  if (flow.returned && caller) {
    const { call, link } = caller;
    const from = helpers.at(-2)?.scope ?? outermostRoutine(call.scope, test);
    return isChecked(linker, test, from, { start: call.chain.start, end: link.end }, helpers.slice(0, -1));
  }
  // What set-up returns is a fixture, which the test knows by its name.
  const names = flow.returned && scope.owner?.name ? [scope.owner.name] : [...flow.fields];
  return scope !== test && names.length > 0 && flowIn(linker, test, undefined, names).checked;
}

function outermostRoutine(from: Scope, test: Scope): Scope {
  let scope = from;
  while (scope !== test && !scope.owner?.name && scope.parent?.owner) scope = scope.parent;
  return scope;
}

function flowIn(
  linker: Linker,
  scope: Scope,
  value: Span | undefined,
  known: readonly string[],
  passed?: Code[],
): Flow {
  const flow: Flow = { checked: false, returned: false, shifted: false, fields: new Set() };
  const names = new Set(known);
  const checks = new Set<Code>(
    ownTrace(linker, scope).events.flatMap(({ code, meaning }) => (meaning?.is === 'check' ? code : [])),
  );
  const isType = scope.owner?.kind === 'type';
  let seen = 0;
  const keep = (name: string, isField: boolean): void => {
    // The value was only a default for a parameter, which this caller has given.
    if (!isField && entry(passed, name)) return;
    names.add(name);
    if (isField) flow.fields.add(name);
  };

  const chainHolds = (chain: Chain): boolean => {
    const { head, links } = chain;
    const isOwn = chain.start === value?.start || links.some(({ name }) => names.has(name));
    let held = (head !== undefined && holds(head)) || isOwn;
    if (isOwn) seen += 1;
    if (held && links.some(({ name }) => SHIFT.test(name))) flow.shifted = true;
    for (const { name, args = [] } of links) {
      for (const given of args.filter(holds)) {
        const receiver = links[0]!;
        if (BUILDER.test(name)) {
          if (given.kind === 'labelled') keep(given.label, true);
          continue;
        }
        held = true;
        if (links.length > 1 && /^[a-z]/.test(receiver.name) && !isSelf(receiver.name, scope))
          keep(receiver.name, false);
      }
    }
    return held;
  };

  const partsHold = (code: Code): boolean => {
    let held = false;
    forEachPart(code, (part) => (held = holds(part) || held));
    return held;
  };

  const holds = (code: Code): boolean => {
    if (code.kind === 'assignment') {
      const { target } = code;
      const path = target.kind === 'chain' ? target.links.filter(({ name }) => name !== INDEX) : [];
      const name = path.at(-1)?.name;
      const isLocal = path.length === 1 && routineOf(scope)?.parameters.some((each) => each.name === name);
      if (holds(code.value) && name) keep(name, !isLocal && (path.length > 1 || scope.declarations(name).length === 0));
      return false;
    }
    const before = seen;
    const held = code.kind === 'chain' ? chainHolds(code) : partsHold(code);
    const isCheck =
      checks.has(code) ||
      (code.kind === 'chain' && code.links.some(({ name, args }) => args && CHECKING_HELPER.test(name)));
    if (isCheck && seen > before) flow.checked = true;
    if (!held) return false;
    if (code.kind === 'binding') for (const { name } of code.names) keep(name, isType);
    else if (code.kind === 'exit') flow.returned = true;
    else if (code.kind === 'operation' && (code.operator === '+' || code.operator === '-')) flow.shifted = true;
    else if (code.kind === 'collection' && code.shape === 'record') {
      for (const item of code.items) if (item.kind === 'labelled' && holds(item)) keep(item.label, true);
      return false;
    }
    return code.kind !== 'binding';
  };

  const results = scope.steps.filter(({ kind }) => !isType || (kind !== 'routine' && kind !== 'type')).map(holds);
  if (routineOf(scope)?.returnsLast && results.at(-1)) flow.returned = true;
  return flow;
}

/** The `before_action` filters and the `rescue_from` handlers of an action. */
import type { Code, Link } from '../../../../model/code.js';
import { callbackOf, entry, positional } from '../../../../model/traverse.js';
import { optionsOf, positionalOf, textOf } from '../../ruby/values.js';
import { admits, wordsOf } from '../routes/words.js';
import type { Macro, Method } from './classes.js';
import type { Evaluator, Subject } from './evaluator.js';

const FILTER = /^(?:(prepend|append|skip)_)?before_(?:action|filter)$/;

export interface Filter {
  /** Missing for a block. */
  name?: string;
  /** Missing where a gem defines it. */
  method?: Method;
  /** It runs for some requests only. */
  optional: boolean;
}

export interface Rescue {
  type: string;
  method: Method;
}

function conditionOf({ call, file }: Macro, label: string, evaluator: Evaluator): boolean | undefined {
  const given = entry(call.args, label)?.value;
  if (!given) return label === 'if';
  const { start, end } = given;
  const link: Link | undefined =
    given.kind === 'literal' ? { start, end, name: String(given.value), args: [] } : undefined;
  const body = given.kind === 'routine' && given.steps?.length === 1 ? given.steps[0] : undefined;
  const code: Code | undefined = link ? { kind: 'chain', start, end, links: [link] } : body;
  return code && evaluator.truth(code, file);
}

export function filtersOf({ lineage, action }: Subject, evaluator: Evaluator): Filter[] {
  let filters: Filter[] = [];
  for (const macro of lineage.macros) {
    const { call, file } = macro;
    const [isFilter, how] = FILTER.exec(call.name) ?? [];
    if (!isFilter) continue;
    const invocation = evaluator.invocation(call, file);
    const given = macro.outer && optionsOf(evaluator.invocation(macro.outer.call, macro.outer.file));
    const options = new Map([...optionsOf(invocation), ...(given ?? [])]);
    const names = positionalOf(invocation).flatMap(wordsOf);
    const [wanted, unwanted] = ['if', 'unless'].map((label) => conditionOf(macro, label, evaluator));
    const applies = admits(options, action) && wanted !== false && unwanted !== true;
    const isListComputed = ['only', 'except'].some((key) => options.get(key)?.kind === 'term');
    const optional = wanted === undefined || unwanted === undefined || isListComputed;
    const others = filters.filter(({ name }) => !name || !names.includes(name));
    if (how === 'skip') {
      if (applies)
        filters = optional ? filters.map((one) => (others.includes(one) ? one : { ...one, optional })) : others;
      continue;
    }
    const blocks = positional(call).filter((one) => one.kind === 'routine');
    const added = [
      ...names.map((name) => ({ name, method: lineage.method(name), optional })),
      ...blocks.map((routine) => ({ method: { routine, file }, optional })),
    ].filter(() => applies);
    // Declaring a filter again replaces it, with its conditions.
    filters = how === 'prepend' ? [...added, ...others] : [...others, ...added];
  }
  return filters;
}

/** The handler that was declared last for an error is the one that takes it. */
export function rescuesOf({ lineage }: Subject, evaluator: Evaluator): Rescue[] {
  const byType = new Map<string, Method>();
  for (const { call, file } of lineage.macros.filter((macro) => macro.call.name === 'rescue_from')) {
    const invocation = evaluator.invocation(call, file);
    const routine = callbackOf(call);
    const method = routine ? { routine, file } : lineage.method(textOf(optionsOf(invocation).get('with')) ?? '');
    for (const type of positionalOf(invocation)) {
      const name = type.kind === 'term' ? type.name : textOf(type);
      if (name && method) byType.set(name, method);
    }
  }
  return [...byType].map(([type, method]) => ({ type, method }));
}

export function flashTypesOf({ lineage }: Subject, evaluator: Evaluator): Set<string> {
  const declared = lineage.macros.filter(({ call }) => call.name === 'add_flash_types');
  return new Set([
    'notice',
    'alert',
    ...declared.flatMap(({ call, file }) => evaluator.invocation(call, file).args.flatMap(wordsOf)),
  ]);
}

/** Lists, hashes and the arguments of a call, with their splats. */
import type { Code } from '../../../model/code.js';
import type { Runner } from './flow.js';
import { type Frame, type Hash, type Invocation, NIL, term, textOf, truthOf, type Value } from './values.js';

function isOperation(code: Code | undefined, operator: string): boolean {
  return code?.kind === 'operation' && code.operator === operator;
}

export function listOf(runner: Runner, items: readonly Code[], frame: Frame): Value[] {
  const values: Value[] = [];
  for (const item of items) {
    if (item.kind !== 'operation' || item.operator !== 'spread') values.push(runner.evaluate(item, frame));
    else {
      const spread = runner.run(item.operands, frame);
      values.push(...(spread.kind === 'list' ? spread.items : [term('*', undefined, [spread])]));
    }
  }
  return values;
}

export function hashOf(runner: Runner, items: readonly Code[], frame: Frame): Hash {
  const hash: Hash = { kind: 'hash', entries: new Map() };
  for (const item of items) {
    const parts = item.kind === 'labelled' ? [item.value] : item.kind === 'operation' ? item.operands : [];
    const [first, second] = parts.map((part) => runner.evaluate(part, frame));
    const key = item.kind === 'labelled' ? item.label : second && textOf(first);
    if (key !== undefined) hash.entries.set(key, second ?? first ?? NIL);
    else if (first?.kind === 'hash' && !second) {
      for (const [own, value] of first.entries) hash.entries.set(own, value);
      hash.open ||= first.open;
    } else hash.open = true;
  }
  return hash;
}

export function argumentsOf(runner: Runner, given: readonly Code[], frame: Frame): Pick<Invocation, 'args' | 'block'> {
  if (given.length === 0) return { args: [], block: undefined };
  const { text } = frame.file;
  const last = given.at(-1);
  const isBlock = last?.kind === 'routine' ? text[last.start] !== '-' && !last.name : isOperation(last, 'block');
  const rest = isBlock ? given.slice(0, -1) : given;
  const isNamed = (code: Code): boolean =>
    code.kind === 'labelled' ||
    isOperation(code, '=>') ||
    (isOperation(code, 'spread') && text.startsWith('**', code.start));
  const args = listOf(
    runner,
    rest.filter((code) => !isNamed(code)),
    frame,
  );
  if (rest.some(isNamed)) {
    const hash = hashOf(runner, rest.filter(isNamed), frame);
    if (hash.entries.size > 0 || hash.open) args.push(hash);
  }
  if (!last || !isBlock) return { args };
  const passed = last.kind === 'operation' ? last.operands[0] : last;
  const block =
    passed && text.slice(last.start, last.end).trim() !== '&' ? runner.evaluate(passed, frame) : frame.block;
  if (block?.kind === 'closure') return { args, block };
  return { args: block && truthOf(block) !== false ? [...args, term('&', undefined, [block])] : args };
}

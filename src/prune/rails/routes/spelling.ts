/** What routes need of their source text, which the lowered form has lost. */
import type { CodeFile } from '../../../languages/contract/names.js';
import type { Code } from '../../../model/code.js';
import { walk } from '../../../model/traverse.js';
import { plain, term, type Value } from '../../ruby/values.js';

/** The lowering reads a pattern as a string, which turns `\d` into `d`. */
export function withEscapes({ facts, text }: CodeFile): Code[] {
  const steps = structuredClone(facts.steps);
  const restore = (code: Code): void => {
    if (code.kind !== 'operation' || code.operator !== 'regex') return;
    for (const part of code.operands) if (part.kind === 'literal') part.value = text.slice(part.start, part.end);
  };
  for (const step of steps) walk(step, restore);
  return steps;
}

/** A hash does not tell strings from symbols, so in `'a' => 'b#c', a: 1` the default has replaced the target. */
export function targetOf(text: string, path: string, value: Value): Value {
  if (value.kind !== 'plain' || String(value.value).includes('#')) return value;
  const pairs = text.matchAll(/["']([\w-]+)["']\s*=>\s*["']([\w/]+#\w+)["'].*\b\1\b/g);
  const targets = new Set([...pairs].flatMap(([, key, target]) => (key === path && target) || []));
  const [only = '', second] = targets;
  return second ? term('@unread') : only ? plain(only) : value;
}

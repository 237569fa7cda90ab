/** Small makers for the functions that terms hold. */
import type { Code, Edit, Link, Span } from '../../../model/code.js';
import type { Mark } from '../../../model/tests.js';
import { unlabelled } from '../../../model/traverse.js';
import type { Call, Scope } from './names.js';
import type { Claim } from './vocabulary.js';

/** The last link that is called. */
export function lastCall(call: Call): Link | undefined {
  return call.links.findLast((link) => link.args);
}

/** An argument of the last call, by position, with its label dropped. */
export function argument(call: Call, index: number): Code | undefined {
  const found = lastCall(call)?.args?.[index];
  return found && unlabelled(found);
}

/** Reads a duration from an argument of the last call that counts in units of this many milliseconds. */
export function durationAt(index: number, unit = 1): (call: Call) => number | undefined {
  return (call) => {
    const amount = call.evaluate(argument(call, index));
    return typeof amount === 'number' ? amount * unit : undefined;
  };
}

/** The claim of an assertion that takes its operands as arguments of the last call. */
export function claimOf(relation: Claim['relation'], actualAt = 0, expectedAt = 1): (call: Call) => Claim | undefined {
  return (call) => claim(relation, argument(call, actualAt), argument(call, expectedAt));
}

export function claim(relation: Claim['relation'], actual: Code | undefined, expected?: Code): Claim | undefined {
  if (!actual) return undefined;
  if (relation === 'true' || relation === 'false' || relation === 'not-null') return { relation, actual };
  return expected && { relation, actual, expected };
}

/** The first argument of the last call that is a constant string. */
export function reasonOf(call: Call): string | undefined {
  for (const given of lastCall(call)?.args ?? []) {
    const value = call.evaluate(unlabelled(given));
    if (typeof value === 'string') return value;
  }
  return undefined;
}

/** A test's title: its constant value, or else the code as it is written. */
export function titleOf(code: Code, call: Call): string {
  const value = call.evaluate(code);
  if (typeof value === 'string') return value;
  const written = call.scope.file.text.slice(code.start, code.end);
  return written.replace(/^(["'`])(.*)\1$/s, '$2').replaceAll(/\s+/g, ' ');
}

export function mark(at: Span, kind: Mark['kind'], text?: string): Mark {
  return { kind, start: at.start, end: at.end, text };
}

/** The edit that takes `last` away with the comma or dot before it, unless a bracket or a comment would go too. */
export function withoutLast(previous: Span | undefined, last: Span, { file }: Scope): Edit | undefined {
  const isNext = previous && /^\s*[,.]\s*$/.test(file.text.slice(previous.end, last.start));
  return isNext ? { start: previous.end, end: last.end, text: '' } : undefined;
}

/** The edit that makes `it` of a bare `fit`, where `it` comes from the same place: it is there, and no variable hides it. */
export function withoutPrefix({ name, start }: Link, from: Scope): Edit | undefined {
  const plainName = name.slice(1);
  for (let scope: Scope | undefined = from; scope; scope = scope.parent) {
    const [focused, plain] = [scope.declarations(name), scope.declarations(plainName)];
    const isParameter =
      scope.owner?.kind === 'routine' && scope.owner.parameters.some((given) => given.name === plainName);
    if (isParameter || (focused.length > 0 ? plain.length === 0 : plain.some(({ kind }) => kind !== 'import')))
      return undefined;
  }
  return { start, end: start + 1, text: '' };
}

/** The edit that takes a debug line away, where the code around it stays the same and still compiles. */
import type { Scope } from '../../languages/contract/names.js';
import { type Chain, type Code, type Edit, INDEX } from '../../model/code.js';
import { contains, walk } from '../../model/traverse.js';
import { type Event, everyFrame } from './trace.js';

/** Any other operator may do something: wait, receive from a channel, count up, or drain an iterator. */
const PURE_OPERATOR = /^(?:[=!<>]=|[<>!+\-*/]|&&|\|\||in|template)$/;
/** A line that starts so can continue the line before it. */
const CONTINUES = /^[([{`+\-/*<]/;

/** `debugging` holds every debug call of the test, since all of them may be removed together. */
export function lineRemoval({ code, place, use }: Event, debugging: ReadonlySet<Code>): Edit | undefined {
  if (use === 'used' || use === 'returned' || code.kind !== 'chain' || !onlyPrints(code)) return undefined;
  // Where an error is caught or expected, this may be the line that raises it.
  if (place.attempts.length > 0 || !everyFrame(place, ({ how }) => how !== 'raises')) return undefined;
  const stays = (step: Code): boolean => !debugging.has(step.kind === 'operation' ? (step.operands[0] ?? step) : step);
  if (!place.steps.some(stays)) return undefined;

  const { text, facts } = place.scope.file;
  const start = text.lastIndexOf('\n', code.start - 1) + 1;
  const lineEnd = text.indexOf('\n', code.end);
  const end = lineEnd < 0 ? text.length : lineEnd + 1;
  const remark = facts.comments.find((comment) => comment.start >= code.end && comment.end <= end);
  const after = remark ? text.slice(code.end, remark.start) + text.slice(remark.end, end) : text.slice(code.end, end);
  if (!/^\s*(await\s+)?$/.test(text.slice(start, code.start)) || !/^;?\s*$/.test(after)) return undefined;
  // A here document goes on below its line.
  if (/<<[-~]?["'A-Z]/.test(text.slice(code.start, code.end))) return undefined;

  const index = place.steps.indexOf(place.step);
  const [previous, next] = [place.steps[index - 1], place.steps[index + 1]];
  const nextLine = next ? text.slice(text.lastIndexOf('\n', next.start) + 1, next.start + 1).trimStart() : '';
  const joins = previous && CONTINUES.test(nextLine) && !text.slice(previous.end - 1, start).includes(';');
  return joins ? undefined : { start, end, text: '' };
}

function onlyPrints(call: Chain): boolean {
  const acts = (part: Code): boolean =>
    part.kind === 'assignment' ||
    (part.kind === 'operation' && !PURE_OPERATOR.test(part.operator)) ||
    (part !== call && part.kind === 'chain' && part.links.some(({ name, args }) => args && name !== INDEX));
  // The `binding` of `binding.pry` is a call too, but has nothing written after its name.
  const startsPlainly = call.links
    .slice(0, -1)
    .every(({ name, start, end, args }) => !args || end === start + name.length);
  return !call.head && startsPlainly && !contains(call, acts);
}

/** Calls in other tests are not resolved for this, so any that is named like a debug call is taken to go too. */
const MAY_GO = /^(?:f?print|dump|write|breakpoint|pause)/i;

/** Whether each variable and import that the call names is still used without the file's debug calls. */
export function leavesNothingUnused({ code, place }: Event): boolean {
  let routine: Scope = place.scope;
  while (routine.parent?.parent) routine = routine.parent;
  const { facts } = routine.file;
  return !contains(code, (part) => {
    const name = part.kind === 'chain' ? part.links[0]?.name : undefined;
    if (name === undefined) return false;
    const bindings = countBindings(name, routine.steps);
    // Blocks do not hide names here, so a use cannot be matched to one of two variables.
    if (bindings > 0) return bindings > 1 || !isRead(name, routine.steps);
    const isImported = routine.file.scope.declarations(name).some(({ kind }) => kind === 'import');
    return isImported && !isRead(name, facts.steps);
  });
}

function countBindings(name: string, steps: readonly Code[]): number {
  let count = 0;
  for (const step of steps) {
    walk(step, (part) => {
      if (part.kind === 'binding' && part.names.some((bound) => bound.name === name)) count += 1;
      if (part.kind === 'routine' && part.parameters.some((bound) => bound.name === name)) count += 1;
    });
  }
  return count;
}

function isRead(name: string, steps: readonly Code[]): boolean {
  let found = false;
  const visit = (part: Code): boolean => {
    if (part.kind === 'assignment') {
      walk(part.value, visit);
      return false;
    }
    if (part.kind === 'chain' && part.links.some((link) => link.args && MAY_GO.test(link.name))) return false;
    found ||= part.kind === 'chain' && !part.head && part.links[0]?.name === name;
    return !found;
  };
  for (const step of steps) walk(step, visit);
  return found;
}

/** The edit that takes a debug line away, where the code around it stays the same and still compiles. */
import type { CodeFile, Scope } from '../../languages/contract/names.js';
import type { Code, Edit } from '../../../model/code.js';
import { contains, walk } from '../../../model/traverse.js';
import type { Linker } from '../linker.js';
import { routineOf } from '../names/scope.js';
import { hasInertArguments } from './inert.js';
import { type Event, everyFrame, type Place } from './trace.js';

/** A line that starts so can continue the line before it. */
const CONTINUES = /^[([{`+\-/*<]/;
/** What parts two statements of one block, with the brackets and words that lowering drops from them. */
const SEPARATOR = /^[\s;)!?]*(?:(?:try[!?]?|await|[(\s])*)$/;
/** An attribute, or a comment that speaks to a tool, would pass to the next line. */
const APPLIES_TO_NEXT_LINE = /^\s*(?:#\[.*\]\s*$|@[A-Z][^{]*$|\/[/*].*(?:@ts-|-next-line|ignore next))/;

/** `debugging` holds every debug call of the test, since all of them may be removed together. */
export function lineRemoval(linker: Linker, event: Event, debugging: ReadonlySet<Code>): Edit | undefined {
  const { code, call, meaning, place, use } = event;
  if (code.kind !== 'chain' || !call || (meaning?.is !== 'print' && meaning?.is !== 'breakpoint')) return undefined;
  // To await a print is to let other work run.
  if (use !== 'dropped' && (use !== 'awaited' || meaning.is === 'print')) return undefined;
  // Where an error is caught or expected, this may be the line that raises it.
  if (place.attempts.length > 0 || !everyFrame(place, ({ how }) => how !== 'raises')) return undefined;
  if (statementOf(place.step) !== code || !leavesItsBlockWhole(place, debugging)) return undefined;
  if (meaning.needed?.(call) || !hasInertArguments(linker, code, place.scope)) return undefined;

  const { file } = place.scope;
  const { text } = file;
  const start = text.lastIndexOf('\n', code.start - 1) + 1;
  const lineEnd = text.indexOf('\n', code.end);
  const end = lineEnd < 0 ? text.length : lineEnd + 1;
  if (!/^\s*(await\s+)?$/.test(text.slice(start, code.start))) return undefined;
  if (!/^;?\s*$/.test(codeBetween(file, code.end, end))) return undefined;
  if (opensAHereDocument(code, file)) return undefined;
  if (APPLIES_TO_NEXT_LINE.test(text.slice(text.lastIndexOf('\n', start - 2) + 1, start))) return undefined;

  const index = place.steps.indexOf(place.step);
  const stays = (step: Code): boolean => !debugging.has(statementOf(step));
  const [previous, next] = [place.steps.slice(0, index).findLast(stays), place.steps[index + 1]];
  const nextLine = next ? text.slice(text.lastIndexOf('\n', next.start) + 1, next.start + 1).trimStart() : '';
  const joins = previous && CONTINUES.test(nextLine) && !/^;|^.\s*;/.test(codeBetween(file, previous.end - 1, start));
  return joins ? undefined : { start, end, text: '' };
}

function statementOf(step: Code): Code {
  return step.kind === 'operation' && step.operator === 'await' ? (step.operands[0] ?? step) : step;
}

/** Its text goes on below its line. */
function opensAHereDocument({ start, end }: Code, { text }: CodeFile): boolean {
  return /<<[-~]?["'A-Z]/.test(text.slice(start, end));
}

/** The text without the comments that lie wholly in it. */
function codeBetween({ text, facts }: CodeFile, from: number, to: number): string {
  let [kept, at] = ['', from];
  for (const { start, end } of facts.comments) {
    if (start < at || end > to) continue;
    kept += text.slice(at, start);
    at = end;
  }
  return kept + text.slice(at, to);
}

/**
 * Whether a statement stays beside it, and no label or keyword leads to it. One list of steps may hold several blocks,
 * such as an `else` and a `finally`, so only the text tells which steps are neighbours.
 */
function leavesItsBlockWhole({ steps, step, scope }: Place, debugging: ReadonlySet<Code>): boolean {
  const gapBefore = (at: number): string => codeBetween(scope.file, steps[at - 1]!.end, steps[at]!.start);
  const follows = (at: number): boolean =>
    at > 0 &&
    at < steps.length &&
    (SEPARATOR.test(gapBefore(at)) ||
      (steps[at - 1]!.kind === 'chain' && opensAHereDocument(steps[at - 1]!, scope.file)));
  const index = steps.indexOf(step);
  if (index > 0 && !follows(index) && !/[;{}]\s*$/.test(gapBefore(index))) return false;
  if (index === steps.length - 1 && routineOf(scope)?.typedByLast) return false;
  let [first, last] = [index, index];
  while (follows(first)) first -= 1;
  while (follows(last + 1)) last += 1;
  return steps.slice(first, last + 1).some((other) => !debugging.has(statementOf(other)));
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
    // The variable of a type switch is lowered as a use.
    if (new RegExp(String.raw`\b${name}\s*:=`).test(routine.file.text.slice(routine.owner?.start, code.start)))
      return true;
    const isImported = routine.file.scope.declarations(name).some(({ kind }) => kind === 'import');
    // Where a variable has the import's name, a use may be the variable's.
    const unshadowed = facts.steps.filter((step) => countBindings(name, [step]) === 0);
    return isImported && !isRead(name, unshadowed);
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

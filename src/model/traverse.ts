import type { Chain, Code, Labelled, Link, Routine } from './code.js';

/** Calls `visit` with each direct part of the code, in the order that they run. */
export function forEachPart(code: Code, visit: (part: Code) => void): void {
  switch (code.kind) {
    case 'chain':
      if (code.head) visit(code.head);
      for (const { args } of code.links) if (args) for (const argument of args) visit(argument);
      return;
    case 'labelled':
    case 'binding':
    case 'exit':
      if (code.value) visit(code.value);
      return;
    case 'operation':
      for (const operand of code.operands) visit(operand);
      return;
    case 'collection':
      for (const item of code.items) visit(item);
      return;
    case 'routine':
    case 'type':
      if (code.steps) for (const step of code.steps) visit(step);
      return;
    case 'assignment':
      visit(code.value);
      visit(code.target);
      return;
    case 'block':
      for (const head of code.heads) visit(head);
      for (const arm of code.arms) for (const step of arm) visit(step);
      return;
    case 'attempt':
      for (const step of code.steps) visit(step);
      for (const handler of code.handlers) for (const step of handler.steps) visit(step);
      for (const step of code.after) visit(step);
      return;
    case 'literal':
    case 'import':
      return;
  }
}

/** Visits the code and everything in it. Returning `false` skips what is inside that part. */
export function walk(code: Code, visit: (part: Code) => boolean | void): void {
  const step = (part: Code): void => {
    if (visit(part) !== false) forEachPart(part, step);
  };
  step(code);
}

/** Whether the code or anything in it passes the test. */
export function contains(code: Code, test: (part: Code) => boolean): boolean {
  let found = false;
  const step = (part: Code): void => {
    if (found || test(part)) found = true;
    else forEachPart(part, step);
  };
  step(code);
  return found;
}

/** Whether any link of the chain is called. */
export function isCalled({ links }: Chain): boolean {
  for (const link of links) if (link.args) return true;
  return false;
}

export function unlabelled(code: Code): Code {
  return code.kind === 'labelled' ? code.value : code;
}

/** The entry with this label among named arguments or a record's items. */
export function entry(items: readonly Code[] | undefined, label: string): Labelled | undefined {
  return items?.find((item): item is Labelled => item.kind === 'labelled' && item.label === label);
}

export function positional(link: Link | undefined): Code[] {
  return link?.args?.filter((argument) => argument.kind !== 'labelled') ?? [];
}

/** The last function literal among a call's arguments. */
export function callbackOf(link: Link | undefined): Routine | undefined {
  const args = link?.args;
  if (!args) return undefined;
  for (let index = args.length - 1; index >= 0; index -= 1) {
    const argument = unlabelled(args[index]!);
    if (argument.kind === 'routine') return argument;
  }
  return undefined;
}

/** The name, when the code is one bare name. */
export function bareName(code: Code | undefined): string | undefined {
  if (code?.kind !== 'chain' || code.head || code.links.length !== 1) return undefined;
  return code.links[0]?.args ? undefined : code.links[0]?.name;
}

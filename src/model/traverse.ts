import type { Chain, Code, Labelled, Link, Routine } from './code.js';

/** Counted loops, here and on the other hot paths: until V8 has optimised a `for … of`, each step of it allocates. */
function each(parts: readonly Code[] | undefined, visit: (part: Code) => void): void {
  if (parts) for (let index = 0; index < parts.length; index += 1) visit(parts[index]!);
}

/** Calls `visit` with each direct part of the code, in the order that they run. */
export function forEachPart(code: Code, visit: (part: Code) => void): void {
  switch (code.kind) {
    case 'literal':
    case 'import':
      return;
    case 'chain': {
      const { head, links } = code;
      if (head) visit(head);
      for (let index = 0; index < links.length; index += 1) each(links[index]!.args, visit);
      return;
    }
    case 'labelled':
    case 'binding':
    case 'exit':
      if (code.value) visit(code.value);
      return;
    case 'operation':
      return each(code.operands, visit);
    case 'collection':
      return each(code.items, visit);
    case 'routine':
    case 'type':
      return each(code.steps, visit);
    case 'assignment':
      visit(code.value);
      visit(code.target);
      return;
    case 'block':
      each(code.heads, visit);
      for (const arm of code.arms) each(arm, visit);
      return;
    case 'attempt':
      each(code.steps, visit);
      for (const handler of code.handlers) each(handler.steps, visit);
      return each(code.after, visit);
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
  for (let index = 0; index < links.length; index += 1) if (links[index]!.args) return true;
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

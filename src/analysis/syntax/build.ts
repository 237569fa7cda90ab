/** Constructors for lowered code, so that front ends stay short and objects keep one shape. */
import type {
  Binding,
  Block,
  BoundName,
  Chain,
  Code,
  Collection,
  Constant,
  Exit,
  Import,
  Labelled,
  Link,
  Literal,
  Operation,
  Routine,
  Span,
} from '../../model/code.js';
import { chainAt, linkAt } from '../../model/chains.js';

export { chainAt, linkAt };

export function literal(at: Span, value: Constant): Literal {
  return { kind: 'literal', start: at.start, end: at.end, value };
}

export function link(at: Span, name: string, args?: Code[]): Link {
  return linkAt(at.start, at.end, name, args);
}

/** Nearly all lists are short, and `push` would make room for 17. */
function withAdded<T>(list: T[], item: T): T[] {
  if (list.length === 0) return [item];
  if (list.length === 1) return [list[0] as T, item];
  if (list.length === 2) return [list[0] as T, list[1] as T, item];
  list.push(item);
  return list;
}

/** A bare name, or with arguments a plain call. */
export function named(at: Span, name: string, args?: Code[]): Chain {
  const { start, end } = at;
  return chainAt(start, end, undefined, [linkAt(start, end, name, args)]);
}

/** The chain of a dotted name such as a type's. */
export function dotted(at: Span, name: string): Chain {
  const links = name.split('.').map((part) => link(at, part));
  return chainAt(at.start, at.end, undefined, links);
}

/** Adds a member to the receiver, which is extended in place when it is a chain. `at` spans both. */
export function member(at: Span, receiver: Code, next: Link): Chain {
  return memberAt(at.start, at.end, receiver, next);
}

export function memberAt(start: number, end: number, receiver: Code, next: Link): Chain {
  if (receiver.kind !== 'chain') return chainAt(start, end, receiver, [next]);
  receiver.links = withAdded(receiver.links, next);
  receiver.start = start;
  receiver.end = end;
  return receiver;
}

/** Calls the callee, which is extended in place when it is a chain. `at` spans the whole call. */
export function call(at: Span, callee: Code, args: Code[]): Chain {
  return callAt(at.start, at.end, callee, args);
}

export function callAt(start: number, end: number, callee: Code, args: Code[]): Chain {
  if (callee.kind === 'chain') {
    const last = callee.links.at(-1);
    if (last && !last.args) {
      last.args = args;
      last.end = callee.end = end;
      callee.start = start;
      return callee;
    }
  }
  return memberAt(start, end, callee, linkAt(callee.end, end, '', args));
}

export function labelled(at: Span, label: string, value: Code): Labelled {
  return { kind: 'labelled', start: at.start, end: at.end, label, value };
}

export function operation(at: Span, operator: string, operands: Code[]): Operation {
  return { kind: 'operation', start: at.start, end: at.end, operator, operands };
}

/** Something that matters only for the code inside it. */
export function other(at: Span, parts: Code[] = []): Operation {
  return operation(at, 'other', parts);
}

export function collection(at: Span, shape: Collection['shape'], items: Code[], type?: string): Collection {
  return { kind: 'collection', start: at.start, end: at.end, shape, type, items };
}

export function routine(at: Span, parts: Partial<Omit<Routine, 'kind' | 'start' | 'end'>>): Routine {
  return {
    kind: 'routine',
    start: at.start,
    end: at.end,
    name: parts.name,
    nameStart: parts.nameStart ?? at.start,
    parameters: parts.parameters ?? [],
    steps: parts.steps,
    annotations: parts.annotations ?? [],
    modifiers: parts.modifiers ?? [],
    receiver: parts.receiver,
    returnType: parts.returnType,
    returnsLast: parts.returnsLast ?? false,
  };
}

export function binding(at: Span, names: BoundName[], value?: Code, type?: string, annotations?: Chain[]): Binding {
  return { kind: 'binding', start: at.start, end: at.end, names, value, type, annotations };
}

export function assignment(at: Span, target: Code, value: Code): Code {
  return { kind: 'assignment', start: at.start, end: at.end, target, value };
}

export function exit(at: Span, how: Exit['how'], value?: Code): Exit {
  return { kind: 'exit', start: at.start, end: at.end, how, value };
}

export function block(at: Span, role: Block['role'], heads: Code[], arms: Code[][]): Block {
  return { kind: 'block', start: at.start, end: at.end, role, heads, arms };
}

/** Several steps where one is due. */
export function sequence(at: Span, steps: Code[]): Code {
  return steps.length === 1 && steps[0] ? steps[0] : block(at, 'plain', [], [steps]);
}

export function imported(at: Span, local: string, module: string, names: string[] = []): Import {
  return { kind: 'import', start: at.start, end: at.end, local, module, names };
}

/** Streams an XML report one record at a time, so that only one test's elements are in memory. */
import { detach } from '../../host/stream.js';
import { type Attributes, readXml } from '../../host/xml.js';
import { UnreadableError } from '../../model/errors.js';
import type { ResultSet } from '../../model/results.js';
import { MAX_TEXT } from './record.js';

export interface Element {
  name: string;
  attributes: Attributes;
  children: Element[];
  text: string;
}

/**
 * Called when an element of its name ends, with the results inside it and the open elements around it, outermost first.
 * What it returns takes the place of those results.
 */
export type Taker = (element: Element, inside: ResultSet, parents: readonly Element[]) => Partial<ResultSet> | void;

/** An element that has a taker is not kept among its parent's children. */
export function readElements(path: string, takers: Record<string, Taker>): ResultSet {
  const { tests, faults }: ResultSet = { tests: [], faults: [] };
  const open: Element[] = [];
  const starts: [tests: number, faults: number][] = [];
  let hasRoot = false;
  readXml(path, {
    open(name, attributes) {
      for (const key of Object.keys(attributes)) attributes[key] = detach(attributes[key]!);
      open.push({ name, attributes, children: [], text: '' });
      starts.push([tests.length, faults.length]);
      hasRoot = true;
    },
    text(text) {
      const element = open.at(-1);
      if (element?.children.length === 0 && element.text.length < MAX_TEXT) element.text += text;
    },
    close(name) {
      const element = open.pop()!;
      element.text = detach(element.text);
      const start = starts.pop()!;
      if (!Object.hasOwn(takers, name)) return void open.at(-1)?.children.push(element);
      const inside = { tests: tests.splice(start[0]), faults: faults.splice(start[1]) };
      const taken = { ...inside, ...takers[name]!(element, inside, open) };
      for (const test of taken.tests) tests.push(test);
      for (const fault of taken.faults) faults.push(fault);
    },
  });
  if (!hasRoot) throw new UnreadableError('it is truncated: it ends inside its first tag');
  return { tests, faults };
}

/** Follows the first child of each name. */
export function child(element: Element | undefined, ...names: string[]): Element | undefined {
  return names.reduce((parent, name) => parent?.children.find((each) => each.name === name), element);
}

/** A failure as NUnit and xUnit write it. */
export function failureOf(element: Element): { message: string | undefined; detail: string | undefined } {
  return {
    message: child(element, 'failure', 'message')?.text,
    detail: child(element, 'failure', 'stack-trace')?.text,
  };
}

/** `Class.Method(1)` in `Class` is `Method(1)`. */
export function withoutClass(name: string, className: string | undefined): string {
  return className && name.startsWith(`${className}.`) ? name.slice(className.length + 1) : name;
}

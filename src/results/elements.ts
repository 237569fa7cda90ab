/** Streams an XML report one record at a time, so that only one test's elements are in memory. */
import { detach } from '../host/stream.js';
import { type Attributes, readXml } from '../host/xml.js';
import { MAX_TEXT } from './record.js';

export interface Element {
  name: string;
  attributes: Attributes;
  children: Element[];
  text: string;
}

/** Each is called when an element of its name ends, with the open elements around it, outermost first. */
type Takers = Record<string, (element: Element, parents: readonly Element[]) => void>;

/** An element that has a taker is not kept among its parent's children. */
export function readElements(path: string, takers: Takers): void {
  const open: Element[] = [];
  readXml(path, {
    open(name, attributes) {
      for (const key of Object.keys(attributes)) attributes[key] = detach(attributes[key]!);
      open.push({ name, attributes, children: [], text: '' });
    },
    text(text) {
      const element = open.at(-1);
      if (element?.children.length === 0 && element.text.length < MAX_TEXT) element.text += text;
    },
    close(name) {
      const element = open.pop()!;
      element.text = detach(element.text);
      if (Object.hasOwn(takers, name)) takers[name]!(element, open);
      else open.at(-1)?.children.push(element);
    },
  });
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

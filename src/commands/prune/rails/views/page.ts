/** Answers questions about a rendered page. */
import { type AnyNode, type Document, type Element, isTag } from 'domhandler';
import { parseDocument } from 'htmlparser2';
import { type Kept, remembered } from '../../../../analysis/languages/contract/memo.js';
import { HOLE, type Value } from '../../ruby/values.js';
import type { Control, Field, Locator, Page, Placement } from '../application.js';
import { Controls } from './controls.js';
import { type Destinations, doubted } from './destinations.js';
import { placementOf, scriptOf, squeezed, visibleText, widgetOf } from './elements.js';
import { type Markup, OR, outline } from './markup.js';
import { select } from './selectors.js';

const BUTTON_INPUTS = 'input:is([type=submit], [type=button], [type=reset], [type=image])';
const CONTROLS = `a, button, [role=button], ${BUTTON_INPUTS}`;
const FIELDS = `select, textarea, trix-editor, input:not([type=hidden], ${BUTTON_INPUTS})`;

/** What an element can be found by: its texts also in part, its keys only whole. */
interface Names {
  texts: string[];
  keys: string[];
}

function namesFrom(texts: (string | undefined)[], keys: (string | undefined)[]): Names {
  return {
    texts: texts.flatMap((text) => (text ? [text, ...text.split(OR)].map(squeezed) : [])),
    keys: keys.flatMap((key) => (key ? [outline(key)] : [])),
  };
}

/** Whether a text with holes could be this one. It must have some words of its own. */
function fits(outlined: string, text: string): boolean {
  if (!outlined.includes(HOLE) || !/\p{L}{2}/u.test(outlined)) return false;
  const parts = outlined.split(HOLE).map((part) => part.trim().replaceAll(/[^\w\s]/g, (sign) => `[\\${sign}]`));
  return new RegExp(`^${parts.join('.*')}$`).test(text);
}

function matching(elements: Element[], label: string, namesOf: (element: Element) => Names): [Element[], boolean] {
  const wanted = squeezed(label);
  if (!wanted.replaceAll(HOLE, '').trim()) return [[], false];
  const named = elements.map((element) => ({ element, ...namesOf(element) }));
  const tiers: ((one: (typeof named)[number]) => boolean)[] = [
    ({ texts, keys }) => texts.includes(wanted) || keys.includes(wanted),
    ({ texts }) => texts.some((text) => text.includes(wanted)),
    ({ texts, keys }) => [...texts, ...keys].some((text) => fits(text, wanted) || fits(wanted, text)),
  ];
  const tier = tiers.find((test) => named.some(test));
  return [tier ? named.filter(tier).map(({ element }) => element) : [], tier === tiers.at(-1)];
}

/** A page is rendered without the marks of required fields, and with one row of each nested form. */
function asWritten(locator: Locator): Locator {
  if (locator.by !== 'label') return locator;
  return {
    by: 'label',
    text: locator.text.replaceAll(/^\* | ?\*$/g, '').replaceAll(/(?<=_attributes(?:_|\]\[))\d+/g, '0'),
  };
}

function controlNames(element: Element): Names {
  const { id, name, value, title, alt, 'aria-label': aria } = element.attribs;
  const images = element.children.flatMap((child) => (isTag(child) ? [child.attribs['alt']] : []));
  return namesFrom([visibleText(element), value, title, alt, aria, ...images], [id, name]);
}

export class RenderedPage implements Page {
  readonly #document: Document;
  readonly #controls: Controls;
  readonly #selected = new Map<string, Element[]>();
  readonly #foundControls = new Map<string, Kept<Control[]>>();
  readonly #foundFields = new Map<string, Kept<Field[]>>();
  readonly #texts = new Map<AnyNode, string>();
  readonly #names = new Map<Element, Names>();
  #printed: Value | undefined;

  constructor(
    html: string,
    readonly unread: string[],
    private readonly markup: Markup,
    destinations: Destinations,
  ) {
    this.#document = parseDocument(html, { withStartIndices: true });
    this.#controls = new Controls(html, this.#document, markup, destinations);
  }

  controls(locator: Locator, within: readonly string[]): Control[] {
    return remembered(this.#foundControls, JSON.stringify([locator, within]), () =>
      this.#findControls(locator, within),
    );
  }

  fields(locator: Locator, within: readonly string[]): Field[] {
    return remembered(this.#foundFields, JSON.stringify([locator, within]), () => this.#findFields(locator, within));
  }

  #findControls(locator: Locator, within: readonly string[]): Control[] {
    const [elements, isGuess] = this.#locate(locator, within, CONTROLS, controlNames);
    return elements.map((element) => {
      const control = this.#controls.of(element);
      return isGuess
        ? { ...control, destination: doubted(control.destination, 'its label is partly computed') }
        : control;
    });
  }

  #findFields(locator: Locator, within: readonly string[]): Field[] {
    const [elements] = this.#locate(asWritten(locator), within, FIELDS, (element) => this.#fieldNames(element));
    return elements.map((element) => {
      const { name } = element.attribs;
      return {
        ...placementOf(element),
        name: name && outline(name),
        widget: widgetOf(element),
        script: scriptOf(element, ['change', 'input', 'keyup', 'keydown', 'blur', 'click']),
        form: this.#controls.submission(element),
      };
    });
  }

  elements(selector: string): Placement[] {
    return this.#select(selector).map(placementOf);
  }

  placesOf(text: string): Placement[] {
    const wanted = squeezed(text);
    if (!wanted.replaceAll(HOLE, '').trim()) return [];
    const holders = (nodes: AnyNode[]): Element[] =>
      nodes.flatMap((node) => {
        if (!isTag(node) || !this.#textOf(node).includes(wanted)) return [];
        const inner = holders(node.children);
        const own = node.children.some((child) => !isTag(child) && this.#textOf(child).includes(wanted));
        return own || inner.length === 0 ? [node, ...inner] : inner;
      });
    return holders(this.#document.children).map(placementOf);
  }

  prints(attribute: string): boolean {
    const reads = (value: Value): boolean =>
      value.kind === 'template'
        ? value.parts.some(reads)
        : value.kind === 'term' &&
          (value.name === attribute || [...(value.receiver ? [value.receiver] : []), ...value.args].some(reads));
    return reads((this.#printed ??= this.markup.value(visibleText(this.#document))));
  }

  #textOf(node: AnyNode): string {
    let text = this.#texts.get(node);
    if (text === undefined) this.#texts.set(node, (text = squeezed(visibleText(node))));
    return text;
  }

  #select(selector: string): Element[] {
    const found = this.#selected.get(selector) ?? select(selector, this.#document);
    this.#selected.set(selector, found);
    return found;
  }

  #locate(
    locator: Locator,
    within: readonly string[],
    kind: string,
    namesOf: (element: Element) => Names,
  ): [Element[], boolean] {
    const [outermost = '', ...inner] = [...within, locator.by === 'css' ? locator.selector : kind];
    const elements = inner.reduce(
      (roots, selector) => [...new Set(roots.flatMap((root) => select(selector, root)))],
      this.#select(outermost),
    );
    if (locator.by === 'css') return [elements, false];
    for (const element of elements) if (!this.#names.has(element)) this.#names.set(element, namesOf(element));
    return matching(elements, locator.text, (element) => this.#names.get(element)!);
  }

  #fieldNames(element: Element): Names {
    const { id, name, placeholder, 'aria-label': aria } = element.attribs;
    const wraps = (label: Element): boolean => label === element.parent || label === element.parent?.parent;
    const labels = this.#select('label').filter((label) => (id && label.attribs['for'] === id) || wraps(label));
    return namesFrom([...labels.map(visibleText), placeholder, aria], [id, name]);
  }
}

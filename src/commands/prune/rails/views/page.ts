/** Answers questions about a rendered page. */
import { type AnyNode, type Document, type Element, isTag } from 'domhandler';
import { parseDocument } from 'htmlparser2';
import { type Kept, remembered } from '../../../../analysis/languages/contract/memo.js';
import { HOLE, term, type Value } from '../../ruby/values.js';
import type { Control, Field, Locator, Page, Placement } from '../application.js';
import { Controls } from './controls.js';
import { type Destinations, doubted } from './destinations.js';
import { placementOf, scriptOf, squeezed, visibleText, widgetOf } from './elements.js';
import { modelOf } from './forms.js';
import { type Markup, OR, outline } from './markup.js';
import type { Part } from './project.js';
import { cssOfXPath, KEYED, select } from './selectors.js';

const BUTTON_INPUTS = 'input:is([type=submit], [type=button], [type=reset], [type=image])';
const CONTROLS = `a, button, summary, [role=button], ${BUTTON_INPUTS}`;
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

function matching(
  elements: Element[],
  { text: label, isExact }: { text: string; isExact?: boolean },
  namesOf: (element: Element) => Names,
): [Element[], boolean] {
  const wanted = squeezed(label);
  if (!wanted.replaceAll(HOLE, '').trim()) return [[], false];
  const named = elements.map((element) => ({ element, ...namesOf(element) }));
  const tiers: ((one: (typeof named)[number]) => boolean)[] = [
    ({ texts, keys }) => texts.includes(wanted) || keys.includes(wanted),
    ({ texts }) => texts.some((text) => text.includes(wanted)),
    ({ texts, keys }) => [...texts, ...keys].some((text) => fits(text, wanted) || fits(wanted, text)),
  ];
  const tier = tiers.slice(0, isExact ? 1 : undefined).find((test) => named.some(test));
  return [tier ? named.filter(tier).map(({ element }) => element) : [], tier === tiers.at(-1)];
}

/** A page is rendered without the marks of required fields, and with one row of each nested form. */
function asWritten(locator: Locator): Locator {
  if (locator.by !== 'label') return locator;
  return {
    ...locator,
    text: locator.text.replaceAll(/^\* | ?\*$/g, '').replaceAll(/(?<=_attributes(?:_|\]\[))\d+/g, '0'),
  };
}

function controlNames(element: Element): Names {
  const { id, name, value, title, alt, 'aria-label': aria } = element.attribs;
  const images = element.children.flatMap((child) => (isTag(child) ? [child.attribs['alt']] : []));
  return namesFrom([visibleText(element), value, title, alt, aria, ...images], [id, name]);
}

function reads(value: Value, isSought: (name: string) => boolean): boolean {
  if (value.kind === 'template') return value.parts.some((part) => reads(part, isSought));
  if (value.kind !== 'term') return false;
  return isSought(value.name) || [value.receiver ?? [], value.args].flat().some((part) => reads(part, isSought));
}

export class RenderedPage implements Page {
  readonly #document: Document;
  readonly #controls: Controls;
  readonly #selected = new Map<string, Element[]>();
  readonly #foundControls = new Map<string, Kept<Control[]>>();
  readonly #foundFields = new Map<string, Kept<Field[]>>();
  readonly #texts = new Map<AnyNode, string>();
  readonly #names = new Map<Element, Names>();
  #unread: string[] | undefined;
  #printed: Value | undefined;

  constructor(
    html: string,
    private readonly parts: ReadonlyMap<string, Part>,
    readonly isScripted: boolean,
    private readonly markup: Markup,
    destinations: Destinations,
  ) {
    this.#document = parseDocument(html, { withStartIndices: true });
    this.#controls = new Controls(html, this.#document, markup, destinations);
  }

  /** A helper that writes into the head, a script or an attribute hides no control and no text. */
  get unread(): string[] {
    return (this.#unread ??= [...this.parts].flatMap(([name, kind]) =>
      kind === 'template' || this.prints(name) ? [name] : [],
    ));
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
    const isData = locator.by === 'label' && (locator.attribute !== undefined || locator.text === HOLE);
    const [elements, isGuess] = isData
      ? [this.#labelledByData(locator, within), true]
      : this.#locate(locator, within, CONTROLS, controlNames);
    const controls = elements.map((element) => this.#controls.of(element));
    // A loose match is too little to say that a script answers the click.
    return isGuess
      ? controls
          .filter(({ does }) => does !== 'script')
          .map((one) => ({ ...one, destination: doubted(one.destination, 'its label is partly computed') }))
      : controls;
  }

  #findFields(locator: Locator, within: readonly string[]): Field[] {
    const [elements] = this.#locate(asWritten(locator), within, FIELDS, (element) => this.#fieldNames(element));
    const isField = ({ name }: Element): boolean => /^(?:select|option|textarea|trix-editor|input|label)$/.test(name);
    return elements.filter(isField).map((element) => {
      const { name } = element.attribs;
      return {
        ...placementOf(element),
        name: name && outline(name),
        widget: widgetOf(element),
        isMultiline: element.name !== 'input',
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
    return reads((this.#printed ??= this.markup.value(visibleText(this.#document))), (name) => name === attribute);
  }

  /** The controls whose label is a record's data. */
  #labelledByData({ attribute, model }: { attribute?: string; model?: string }, within: readonly string[]): Element[] {
    const all = this.#within(within, CONTROLS).map((element) => ({
      element,
      label: this.markup.value((element.attribs['value'] ?? visibleText(element)).trim()),
    }));
    if (!attribute) return all.filter(({ label }) => label.kind === 'term').map(({ element }) => element);
    const printing = all.filter(({ label }) => reads(label, (name) => name === attribute));
    const isModel = (name: string): boolean => modelOf(term(name)) === model;
    const own = printing.filter(({ label }) => reads(label, isModel));
    // A record that is printed whole shows its name.
    const whole = all.filter(({ label }) => label.kind === 'term' && isModel(label.name));
    return (own.length + whole.length > 0 ? [...own, ...whole] : printing).map(({ element }) => element);
  }

  /** A scope that names a record's key is left out where no element has it. */
  #within(within: readonly string[], selector: string): Element[] {
    const find = (roots: Element[] | undefined, one: string): Element[] =>
      roots ? [...new Set(roots.flatMap((root) => select(one, root)))] : this.#select(one);
    let roots: Element[] | undefined;
    for (const scope of within) {
      const found = find(roots, scope);
      if (found.length > 0 || !KEYED.test(scope)) roots = found;
    }
    return find(roots, selector);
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
    if (locator.by === 'css') return [this.#within(within, locator.selector), false];
    if (/^\.?\/\//.test(locator.text)) return [this.#within(within, cssOfXPath(locator.text)), false];
    const elements = this.#within(within, kind);
    for (const element of elements) if (!this.#names.has(element)) this.#names.set(element, namesOf(element));
    return matching(elements, locator, (element) => this.#names.get(element)!);
  }

  #fieldNames(element: Element): Names {
    const { id, name, placeholder, 'aria-label': aria } = element.attribs;
    const wraps = (label: Element): boolean => label === element.parent || label === element.parent?.parent;
    const labels = this.#select('label').filter((label) => (id && label.attribs['for'] === id) || wraps(label));
    return namesFrom([...labels.map(visibleText), placeholder, aria], [id, name]);
  }
}

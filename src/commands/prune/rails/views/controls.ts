/** What a click does. */
import { isDeepStrictEqual } from 'node:util';
import type { Document, Element } from 'domhandler';
import { parseDocument } from 'htmlparser2';
import { plain, textOf, type Value } from '../../ruby/values.js';
import type { Control, Destination } from '../application.js';
import { type Destinations, doubted, guessed, staysOnPage } from './destinations.js';
import { ancestry, isModal, placementOf, scriptOf, squeezed } from './elements.js';
import { alternativesOf, BUTTON_PARAMS, BUTTON_URL, entriesOf, INFERRED, type Markup, RECORD } from './markup.js';
import { select } from './selectors.js';

const BY_ARGUMENTS = 'its control is known only from the arguments of a part that was not read';
const TOGGLES = /^(?:tab|pill|collapse|dropdown|summary)$/;

function attribute(element: Element | undefined, ...names: string[]): string | undefined {
  return names.map((name) => element?.attribs[name]).find((value) => value !== undefined);
}

function withQuery(destination: Destination | undefined, more: Iterable<[string, Value]>): Destination | undefined {
  return destination && { ...destination, query: new Map([...destination.query, ...more]) };
}

export class Controls {
  readonly #forms: Element[];

  constructor(
    private readonly html: string,
    private readonly document: Document,
    private readonly markup: Markup,
    private readonly destinations: Destinations,
  ) {
    this.#forms = select('form', document);
  }

  /** An icon or a label inside a link or a button is a click on that, and so is a cell around one. */
  of(clicked: Element): Control {
    const [only, second] = scriptOf(clicked, ['click']) ? [] : select('a, button, [type=submit]', clicked);
    const element =
      ancestry(clicked).find(({ name }) => name === 'a' || name === 'button') ?? (second ? undefined : only) ?? clicked;
    const { href, type = element.name === 'button' ? 'submit' : '' } = element.attribs;
    if (this.#opensModal(element)) return this.#control('modal', element);
    if (TOGGLES.test(attribute(element, 'data-bs-toggle', 'data-toggle', 'data-widget', 'role') ?? element.name))
      return this.#control('toggle', element);
    if (BUTTON_URL in element.attribs) return this.#buttonTo(element);
    if (element.name === 'a' && href && !staysOnPage(href)) {
      const method = this.markup.value(attribute(element, 'data-turbo-method', 'data-method') ?? 'get');
      return this.#control('link', element, this.destinations.of(method, this.markup.value(href)));
    }
    const types = alternativesOf(this.markup.value(type)).map(textOf);
    const submits = element.name !== 'a' && (types.includes('submit') || types.includes('image'));
    // A form that names no place but `#` is there for a script.
    if (submits && !('formaction' in element.attribs) && attribute(this.#formOf(element), 'action') === '#')
      return this.#control('script', element);
    // One that says that it submits has a form, though that was not read.
    const isStray = submits && 'type' in element.attribs && !scriptOf(element, ['click']);
    return (
      (submits ? this.submission(element, element) : undefined) ?? this.#control(isStray ? 'submit' : 'script', element)
    );
  }

  /** What submitting the form of this field or button does. */
  submission(member: Element, button?: Element): Control | undefined {
    const form = this.#formOf(member);
    if (!form) return undefined;
    const { name, value } = button?.attribs ?? {};
    const isOwn = name && value !== undefined && name !== 'commit';
    const destination = withQuery(this.#destinationOf(form, button), isOwn ? [[name, this.markup.value(value)]] : []);
    const doubt = this.#hasRival(form, member) ? 'more than one form may hold it' : undefined;
    return this.#control('submit', button ?? form, guessed(destination, doubt), form);
  }

  #destinationOf(form: Element, button: Element | undefined): Destination | undefined {
    const action = attribute(button, 'formaction') ?? attribute(form, 'action');
    const url = action === undefined ? undefined : this.markup.value(action);
    const override = attribute(select('input[name="_method"]', form)[0], 'value');
    const method = attribute(button, 'formmethod') ?? override ?? attribute(form, 'method');
    const record = attribute(form, RECORD);
    if (record === undefined) return this.destinations.of(this.markup.value(method ?? 'get'), url);
    if (method === undefined) return this.destinations.ofRecord(this.markup.value(record), url);
    return this.destinations.of(this.markup.value(method), url ?? this.markup.value(record));
  }

  #buttonTo(button: Element): Control {
    const { [BUTTON_URL]: url = '', [BUTTON_PARAMS]: params = '', 'data-method': method } = button.attribs;
    const found = this.destinations.of(method ? this.markup.value(method) : plain('post'), this.markup.value(url));
    const doubt = this.#formOf(button) ? 'its form is inside another, which a browser submits instead' : undefined;
    return this.#control('link', button, doubted(withQuery(found, entriesOf(this.markup.value(params))), doubt));
  }

  /** For a browser a form lasts until its end tag, even where a stray `</div>` has closed the element. */
  #formOf(member: Element): Element | undefined {
    const { form: id } = member.attribs;
    if (id) return this.#forms.find(({ attribs }) => attribs['id'] === id);
    const at = member.startIndex ?? 0;
    const last = this.#forms.findLast(({ startIndex }) => (startIndex ?? 0) < at);
    const isOpen = last && !this.html.slice(last.startIndex ?? 0, at).includes('</form');
    return ancestry(member).find(({ name }) => name === 'form') ?? (isOpen ? last : undefined);
  }

  /** Whether a form that leads elsewhere starts before the member: it is nested, or is in another arm of a condition. */
  #hasRival(form: Element, member: Element): boolean {
    const rest = this.html.slice(form.startIndex ?? 0, member.startIndex ?? 0).split(/(?=<form\b)/);
    const rivals = rest.slice(1).flatMap((text) => select('form', parseDocument(text)));
    const aimOf = ({ attribs }: Element): Value[] =>
      ['action', 'method', RECORD].map((name) => this.markup.value(attribs[name] ?? ''));
    return rivals.some((rival) => !isDeepStrictEqual(aimOf(rival), aimOf(form)));
  }

  #opensModal(element: Element): boolean {
    if (attribute(element, 'data-bs-toggle', 'data-toggle') === 'modal') return true;
    if (attribute(element, 'data-modal-toggle', 'data-modal-target', 'commandfor') !== undefined) return true;
    const target = attribute(element, 'data-bs-target', 'data-target', 'href') ?? '';
    const closes = attribute(element, 'data-bs-dismiss', 'data-dismiss') !== undefined;
    return !closes && /^#[\w-]+$/.test(target) && select(target, this.document).some(isModal);
  }

  #control(does: Control['does'], element: Element, destination?: Destination, form?: Element): Control {
    const shared = (...names: string[]): string | undefined =>
      attribute(element, ...names) ?? attribute(form, ...names);
    const frame = ancestry(element).find(({ name }) => name === 'turbo-frame');
    const target = shared('data-turbo-frame') ?? (frame && (frame.attribs['target'] ?? 'own'));
    const isFramed = target !== undefined && target !== '_top' && shared('data-turbo') !== 'false';
    // A form that is remote only if its page was fetched by a script is an ordinary one on a page that was visited.
    const remote = shared('data-remote') ?? 'false';
    const condition = this.markup.value(remote);
    const isRemote = remote !== 'false' && !(condition.kind === 'term' && condition.name === 'xhr?');
    const confirm = shared('data-turbo-confirm', 'data-confirm');
    const script =
      (element === form ? undefined : scriptOf(element, ['click', 'submit'])) ?? (form && scriptOf(form, ['submit']));
    const prompt = /^return (?:window\.)?confirm\((['"])([^'"]*)\1\);?$/.exec(script ?? '')?.[2];
    return {
      ...placementOf(element),
      does,
      destination: doubted(destination, INFERRED in element.attribs ? BY_ARGUMENTS : undefined),
      remote: isFramed || isRemote,
      confirm: confirm === undefined ? prompt : squeezed(confirm),
      script: prompt === undefined ? script : undefined,
    };
  }
}

/** The story of a browser test: each click is looked up in the page that the test is on. */
import { HOLE, plain, type Value } from '../../ruby/values.js';
import type { Application, Control, Destination, Page } from '../application.js';
import { isOnPage } from '../specs/browser-calls.js';
import type { Event, Target } from '../specs/events.js';
import { signalOfSelector } from '../specs/signals.js';
import { byConvention } from './convention.js';
import { type Entry, keyOf } from './input.js';
import { pageOf } from './pages.js';
import { ScriptWatch } from './script-watch.js';
import { type Exchange, type Outcome, type Story } from './story.js';
import { Teller } from './teller.js';

type Of<Kind> = Extract<Event, { kind: Kind }>;

const IN_MODAL = 'works inside a modal';
const NO_REQUEST = 'checks a change that a script makes, with no form sent';
/** A component test can check these. */
const CLIENT_CHECK =
  /required|invalid|must |can't be|cannot be|^(?:\S+ )*(?:select|field|checked_field|unchecked_field) "|option/i;

function nameOf({ locator }: Target): string {
  return (locator.by === 'label' ? locator.text : locator.selector).replaceAll(HOLE, '…');
}

class Session {
  readonly #teller: Teller;
  readonly #watch = new ScriptWatch();
  /** The request whose page is shown. */
  #shown: Exchange | undefined;
  #entries: Entry[] = [];
  /** The script that the latest field ran, or `''` where none is known; undefined when no field was changed. */
  #fieldScript: string | undefined;
  /** The form of the latest field. */
  #form: Control | undefined;

  constructor(private readonly application: Application) {
    this.#teller = new Teller(application);
  }

  tell(events: readonly Event[]): Story {
    const teller = this.#teller;
    for (const event of events) {
      teller.play(event);
      if (event.kind === 'visit') this.#visit(this.application.routes.resolve('GET', event.url), event.url);
      else if (event.kind === 'reload') this.#visit(this.application.routes.routesTo(this.#action() ?? '')[0]);
      else if (event.kind === 'click') this.#click(event);
      else if (event.kind === 'fill') this.#fill(event);
      else if (event.kind === 'check') this.#check(event);
      else if (event.kind === 'signal' && event.inHook) this.#watch.suspect(event.what, event.movable);
      else if (event.kind === 'signal') this.#watch.keep({ what: event.what, movable: event.movable });
    }
    teller.settleLatest();

    return { ...teller.story, signals: this.#watch.signals() };
  }

  #action(): string | undefined {
    this.#teller.settleLatest();
    return this.#shown?.landing;
  }

  #page(): Page | undefined {
    this.#teller.settleLatest();
    return this.#shown && pageOf(this.#shown, this.application);
  }

  #go(destination: Destination | undefined, how: Exchange['how'], deed: string, url?: Value): Exchange {
    const from = this.#action();
    const entries = how === 'submit' ? this.#entries : [];
    const exchange = this.#teller.send({ destination, deed, how, from, url, entries });
    // A control on a record's own page is about that record.
    if (!url && this.#shown?.subjects?.length === (destination?.path.match(/:/g)?.length ?? 0))
      exchange.subjects = this.#shown?.subjects;
    if (how === 'submit' && entries.length === 0 && destination?.action.endsWith('#create')) exchange.input = 'blank';
    if (how !== 'visit' && !destination) exchange.landing = from;
    this.#shown = exchange;
    this.#fieldScript = undefined;
    if (destination) [this.#entries, this.#form] = [[], undefined];
    return exchange;
  }

  #visit(destination: Destination | undefined, given?: Value): void {
    this.#watch.movedOn();
    const url = given ? this.#teller.cast.spell(given) : 'the page again';
    const exchange = this.#go(destination, 'visit', `visiting ${url}`, given);
    if (!destination) exchange.unread.push({ cause: 'route', what: `no route was found for ${url}` });
  }

  #noteSelectors({ locator, within }: Target): void {
    for (const selector of locator.by === 'css' ? [...within, locator.selector] : within) {
      const signal = signalOfSelector(selector);
      if (signal) this.#watch.suspect(signal.what);
    }
  }

  #click(event: Of<'click'>): void {
    const label = nameOf(event);
    const page = this.#page();
    const controls = page?.controls(event.locator, event.within) ?? [];
    const isOpen = this.#watch.isSuspecting(IN_MODAL);
    const shown = controls.filter(({ inModal }) => inModal === isOpen);
    const matching = shown.length > 0 ? shown : controls;
    const sent = this.#form?.destination?.action;
    const control =
      matching.find(({ does, destination }) => does === 'submit' && destination?.action === sent) ?? matching[0];
    if (control?.does === 'link' && !control.inModal && !control.remote) this.#watch.movedOn();
    this.#noteSelectors(event);
    if (!control) return this.#guess(event, label, page);
    if (control.inModal || control.does === 'modal') this.#watch.suspect(IN_MODAL);
    else if (control.script) this.#watch.suspect(`depends on the script that "${label}" runs`);
    else if (control.remote) this.#watch.suspect(`checks a page that "${label}" updates by script`, true);
    else if (control.does === 'script') this.#watch.suspect(NO_REQUEST);
    if (control.does === 'modal' || control.does === 'script') return;
    const exchange = this.#go(control.destination, control.does, `clicking "${label}"`);
    const rivals = matching.filter(({ does }) => !event.isButton || does === control.does);
    const targets = new Set(rivals.map(({ destination }) => destination?.action));
    if (!control.destination)
      exchange.unread.push({ cause: 'control', what: `where "${label}" leads could not be told` });
    else if (targets.size > 1) exchange.doubts.push(`several controls are labelled "${label}"`);
    if (control.remote) exchange.format = 'js';
  }

  #guess(event: Of<'click'>, label: string, page: Page | undefined): void {
    const { locator, within } = event;
    if (page?.fields(locator, within).length || /checkbox|radio|\boption\b|\blabel\b|^select\b/.test(label)) {
      return this.#fill({ ...event, kind: 'fill', value: plain(true), isChoice: true });
    }
    const latest = this.#teller.latest;
    // The answer to a script's own question, such as a confirmation, belongs to the request that it holds back.
    if (latest.how === 'submit' && latest.destination && this.#watch.isSuspecting()) {
      latest.unread.push({ cause: 'control', what: `"${label}" was not found in a template` });
      return;
    }
    const action = this.#action();
    const destination = action ? byConvention(label, event.isButton, action, this.application.routes) : undefined;
    const sends = /#(?:create|update)$/.test(destination?.action ?? '') || this.#entries.length > 0;
    const exchange = this.#go(
      destination,
      sends ? 'submit' : 'link',
      `clicking "${label}"${action ? ` on ${action}` : ''}`,
    );
    const unread = page?.unread.length ? `, though ${page.unread[0]} could not be read` : '';
    if (!destination)
      exchange.unread.push({ cause: 'control', what: `"${label}" was not found in a template${unread}` });
  }

  #fill(event: Of<'fill'>): void {
    const label = nameOf(event);
    const fields = this.#page()?.fields(event.locator, event.within) ?? [];
    const isOpen = this.#watch.isSuspecting(IN_MODAL);
    const field = fields.find(({ inModal }) => inModal === isOpen) ?? fields[0];
    this.#noteSelectors(event);
    if (field?.inModal) this.#watch.suspect(IN_MODAL);
    if (field?.widget && /trix|rich|tiny|editor/i.test(field.widget)) this.#watch.suspect('uses a rich-text editor');
    const key = keyOf(field?.name ?? label);
    this.#entries = [
      ...this.#entries.filter((entry) => entry.key !== key),
      { key, value: event.value, isChoice: event.isChoice },
    ];
    this.#fieldScript = field?.script ?? '';
    this.#form = field?.form ?? this.#form;
  }

  #check(event: Of<'check'>): void {
    const outcomes = this.#teller.check(event);
    const isOfPage = isOnPage(event.subject);
    for (const outcome of isOfPage ? outcomes : []) this.#noteScriptWork(outcome);
    this.#watch.checked(isOfPage);
  }

  #noteScriptWork({ kind, positive, subject, value }: Outcome): void {
    const text = kind === 'text' && positive && !value?.literal.includes('‹') ? value?.literal : undefined;
    const selector = kind === 'element' && positive && /^[#.][\w-]+$/.test(subject) ? subject : undefined;
    const sought = text ?? selector?.slice(1);
    const matters = sought && (this.#fieldScript !== undefined || this.application.views.mayBeInModal(sought));
    const page = matters ? this.#page() : undefined;
    const places = (text ? page?.placesOf(text) : selector && page?.elements(selector)) || [];
    if (positive && signalOfSelector(subject)?.what === IN_MODAL) this.#watch.suspect(IN_MODAL);
    else if (places.length > 0 && places.every(({ inModal }) => inModal))
      this.#watch.suspect('checks what a modal shows', true);
    if (this.#fieldScript === undefined || places.some(({ scriptShown }) => !scriptShown)) return;
    this.#teller.latest.doubts.push('it checks the page after changing a field, with no form sent');
    if (CLIENT_CHECK.test(`${subject}${value?.literal ?? ''}`)) this.#teller.story.isClientSide = true;
    else this.#watch.suspect(NO_REQUEST, this.#fieldScript === '');
  }
}

export function browserStory(events: readonly Event[], application: Application): Story {
  return new Session(application).tell(events);
}

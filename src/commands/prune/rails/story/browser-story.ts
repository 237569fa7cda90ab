/** The story of a browser test: each click is looked up in the page that the test is on. */
import { HOLE, outlineOf, plain, type Value } from '../../ruby/values.js';
import type { Application, Control, Destination, Field, Locator, Page } from '../application.js';
import { isOnPage } from '../specs/browser-calls.js';
import type { Event, Target } from '../specs/events.js';
import { HOVERS, isGesture, signalOfSelector } from '../specs/signals.js';
import { controlsFor } from './clicked.js';
import { byConvention } from './convention.js';
import { type Entry, keyOf } from './input.js';
import { Screen } from './screen.js';
import { type Changes, isServed, scriptWorkIn } from './script-evidence.js';
import { IN_MODAL, NO_REQUEST, ScriptWatch } from './script-watch.js';
import { ANONYMOUS, controllerOf, type Exchange, isSignIn, type Outcome, type Story } from './story.js';
import { Teller } from './teller.js';

type Of<Kind> = Extract<Event, { kind: Kind }>;

const SCROLLS = 'scrolls';
/** A control that may only show what the server has drawn. */
const UNCOVERS = /expand|show[ _-]?(?:all|more)/i;

function nameOf({ locator }: Target): string {
  return (locator.by === 'label' ? locator.text : locator.selector).replaceAll(HOLE, '…');
}

function sendsByScript(label: string): string {
  return `depends on the script by which "${label}" sends a form`;
}

class Session {
  readonly #teller: Teller;
  readonly #watch = new ScriptWatch();
  readonly #screen: Screen;
  #entries: Entry[] = [];
  #changes: Changes = {};
  /** The form of the latest field, and how that field was found. */
  #form: Control | undefined;
  #filled: Locator | undefined;
  /** The label of the latest click on something that only a script can answer. */
  #scripted: string | undefined;
  /** Whether the page was checked after a field changed, and nothing was sent since. */
  #awaitsScript = false;
  /** The request whose page was shown at the latest sign-in. */
  #signedInOn: Exchange | undefined;
  /** Whether a hook sent the latest request. */
  #isFromHook = false;

  constructor(
    private readonly application: Application,
    private readonly runsScripts: boolean,
  ) {
    this.#teller = new Teller(application);
    this.#screen = new Screen(application);
  }

  tell(events: readonly Event[]): Story {
    const teller = this.#teller;
    for (const event of events) {
      const earlier = teller.latest;
      teller.play(event);
      this.#watch.isSettingUp = event.inHook;
      // Scrolling to what is then used only gets to it.
      if (event.kind === 'click' || event.kind === 'fill') this.#watch.withdraw(SCROLLS, false);
      if (event.kind === 'visit') this.#open(event.url);
      else if (event.kind === 'reload') this.#reload();
      else if (event.kind === 'click') this.#click(event);
      else if (event.kind === 'fill') this.#fill(event);
      else if (event.kind === 'check') this.#check(event);
      else if (event.kind === 'signal') this.#signal(event);
      else if (event.kind === 'sign-in' && event.user) this.#signedInOn = teller.latest;
      const { latest } = teller;
      if (latest !== earlier) this.#isFromHook = event.inHook;
      if (event.assumed && latest !== earlier && latest.how !== 'visit' && event.kind === 'click')
        latest.guessedFrom ??= `clicking "${nameOf(event)}"`;
    }
    teller.settleLatest();
    // A test that ends there changed the field for a script's sake.
    if (this.#awaitsScript) this.#watch.keep({ what: NO_REQUEST, movable: true });

    const signals = this.#watch.signals();
    if (this.runsScripts) return { ...teller.story, signals };
    teller.latest.doubts.push(...signals.map(({ what }) => `it seems that it ${what}, though it runs under rack_test`));
    return { ...teller.story, isClientSide: false };
  }

  #signal(event: Of<'signal'>): void {
    const { what, movable, inHook } = event;
    if (!inHook && !isGesture(event)) return this.#watch.keep({ what, movable });
    // A hover after a form may only uncover what that form has changed.
    const uncovers = what === HOVERS && this.#teller.latest.how === 'submit';
    this.#watch.suspect(what, movable || uncovers);
    if (inHook || what === SCROLLS) return;
    this.#teller.latest.doubts.push(`it ${what}`);
    // A hover only opens the way to a control, but keys may store what a later page shows.
    if (what !== HOVERS) this.#watch.keep({ what, movable: true });
  }

  /** Whether a step since the last visit was guessed, so that what the page holds is no evidence. */
  get #isLost(): boolean {
    const { exchanges } = this.#teller.story;
    const since = exchanges.slice(exchanges.findLastIndex(({ how }) => how === 'visit'));
    return since.some(({ destination, unread }) => destination?.doubt && unread.length > 0);
  }

  #action(): string | undefined {
    this.#teller.settleLatest();
    return this.#screen.shown?.landing;
  }

  #page(): Page | undefined {
    this.#teller.settleLatest();
    return this.#screen.page;
  }

  #go(
    destination: Destination | undefined,
    how: Exchange['how'],
    deed: string,
    url?: Value,
    keepsPage = false,
  ): Exchange {
    const from = this.#action();
    const { shown } = this.#screen;
    const entries = how === 'submit' ? this.#entries : [];
    const exchange = this.#teller.send({ destination, deed, how, from, url, entries });
    // A control on a record's own page is about that record.
    if (!url && shown?.subjects?.length === (destination?.path.match(/:/g)?.length ?? 0))
      exchange.subjects = shown?.subjects;
    if (how === 'submit' && entries.length === 0 && destination?.action.endsWith('#create')) exchange.input = 'blank';
    if (how !== 'visit' && !destination) exchange.landing = from;
    if (destination?.isGuess) exchange.guessedFrom = deed;
    if (destination?.isGuess)
      exchange.unread.push({
        cause: 'control',
        what: `${deed} may not lead to ${destination.action}: ${destination.doubt}`,
      });
    if (how === 'submit' && this.#scripted !== undefined) {
      this.#watch.withdraw(NO_REQUEST, false);
      exchange.unread.push({ cause: 'control', what: `what "${this.#scripted}" changes in the form is not known` });
    }
    this.#screen.show(exchange, keepsPage || (how !== 'visit' && !destination));
    [this.#changes, this.#scripted, this.#awaitsScript] = [{}, undefined, false];
    if (destination) [this.#entries, this.#form, this.#filled] = [[], undefined, undefined];
    return exchange;
  }

  #reload(): void {
    this.#reachedServer();
    this.#visit(this.application.routes.routesTo(this.#action() ?? '')[0]);
  }

  /** The test looks for what a script's click has stored, so that the click did send something. */
  #reachedServer(): void {
    if (this.#scripted === undefined) return;
    this.#watch.withdraw(NO_REQUEST, true);
    this.#teller.latest.unread.push({
      cause: 'control',
      what: `a script answers "${this.#scripted}", and what it sends is not known`,
    });
  }

  #open(url: Value): void {
    const { routes } = this.application;
    const destination = routes.resolve('GET', url);
    const target = destination ?? routes.redirected(url);
    this.#visit(target, url);
    // A test of the target does not try the route that leads there.
    if (target !== destination) this.#teller.latest.state.add(`the redirect of ${outlineOf(url)}`);
  }

  /** A hook that opens a page and then signs in is sent back to that page. */
  #returnFromSignIn(): void {
    const { latest, story } = this.#teller;
    if (!this.#isFromHook || !isSignIn(latest.label) || latest.outcomes.some(({ inHook }) => !inHook)) return;
    const isElsewhere = ({ how, destination }: Exchange): boolean =>
      how === 'visit' &&
      !!destination &&
      destination.path !== '/' &&
      controllerOf(destination.action) !== controllerOf(latest.label);
    const asked = story.exchanges.findLast(isElsewhere);
    if (!asked) return;
    this.#visit(asked.destination);
    Object.assign(this.#teller.latest, { subjects: asked.subjects, parameters: asked.parameters });
    this.#teller.latest.doubts.push('it is taken to return to its page after signing in');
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

  /** What the pages that may be shown have. Where it is on another than the expected one, the request ended there. */
  #find<Found>(look: (page: Page) => Found[]): Found[] {
    this.#teller.settleLatest();
    const { found, elsewhere } = this.#screen.find(look);
    const { shown } = this.#screen;
    if (!shown || !elsewhere) return found;
    shown.doubts.push(`it goes on from ${elsewhere}, which is not the expected page`);
    if (shown.outcomes.length === 0 && shown.format === 'html') shown.landing = elsewhere;
    return found;
  }

  #click(event: Of<'click'>): void {
    const label = nameOf(event);
    const found = controlsFor(event, {
      views: this.application.views,
      routes: this.application.routes,
      hasPage: () => this.#page() !== undefined,
      cast: this.#teller.cast,
      find: (look) => this.#find(look),
      isUnsure: () => this.#screen.isUnsure,
      sent: this.#form?.destination?.action,
      filled: this.#filled,
      isModalOpen: this.#watch.isSuspecting(IN_MODAL),
    });
    const matching = this.runsScripts ? found : found.map((one) => ({ ...one, script: undefined, remote: false }));
    const [control] = matching;
    this.#watch.clicked();
    // A modal that is opened only to follow a link in it is set-up.
    const leaves = control?.does === 'link' && !control.remote && !(control.inModal && this.#entries.length > 0);
    // A click that was not found may leave the page.
    if (!control) this.#watch.wentOn();
    if (leaves) this.#watch.movedOn();
    else this.#noteSelectors(event);
    if (!control || (control.does === 'script' && !control.script && this.#isChoice(event)))
      return this.#guess(event, label);
    const { does, destination, script, remote } = control;
    if (this.#isLost) this.#teller.latest.doubts.push(`the page of "${label}" is a guess`);
    else if ((control.inModal && !leaves) || does === 'modal') this.#watch.suspect(IN_MODAL);
    else if (remote && does !== 'toggle') this.#watch.suspect(`checks a page that "${label}" updates by script`, true);
    else if (does === 'script' && script && this.application.views.submits(script))
      this.#watch.suspect(sendsByScript(label), true);
    else if (does === 'script')
      this.#watch.suspect(script ? `depends on the script that "${label}" runs` : NO_REQUEST, UNCOVERS.test(label));
    if (does === 'script' && !script && !control.inModal && this.runsScripts) this.#scripted = label;
    if (does === 'toggle') {
      this.#changes.isToggled = true;
      this.#teller.latest.doubts.push(`it opens "${label}"`);
    }
    if (does !== 'link' && does !== 'submit') return;
    this.#watch.wentOn();
    const exchange = this.#go(destination, does, `clicking "${label}"`, undefined, remote || script !== undefined);
    const targets = new Set(matching.map((one) => one.destination?.action));
    if (!destination) exchange.unread.push({ cause: 'control', what: `where "${label}" leads could not be told` });
    else if (targets.size > 1) exchange.unread.push({ cause: 'control', what: `several controls match "${label}"` });
    this.#changes.isHeldBack = script !== undefined;
    // After a script of the test's own, what the control's script makes of it is the point.
    if (script && this.#teller.story.opaque.some(({ cause }) => cause === 'script'))
      this.#watch.suspect(`depends on the script that "${label}" runs`);
    if (script) exchange.doubts.push(`"${label}" also runs a script`);
    if (remote) exchange.format = 'js';
  }

  #isChoice(event: Of<'click'>): boolean {
    const isNamedSo = event.locator.by === 'css' && /checkbox|radio|\boption\b|\blabel\b|^select\b/.test(nameOf(event));
    return isNamedSo || Boolean(this.#page()?.fields(event.locator, event.within).length);
  }

  #guess(event: Of<'click'>, label: string): void {
    if (!event.isButton && this.#isChoice(event))
      return this.#fill({ ...event, kind: 'fill', value: plain(true), isChoice: true });
    const page = this.#page();
    const { latest, story } = this.#teller;
    const unread = page?.unread.length ? `, though ${page.unread[0]} could not be read` : '';
    const what = page?.isScripted
      ? `a script draws "${label}", and what it sends is not known`
      : `"${label}" was not found in a template${unread}`;
    if (this.#changes.isHeldBack && this.application.views.mayBeInModal(label)) this.#watch.suspect(IN_MODAL, true);
    // The answer to a script's own question, such as a confirmation, belongs to the request that it holds back.
    if (latest.how === 'submit' && latest.destination && this.#watch.isSuspecting())
      return void latest.unread.push({ cause: 'control', what });
    if (page?.isScripted) story.isClientSide = true;
    const action = this.#action();
    const click = {
      label,
      isButton: event.isButton,
      isFilled: this.#entries.length > 0,
      form: this.#form?.destination,
    };
    const destination = action && !page?.isScripted ? byConvention(click, action, this.application.routes) : undefined;
    const checkedBefore = destination || page?.isScripted ? undefined : [...latest.outcomes];
    const sends = /#(?:create|update)$/.test(destination?.action ?? '') || this.#entries.length > 0;
    const deed = `clicking "${label}"${action ? ` on ${action}` : ''}`;
    const exchange = this.#go(destination, sends ? 'submit' : 'link', deed);
    if (!sends) this.#changes.checkedBefore = checkedBefore;
    // A gem's sign-in page has one form.
    if (!page && isSignIn(destination?.action)) return;
    exchange.unread.push({ cause: 'control', what });
    exchange.guessedFrom = deed;
  }

  #fill(event: Of<'fill'>): void {
    const label = nameOf(event);
    const fields = this.#find((page) => page.fields(event.locator, event.within));
    const isOpen = this.#watch.isSuspecting(IN_MODAL);
    const field = fields.find(({ inModal }) => inModal === isOpen) ?? fields[0];
    this.#noteSelectors(event);
    if (field?.inModal && !this.#isLost) this.#watch.suspect(IN_MODAL);
    if (field?.widget && /trix|rich|tiny|editor/i.test(field.widget)) this.#watch.suspect('uses a rich-text editor');
    const key = keyOf(field?.name ?? label);
    this.#entries = [
      ...this.#entries.filter((entry) => entry.key !== key),
      { key, value: event.value, isChoice: event.isChoice },
    ];
    this.#filled = event.locator;
    if (this.runsScripts) this.#changes.fieldScript = field?.script ?? '';
    this.#form = field?.form ?? this.#form;
    if (!field && /password/i.test(label)) this.#noteSignInPage();
    if (field && this.runsScripts) this.#sendFrom(field, label, event.value);
  }

  /** A visitor who types a password was sent to sign in, though that page may be a gem's. */
  #noteSignInPage(): void {
    const { shown } = this.#screen;
    if (shown?.actor !== ANONYMOUS || shown.how !== 'visit' || !shown.destination) return;
    for (const { redirect } of this.application.controllers.endingsOf(shown.destination.action) ?? []) {
      if (typeof redirect === 'object' && isSignIn(redirect.action.replace(/#new$/, '#create')))
        shown.landing = redirect.action;
    }
  }

  /** A field sends its form by a typed Enter, or by a script of its own. */
  #sendFrom({ form, script, isMultiline }: Field, label: string, value: Value): void {
    const isScripted = script !== undefined && this.application.views.submits(script);
    if (!isScripted && (isMultiline || !form || !outlineOf(value).endsWith('\n'))) return;
    this.#watch.wentOn();
    if (isScripted) this.#watch.suspect(sendsByScript(label), true);
    const exchange = this.#go(form?.destination, 'submit', `changing "${label}"`, undefined, form?.remote);
    exchange.doubts.push(`"${label}" sends its form with no click`);
    if (!form?.destination) exchange.unread.push({ cause: 'control', what: `what "${label}" sends could not be told` });
  }

  /** What is checked right after a helper has signed a visitor in is about that sign-in, not about the visit before it. */
  #sendSignIn(): void {
    const { latest } = this.#teller;
    if (latest !== this.#signedInOn || latest.how !== 'visit' || latest.actor !== ANONYMOUS) return;
    const [field] = this.#find((page) => page.fields({ by: 'css', selector: '[type=password], [name*=password]' }, []));
    const { actor } = this.#teller.cast;
    const exchange = this.#go(field?.form?.destination, 'submit', 'signing in');
    this.#teller.cast.actor = actor;
    exchange.actor = this.#teller.cast.role();
    exchange.input = 'ordinary';
    exchange.unread.push({ cause: 'call', what: 'the steps by which it signs in could not all be followed' });
  }

  #check(event: Of<'check'>): void {
    if (!event.inHook) this.#sendSignIn();
    if (!event.inHook && isOnPage(event.subject)) this.#returnFromSignIn();
    const outcomes = this.#teller.check(event);
    const isOfPage = isOnPage(event.subject);
    // A hook's check only waits for the set-up.
    if (event.inHook) return;
    if (outcomes.some(({ kind }) => /^(?:count|attribute|mail)$/.test(kind)) && !isOfPage) this.#reachedServer();
    for (const outcome of isOfPage ? outcomes : []) this.#noteScriptWork(outcome);
    if (this.#scripted !== undefined && outcomes.length > 0 && outcomes.every((one) => isServed(one, this.#page())))
      this.#teller.latest.doubts.push(`it clicks "${this.#scripted}", which a script answers`);
    else
      this.#watch.checked(
        isOfPage,
        outcomes.some(({ subject }) => /visible: (?:all|false)/.test(subject)),
      );
  }

  #noteScriptWork(outcome: Outcome): void {
    const evidence = scriptWorkIn(outcome, {
      views: this.application.views,
      screen: this.#screen,
      page: () => this.#page(),
      ...this.#changes,
    });
    for (const { what, movable } of evidence.signals) this.#watch.suspect(what, movable);
    if (evidence.afterField)
      this.#teller.latest.doubts.push('it checks the page after changing a field, with no form sent');
    if (evidence.afterField === 'client') this.#teller.story.isClientSide = true;
    if (evidence.afterField === 'unknown') this.#awaitsScript = true;
  }
}

export function browserStory(events: readonly Event[], application: Application, runsScripts: boolean): Story {
  return new Session(application, runsScripts).tell(events);
}

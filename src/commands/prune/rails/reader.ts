/** Reads the browser tests of one Rails application against its lower tests. */
import type { Linker } from '../../../analysis/link/linker.js';
import { pathsBelow } from '../../../model/layout.js';
import type { Unread } from '../../../model/prune.js';
import type { BrowserTest, Claim, Reading, Support } from '../reading.js';
import { NIL, textOf, truthOf } from '../ruby/values.js';
import type { Application } from './application.js';
import { caseOf, circumstanceOf, phraseOf, requestOf } from './claims.js';
import { Expansions } from './expansions.js';
import { Homes } from './home.js';
import { type ComponentTests, ofComponents } from './match/components.js';
import { LowerTests } from './match/lower-tests.js';
import { modelOf, requiredBy } from './match/models.js';
import { sameActionSupports, writesBefore } from './match/supports.js';
import { notesOn } from './notes.js';
import { type Example, metadataOf } from './specs/groups.js';
import type { Event } from './specs/events.js';
import { SupportFiles } from './specs/support.js';
import { traceOf } from './specs/trace.js';
import { browserStory } from './story/browser-story.js';
import { unconfirmedIn, undrawnIn } from './story/pages.js';
import { decisiveFor, type Exchange, isOfPage, isSignIn, isWrite, type Outcome, type Story } from './story/story.js';

/** What was not understood, which bears on any verdict. */
function unreadIn({ exchanges, opaque }: Story, application: Application): Unread[] {
  const unfollowed = exchanges.flatMap(({ destination, outcomes }): Unread[] =>
    destination && outcomes.length > 0 && !application.controllers.endingsOf(destination.action)
      ? [{ cause: 'action', what: `the code of ${destination.action} could not be followed` }]
      : [],
  );
  return [
    ...opaque.map(({ cause, what }) => ({ cause, what: `it ${what}` })),
    ...exchanges.flatMap(({ unread }) => unread),
    ...unfollowed,
    ...undrawnIn(exchanges, application),
  ];
}

/** What rules out only a deletion beyond doubt. */
function reservationsOf({ exchanges, maySkip }: Story, example: Example, application: Application): string[] {
  const checked = exchanges.filter(({ outcomes }) => outcomes.length > 0);
  const outcomes = checked.flatMap((exchange) => exchange.outcomes);
  const first = checked[0] ? exchanges.indexOf(checked[0]) : 0;
  // Opening a form is how any browser test gets to its action; every other request is a step of its own.
  const others = exchanges.filter(
    ({ how, destination, label }, index) =>
      index > 0 &&
      !checked.includes(exchanges[index]!) &&
      !isSignIn(label) &&
      (index > first || (how !== 'visit' && destination?.verb !== 'GET')),
  );
  return [
    ...exchanges.flatMap((exchange) => unconfirmedIn(exchange, application)),
    ...others.map(({ label }) => `it also goes through ${label}`),
    ...(checked.length > 1 ? ['it checks more than one request'] : []),
    ...(example.assumed ? ['it is declared under a condition, or in a loop over values that are not known'] : []),
    ...(maySkip || outcomes.some(({ assumed }) => assumed) ? ['some of it runs only under a condition'] : []),
    ...(outcomes.every(({ inHook }) => inHook) ? ['it has no assertion of its own'] : []),
  ];
}

/** Its hooks sign in, and it then calls the application's code and checks that, with no page. */
function onlySignsIn({ exchanges }: Story, events: readonly Event[]): boolean {
  const own = events.filter(({ inHook }) => !inHook);
  const last = exchanges.at(-1)!;
  return (
    isSignIn(last.label) &&
    !exchanges.some(isWrite) &&
    !own.some(({ kind }) => /^(?:visit|click|fill|reload)$/.test(kind)) &&
    !last.outcomes.some((one) => !one.inHook && (isOfPage(one) || /^(?:redirect|flash)$/.test(one.kind)))
  );
}

export class RailsReader {
  readonly #support: SupportFiles;
  readonly #expansions: Expansions;
  readonly #lower: LowerTests;
  readonly #homes: Homes;

  constructor(
    private readonly linker: Linker,
    readonly application: Application,
    private readonly components: ComponentTests,
    folder: string,
  ) {
    this.#support = new SupportFiles(linker);
    this.#expansions = new Expansions(linker.sources, this.#support);
    this.#lower = new LowerTests(linker, application, this.#support, folder);
    this.#homes = new Homes(linker.sources, this.#lower.paths);
  }

  read(test: BrowserTest): Reading[] {
    const file = this.linker.sources.file(test.file.path);
    const examples = file ? this.#expansions.of(file, test.test) : [];
    const live = examples.filter((example) => truthOf(metadataOf(example, 'skip') ?? NIL) !== true);
    return live.map((example) => this.#readingOf(example, test));
  }

  #readingOf(example: Example, { file, test }: BrowserTest): Reading {
    const type = textOf(metadataOf(example, 'type')) ?? (/\/features?\//.test(file.path) ? 'feature' : 'system');
    const { events, translates, runsScripts } = traceOf(example, {
      repository: this.linker.sources,
      support: this.#support,
      type,
      isBrowser: true,
      translate: this.application.translate,
    });
    const story = browserStory(events, this.application, runsScripts);
    const checked = story.exchanges.filter(({ outcomes }) => outcomes.length > 0);
    // A test that needs a browser is kept whatever lies below, so nothing is looked up for it.
    const claims = story.signals.length > 0 ? [] : this.#claimsOf(checked, story);
    const last = checked.at(-1) ?? story.exchanges.at(-1);
    const sent = story.exchanges.slice(1).filter((one) => isWrite(one) || one === last);
    const hasOwn = checked.some(({ outcomes }) => outcomes.some(({ inHook }) => !inHook));
    const usesNoBrowser =
      hasOwn &&
      story.opaque.length === 0 &&
      (story.exchanges.length === 1 ? !checked[0]?.outcomes.some(isOfPage) : onlySignsIn(story, events));
    const isCovered =
      claims.length > 0 && claims.every(({ supports }) => supports.some(({ strength }) => strength !== 'weak'));
    return {
      browserOnly: story.signals,
      lowerAlready: usesNoBrowser ? 'opens no page' : undefined,
      claims: hasOwn ? claims : [],
      actions: hasOwn ? checked.map(requestOf) : sent.map((one) => caseOf(one, story)),
      doubts: [
        ...story.exchanges.flatMap(({ doubts }) => doubts),
        ...(isCovered ? reservationsOf(story, example, this.application) : []),
      ],
      unread: unreadIn(story, this.application),
      home: this.#homes.of(
        file.path,
        checked.length > 0 ? checked.flatMap((one) => [decisiveFor(one, story), one]) : sent,
        story.exchanges,
        story.isClientSide || (last !== undefined && this.#isDrawnByScript(last)),
      ),
      forms: story.exchanges.flatMap(({ how, destination }) =>
        how === 'submit' && destination && destination.verb !== 'GET' ? [destination.action] : [],
      ),
      notes: notesOn(story, [...test.suiteNames, test.name].join(' '), !isCovered, translates),
    };
  }

  /** Canvas draws most pages from `ui/features`, and a request test sees nothing of them. */
  #isDrawnByScript(exchange: Exchange): boolean {
    const { application } = this;
    if (
      !exchange.outcomes.every(isOfPage) ||
      pathsBelow(this.linker.sources.layout.files, `${application.folder}ui/features`).length === 0
    )
      return false;
    return !exchange.destination || unconfirmedIn(exchange, application).length > 0;
  }

  #claimsOf(exchanges: readonly Exchange[], story: Story): Claim[] {
    const { application } = this;
    const claims = exchanges.flatMap((browser) => {
      const write = decisiveFor(browser, story);
      const supportsAt = (exchange: Exchange, outcome: Outcome): Support[] => {
        const model = modelOf(exchange.destination?.action ?? '');
        const required =
          exchange.branch === 'invalid' ? requiredBy(model, application.folder, this.linker.sources) : [];
        const isJourney = write !== browser || new Set(exchanges.map(({ label }) => label)).size > 1;
        const asking = { browser: exchange, writes: writesBefore(exchange, story), isJourney, application, required };
        return sameActionSupports(outcome, asking, this.#lower);
      };
      return browser.outcomes.map((outcome) => {
        const own = supportsAt(browser, outcome);
        const isOwnEnough = write === browser || own.some(({ strength }) => strength !== 'weak');
        const ofWrite = isOwnEnough
          ? []
          : supportsAt(write, outcome).map((one): Support => ({
              ...one,
              strength: 'weak',
              needs: undefined,
              shortfall: `sends ${write.label}, and does not go on to ${browser.label}`,
            }));
        return { browser, outcome, supports: isOwnEnough ? own : ofWrite };
      });
    });
    // A component's test is never cited before a test of the action itself.
    const looksFurther = claims.every(({ supports }) => supports.length === 0);
    return claims.map(({ browser, outcome, supports }) => ({
      what: phraseOf(outcome, browser),
      when: circumstanceOf(browser, story),
      supports: looksFurther ? ofComponents(outcome, this.components) : supports,
    }));
  }
}

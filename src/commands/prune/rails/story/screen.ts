/** Finds what a test works on among the pages that its browser may be showing. */
import type { Application, Page } from '../application.js';
import { otherPagesAfter, pageAt, type Shown, shownAfter, updatesBy } from './pages.js';
import { controllerOf, type Exchange } from './story.js';

export class Screen {
  /** The request whose page is shown. */
  shown: Exchange | undefined;
  /** What is still there when that request only changed a part of the page, or may have been held back. */
  #behind: Shown[] = [];
  /** The action that was asked for before a detour, to which a sign-in or a password form returns. */
  #asked: string | undefined;

  constructor(private readonly application: Application) {}

  get page(): Page | undefined {
    return this.shown && shownAfter(this.shown, this.application)?.page;
  }

  /** Whether the request may have ended on a page that could not be told. */
  get isUnsure(): boolean {
    const action = this.shown?.destination?.action;
    const endings = action ? this.application.controllers.endingsOf(action) : undefined;
    return (
      action !== undefined &&
      !this.page?.isScripted &&
      (!this.page || endings?.some(({ redirect }) => redirect === 'unknown') === true)
    );
  }

  show(exchange: Exchange, keepsPage: boolean): void {
    const earlier =
      keepsPage && this.shown
        ? [shownAfter(this.shown, this.application) ?? [], updatesBy(this.shown, this.application)]
        : undefined;
    this.#behind = earlier ? [...earlier.flat(), ...this.#behind] : [];
    const earlierRequest = this.shown?.destination;
    const isDetour =
      exchange.how === 'submit' && controllerOf(exchange.label) !== controllerOf(earlierRequest?.action ?? '');
    if (exchange.how === 'visit') this.#asked = undefined;
    else if (isDetour && earlierRequest?.verb === 'GET') this.#asked = earlierRequest.action;
    this.shown = exchange;
  }

  /** What the likeliest page that has any gives. That the test finds it there shows where the browser is. */
  find<Found>(look: (page: Page) => Found[]): { found: Found[]; elsewhere?: string } {
    for (const { page, action } of this.#candidates()) {
      const found = look(page);
      if (found.length > 0) return { found, elsewhere: page === this.page ? undefined : action };
    }
    return { found: [] };
  }

  *#candidates(): Generator<Shown> {
    const { shown, application } = this;
    if (!shown) return;
    yield* [shownAfter(shown, application) ?? []].flat();
    yield* updatesBy(shown, application);
    yield* this.#behind;
    if (this.#asked) yield* [pageAt(this.#asked, application) ?? []].flat();
    yield* otherPagesAfter(shown, application);
  }
}

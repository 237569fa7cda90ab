/** Tells the script work that a test is about from the script work that only sets it up. */
import type { BrowserSignal } from '../../reading.js';
import { isGesture, isWidget } from '../specs/signals.js';

export const IN_MODAL = 'works inside a modal';
export const NO_REQUEST = 'checks a change that a script makes, with no form sent';

function unsure({ what }: BrowserSignal): BrowserSignal {
  return { what, movable: true };
}

export class ScriptWatch {
  /** What a hook does may be only the way to what is checked. */
  isSettingUp = false;
  readonly #kept = new Map<string, BrowserSignal>();
  readonly #sinceLoad = new Set<string>();
  #pending: BrowserSignal[] = [];
  #isChecked = false;

  /** It counts whatever follows. */
  keep(signal: BrowserSignal): void {
    if (this.#kept.get(signal.what)?.movable !== false) this.#kept.set(signal.what, signal);
  }

  /** It counts unless the test moves on to another request before it looks at the page. */
  suspect(what: string, movable = false): void {
    this.#pending.push({ what, movable: movable || this.isSettingUp });
    this.#sinceLoad.add(what);
  }

  /** Whether this signal, or with none given any, has come since the page was loaded. */
  isSuspecting(what?: string): boolean {
    return what === undefined ? this.#sinceLoad.size > 0 : this.#sinceLoad.has(what);
  }

  /** A check that also sees what is hidden may hold with no script. */
  checked(isOfPage: boolean, seesHidden = false): void {
    this.#isChecked = this.#pending.length > 0;
    if (isOfPage) for (const signal of this.#pending.splice(0)) this.keep(seesHidden ? unsure(signal) : signal);
  }

  /** A further click may be the cause of what is checked next. */
  clicked(): void {
    this.#pending = this.#pending.map((signal) => (signal.what === IN_MODAL ? signal : unsure(signal)));
  }

  /** The test goes on to another request, so the scripts and widgets before it may only have led there. */
  wentOn(): void {
    this.clicked();
    for (const signal of this.#kept.values()) if (isWidget(signal)) this.#kept.set(signal.what, unsure(signal));
  }

  /** Takes back a signal that later steps disprove. */
  withdraw(what: string, alsoKept: boolean): void {
    this.#pending = this.#pending.filter((signal) => signal.what !== what);
    if (alsoKept) this.#kept.delete(what);
  }

  movedOn(): void {
    this.#pending = [];
    this.#sinceLoad.clear();
    this.#isChecked = false;
  }

  signals(): BrowserSignal[] {
    // No check of the page has followed these.
    this.clicked();
    for (const signal of this.#pending) if (this.#isChecked || isGesture(signal)) this.keep(signal);
    return [...this.#kept.values()];
  }
}

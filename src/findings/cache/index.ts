/** Keeps each test file's outcome until something that it was read from changes. */
import type { Ledger, LedgerPage } from '../../analysis/link/ledger.js';
import type { Workspace } from '../../analysis/workspace/index.js';
import type { FileOutcome } from '../outcome.js';
import type { Done } from '../shift.js';
import { dropStale } from './staleness.js';
import { type Contents, emptyContents, loadContents, saveContents, settingOf } from './store.js';

export class OutcomeCache {
  readonly #setting: string;
  #contents: Contents;
  #isChanged = false;
  /** A file changed while it was being read, so that the answers may disagree with each other. */
  #isTorn = false;

  constructor(
    private readonly workspace: Workspace,
    private readonly ledger: Ledger,
  ) {
    this.#setting = settingOf(workspace);
    this.#contents = loadContents(workspace, this.#setting);
  }

  /** Call before `get`. */
  async refresh(): Promise<void> {
    const { ledger } = this;
    const { linker, layout } = this.workspace;
    const changed = await dropStale(this.#contents, linker.sources, ledger);
    if (changed.some((path) => this.#contents.layout.has(path))) this.#contents = emptyContents();
    // A file whose stamp can now be relied on need not be read next time.
    this.#isChanged = changed.length > 0 || [...ledger.files.values()].some(([stamp]) => stamp !== '');
    this.#add(ledger.turnPage(layout.consulted()));
    for (const [question, answer] of this.#contents.answers) {
      if (/^(?:declares|mentions)\0/.test(question)) ledger.known.set(question, answer);
    }
  }

  get(path: string): FileOutcome | undefined {
    return this.#contents.entries.get(path)?.outcome;
  }

  put(path: string, { outcome, reads, page }: Done): void {
    this.#isChanged = true;
    if (page) this.#add(page);
    // A fault of our own may come from the machine, such as a lack of memory.
    if (!outcome.unanalysed?.startsWith('testworth failed')) this.#contents.entries.set(path, { outcome, reads });
  }

  save(): void {
    if (this.#isChanged && !this.#isTorn) saveContents(this.workspace, this.#setting, this.#contents);
  }

  #add({ answers, files, patterns, layout }: LedgerPage): void {
    const contents = this.#contents;
    for (const [question, answer] of answers) contents.answers.set(question, answer);
    for (const [id, source, flags] of patterns) contents.patterns.set(id, [source, flags]);
    for (const path of layout) contents.layout.add(path);
    for (const [path, state] of files) {
      const earlier = contents.files.get(path);
      this.#isTorn ||= earlier !== undefined && earlier[1] !== state[1];
      if (!earlier?.[0]) contents.files.set(path, state);
    }
  }
}

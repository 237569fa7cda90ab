/** Keeps each test file's outcome until something that it was read from changes. */
import type { DependencyLog, DependencyBatch } from '../../analysis/link/cache/dependency-log.js';
import type { Workspace } from '../../analysis/workspace/index.js';
import type { FileOutcome } from '../outcome.js';
import type { CompletedFile } from '../share.js';
import { dropStale } from './staleness.js';
import { type Contents, emptyContents, loadContents, saveContents, inputsHashOf } from './store.js';

export class OutcomeCache {
  readonly #inputsHash: string;
  #contents: Contents;
  #isChanged = false;
  /** A file changed while it was being read, so that the answers may disagree with each other. */
  #isInconsistent = false;

  constructor(
    private readonly workspace: Workspace,
    private readonly dependencyLog: DependencyLog,
  ) {
    this.#inputsHash = inputsHashOf(workspace);
    this.#contents = loadContents(workspace, this.#inputsHash);
  }

  /** Call before `get`. */
  async refresh(): Promise<void> {
    const { dependencyLog } = this;
    const { linker, layout } = this.workspace;
    const changed = await dropStale(this.#contents, linker.sources, dependencyLog);
    if (changed.some((path) => this.#contents.layout.has(path))) this.#contents = emptyContents();
    // A file whose stamp can now be relied on need not be read next time.
    this.#isChanged = changed.length > 0 || [...dependencyLog.files.values()].some(([stamp]) => stamp !== '');
    this.#add(dependencyLog.flush(layout.consulted()));
    for (const [query, answer] of this.#contents.answers) {
      if (/^(?:declares|mentions)\0/.test(query)) dependencyLog.known.set(query, answer);
    }
  }

  get(path: string): FileOutcome | undefined {
    return this.#contents.entries.get(path)?.outcome;
  }

  put(path: string, { outcome, reads, batch }: CompletedFile): void {
    this.#isChanged = true;
    if (batch) this.#add(batch);
    if (!outcome.isOwnFault) this.#contents.entries.set(path, { outcome, reads });
  }

  save(): void {
    if (this.#isChanged && !this.#isInconsistent) saveContents(this.workspace, this.#inputsHash, this.#contents);
  }

  #add({ answers, files, patterns, layout }: DependencyBatch): void {
    const contents = this.#contents;
    for (const [query, answer] of answers) contents.answers.set(query, answer);
    for (const [id, source, flags] of patterns) contents.patterns.set(id, [source, flags]);
    for (const path of layout) contents.layout.add(path);
    for (const [path, state] of files) {
      const earlier = contents.files.get(path);
      this.#isInconsistent ||= earlier !== undefined && earlier[1] !== state[1];
      if (!earlier?.[0]) contents.files.set(path, state);
    }
  }
}

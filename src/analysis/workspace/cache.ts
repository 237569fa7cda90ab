/** Keeps what a command works out about each file, until something that it was read from changes. */
import { buildId } from '../../host/build.js';
import { hashOf } from '../../host/cache.js';
import { nextTurn } from '../../host/threads.js';
import type { Unanalysed } from '../../model/reports.js';
import { survivesJson } from '../link/cache/facts.js';
import { revive } from '../link/cache/staleness.js';
import { type Entry, readStored, writeStored } from '../link/cache/store.js';
import type { Depth } from '../link/test-file.js';
import { type ReadFile, tryReading, type Workspace } from './index.js';

const FORMAT = 2;
/** A few targets have a small file of their own, so that a hook need not load that of the whole root. */
const MOST_TARGETS = 16;

export interface Summaries<Value> {
  /** By path, in order. */
  files: Map<string, Value>;
  unanalysed: Unanalysed[];
}

/** With no dependency log in the workspace, it keeps nothing. */
export class OutcomeCache {
  /** The work that is kept must ask this one, whose layout notes each question. */
  readonly workspace: Workspace;
  readonly #name: string;
  readonly #inputs: string;
  #entries = new Map<string, Entry>();
  #isChanged = false;

  private constructor(workspace: Workspace, purpose: unknown) {
    const { layout, settings, scope, linker } = workspace;
    const { failOn: _failOn, minConfidence: _minConfidence, rules: _rules, ...analysed } = settings;
    this.workspace = { ...workspace, layout: linker.sources.layout };
    this.#name = hashOf(JSON.stringify([layout.root, scope.length > MOST_TARGETS ? [] : scope, purpose]));
    this.#inputs = hashOf(JSON.stringify([FORMAT, buildId(), analysed]));
  }

  /** `purpose` is plain data that tells these values from all others: their kind, and the options that shape them. */
  static async open(workspace: Workspace, purpose: unknown): Promise<OutcomeCache> {
    const cache = new OutcomeCache(workspace, purpose);
    const { sources } = workspace.linker;
    const stored = sources.dependencyLog && readStored(cache.#name, cache.#inputs);
    if (stored) {
      const { entries, isOutdated } = await revive(stored, sources, sources.dependencyLog);
      [cache.#entries, cache.#isChanged] = [entries, isOutdated];
    }
    return cache;
  }

  has(name: string): boolean {
    return this.#entries.has(name);
  }

  get<Value>(name: string): Value | undefined {
    return this.#entries.get(name)?.value as Value | undefined;
  }

  /** The value is plain data, which nobody changes before `save`. */
  put(name: string, value: unknown, reads: readonly string[]): void {
    if (!this.workspace.linker.sources.dependencyLog || !survivesJson(value)) return;
    this.#entries.set(name, { value, reads });
    this.#isChanged = true;
  }

  /** The value that is kept under the name, or else what `work` gives, with the front ends of `path` loaded. */
  async of<Value extends object>(name: string, path: string | undefined, work: () => Value): Promise<Value> {
    const known = this.get<Value>(name);
    if (known) return known;
    const { sources } = this.workspace.linker;
    if (path !== undefined) await sources.loadFor(path);
    const { result, reads } = sources.dependencyLog?.track(work) ?? { result: work(), reads: [] };
    if (!('isOwnFault' in result && result.isOwnFault)) this.put(name, result, reads);
    if (path !== undefined) await nextTurn();
    return result;
  }

  /** What `summarise` makes of each file in scope that declares a test, kept under the file's path. */
  async summarise<Value>(depth: Depth, summarise: (read: ReadFile) => Value | undefined): Promise<Summaries<Value>> {
    const { workspace } = this;
    const work = (path: string): { value?: Value; reason?: string } => {
      const read = workspace.linker.sources.holdsTests(path) ? tryReading(workspace, path, depth) : undefined;
      if (!read) return {};
      return 'reason' in read ? read : { value: summarise(read) };
    };
    const paths = mayHoldTestsIn(workspace);
    const total = paths.filter((path) => !this.has(path)).length;
    const summaries: Summaries<Value> = { files: new Map(), unanalysed: [] };
    let done = 0;
    for (const path of paths) {
      if (!this.has(path)) workspace.onProgress?.({ done: done++, total, file: path });
      const { value, reason } = await this.of(path, path, () => work(path));
      if (reason !== undefined) summaries.unanalysed.push({ file: path, reason });
      if (value !== undefined) summaries.files.set(path, value);
    }
    return summaries;
  }

  save(): void {
    const { sources } = this.workspace.linker;
    const log = sources.dependencyLog;
    if (!log || log.isInconsistent || !this.#isChanged) return;
    writeStored({ name: this.#name, inputs: this.#inputs, entries: this.#entries }, sources, log);
    this.#isChanged = false;
  }
}

export function mayHoldTestsIn({ layout, linker, inScope }: Workspace): string[] {
  return layout.files.filter((path) => inScope(path) && linker.sources.mayHoldTests(path));
}

/** Opens a cache for one `summarise`. */
export async function summariseTestFiles<Value>(
  workspace: Workspace,
  { purpose, depth }: { purpose: string; depth: Depth },
  summarise: (read: ReadFile) => Value,
): Promise<Summaries<Value>> {
  const cache = await OutcomeCache.open(workspace, purpose);
  const summaries = await cache.summarise(depth, summarise);
  cache.save();
  return summaries;
}

/**
 * Memos that remember what their values were read from. The cache keeps a test file's result until something that it
 * read has changed, so a value that is reused from an earlier file must count as read again.
 */

/** A query of the repository, or all that one remembered value was read from. */
export type Read = string | readonly Read[];

/** Empty while nobody asks what is read. */
const log: Read[] = [];

export function noteRead(read: Read | undefined): void {
  if (read !== undefined && log.length > 0 && log.at(-1) !== read) log.push(read);
}

/** Call before working out a value that is kept, and give the result to `readsSince` afterwards. */
export function markReads(): number {
  // The gap keeps `noteRead` from taking the value's first read for a repeat.
  return log.push('') - 1;
}

/** What was read since the mark. Keep it with the value, and give it to `noteRead` on each reuse. */
export function readsSince(mark: number): Read | undefined {
  const count = log.length - mark - 1;
  const reads = count === 0 ? undefined : count === 1 ? log.at(-1) : [...new Set(log.slice(mark + 1))];
  log.length = mark;
  noteRead(reads);
  return reads;
}

/** Runs the work, and gives all that it read. Unless it throws, those reads do not count for the work around it. */
export function trackReads<T>(work: () => T): { result: T; reads: readonly Read[] } {
  const mark = markReads();
  const result = work();
  return { result, reads: log.splice(mark).slice(1) };
}

export interface Kept<Value> {
  value: Value;
  reads: Read | undefined;
}

export function keep<Value>(work: () => Value): Kept<Value> {
  const mark = markReads();
  const value = work();
  return { value, reads: readsSince(mark) };
}

export function reuse<Value>(kept: Kept<Value>): Value {
  noteRead(kept.reads);
  return kept.value;
}

interface Store<Key, Value> {
  get(key: Key): Value | undefined;
  set(key: Key, value: Value): unknown;
}

/** The value that the store has for the key, worked out on first use. */
export function remembered<Key, Value>(store: Store<Key, Kept<Value>>, key: Key, work: () => Value): Value {
  const known = store.get(key);
  if (known) return reuse(known);
  const kept = keep(work);
  store.set(key, kept);
  return kept.value;
}

/** A `remembered` that has a store of its own for each owner, such as a repository, and goes when the owner does. */
export function memoByOwner<Value>(): (owner: object, key: string, work: () => Value) => Value {
  const stores = new WeakMap<object, Map<string, Kept<Value>>>();
  return (owner, key, work) => {
    let store = stores.get(owner);
    if (!store) stores.set(owner, (store = new Map()));
    return remembered(store, key, work);
  };
}

import { randomUUID } from 'node:crypto';
import { InputError } from '../model/errors.js';
import type { Place } from './inputs.js';

const KEPT_SNAPSHOTS = 8;

export interface Snapshot<Result> {
  id: string;
  takenAt: string;
  /** The inputs that it was worked out from. */
  inputs: Record<string, unknown>;
  result: Result;
}

/** What one server keeps between calls. */
export class Session {
  readonly place: Place;
  readonly #snapshots = new Map<string, Snapshot<unknown>>();
  #queue: Promise<unknown> = Promise.resolve();

  constructor(place: Place) {
    this.place = place;
  }

  /** One piece of work at a time: side by side they would only share the cores, and add up their memory. */
  inTurn<Result>(signal: AbortSignal, work: () => Promise<Result>): Promise<Result> {
    const result = this.#queue.then(() => {
      signal.throwIfAborted();
      return work();
    });
    this.#queue = result.catch(() => {});
    return result;
  }

  keep<Result>(tool: string, taken: Omit<Snapshot<Result>, 'id'>): Snapshot<Result> {
    const snapshot = { id: `${tool}-${randomUUID().slice(0, 8)}`, ...taken };
    this.#snapshots.set(snapshot.id, snapshot);
    if (this.#snapshots.size > KEPT_SNAPSHOTS) this.#snapshots.delete(this.#snapshots.keys().next().value!);
    return snapshot;
  }

  recall<Result>(tool: string, id: string, inputs: Record<string, unknown>): Snapshot<Result> {
    const snapshot = id.startsWith(`${tool}-`) ? this.#snapshots.get(id) : undefined;
    if (!snapshot) {
      throw new InputError(
        `${tool} has no snapshot ${id}: only the last ${KEPT_SNAPSHOTS} results are kept. Call again without snapshot and offset.`,
      );
    }
    for (const [name, value] of Object.entries(inputs)) {
      if (JSON.stringify(value) === JSON.stringify(snapshot.inputs[name])) continue;
      throw new InputError(`The snapshot ${id} was taken with another "${name}". Leave out one of the two.`);
    }
    return snapshot as Snapshot<Result>;
  }
}

/** Numbers the places at which switches lie. A function's stand-ins share one. */
import type { Break, Subject } from '../../../model/breaks.js';
import { UNWATCHED } from '../recorder/hits.js';
import { guardLineOf } from './subjects.js';

/** What the runtime needs to compile a file's switches in. */
interface FileSites {
  /** `body` is where the statements start, and `guard` is the slot and line of the site past the guards. */
  functions: { line: number; slot?: number; body?: number[]; yields?: boolean; isSeen?: boolean; guard?: number[] }[];
  lines: { slot: number; range: number[]; replacement: string }[];
}

export class Sites {
  readonly byFile = new Map<string, FileSites>();
  readonly breaks = new Map<string, Break & { slot: number }>();
  /** By slot, the ids of its breaks. The recorder's own slots come after these. */
  readonly ids: string[][] = Array.from({ length: UNWATCHED + 1 }, () => []);
  /** By slot, the subjects whose results are watched. */
  readonly watched = new Map<number, string>();

  constructor(subjects: readonly Subject[]) {
    for (const { id, file, line, breaks, pastGuards } of subjects) {
      if (!this.byFile.has(file)) this.byFile.set(file, { functions: [], lines: [] });
      const { functions, lines } = this.byFile.get(file)!;
      const standIns = breaks.filter(({ kind }) => kind === 'body');
      const [first] = standIns;
      const slot = first && this.#add(standIns);
      const isSeen = standIns.some(({ ifSeen }) => ifSeen);
      if (isSeen) this.watched.set(slot!, id);
      functions.push({
        line,
        ...(first && { slot, body: [first.line, first.column], yields: first.replacement.includes('yield'), isSeen }),
        ...(pastGuards && { guard: [this.ids.push([pastGuards]) - 1, guardLineOf(pastGuards)] }),
      });
      for (const one of breaks.filter(({ kind }) => kind !== 'body')) {
        const range = [one.line, one.column, one.endLine, one.endColumn];
        lines.push({ slot: this.#add([one]), range, replacement: one.replacement });
      }
    }
  }

  #add(breaks: readonly Break[]): number {
    const slot = this.ids.push(breaks.map(({ id }) => id)) - 1;
    for (const one of breaks) this.breaks.set(one.id, { ...one, slot });
    return slot;
  }

  idsAt(slots: readonly number[]): string[] {
    return slots.flatMap((slot) => this.ids[slot] ?? []);
  }
}

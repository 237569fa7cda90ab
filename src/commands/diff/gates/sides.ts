/** The gates on both sides of a change, and what lies around them. */
import type { Workspace } from '../../../analysis/workspace/index.js';
import { pathsBelow } from '../../../model/layout.js';
import { isCiFile } from '../../../toolchains/config-files.js';
import { type Change, textAt } from '../change.js';
import { type Gates, gatesIn } from './read.js';

export class Sides {
  readonly before: Gates;
  readonly after: Gates;
  #ci: Gates | undefined;

  constructor(
    readonly change: Change,
    paths: readonly string[],
  ) {
    this.after = gatesIn(change.head, paths);
    // What a broken file holds is not known, and is not gone.
    this.before = gatesIn(
      change.base,
      paths.filter((path) => !this.after.broken.has(path)),
    );
  }

  /** All of the head's CI. It is read only once something seems to be gone. */
  get ci(): Gates {
    return (this.#ci ??= gatesIn(this.change.head, this.change.head.layout.files.filter(isCiFile)));
  }

  /** Whether the file matches more often at the head. */
  gains(path: string, pattern: RegExp): boolean {
    const count = (side: Workspace): number => textAt(side, path)?.match(pattern)?.length ?? 0;
    return count(this.change.head) > count(this.change.base);
  }

  /** The files of a role below a folder that both sides have. */
  kept(folder: string, role: 'test' | 'source'): string[] {
    const { base, head } = this.change;
    return pathsBelow(base.layout.files, folder).filter(
      (path) => head.layout.has(path) && base.layout.languageOf(path) && base.layout.roleOf(path) === role,
    );
  }
}

/** Finds which of the files that share a name is meant, without a look at each. */
import { append } from '../../../model/group.js';
import { firstBelow } from '../../../model/layout.js';
import { folderOf, upwardsFrom } from '../../../model/paths.js';

export class Namesakes {
  readonly #paths = new Map<string, string[]>();

  /** Paths must come in code-unit order. */
  add(name: string, home: string, path: string): void {
    for (const key of [name, `${home}/${name}`]) {
      if (this.#paths.get(key)?.at(-1) !== path) append(this.#paths, key, path);
    }
  }

  /** The one nearest to a file; with `home`, among those of that package or folder. */
  nearest(name: string, to: string, home?: string): string | undefined {
    const paths = this.#paths.get(home === undefined ? name : `${home}/${name}`) ?? [];
    if (paths.length < 2) return paths[0];
    for (const folder of upwardsFrom(folderOf(to))) {
      const first = firstBelow(paths, folder);
      if (first) return first;
    }
    return paths[0];
  }
}

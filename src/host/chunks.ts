/** Loads the CommonJS chunks of the bundled command, and keeps what V8 compiled of them for the next run. */
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { cachedDataVersionTag } from 'node:v8';
import { Script } from 'node:vm';
import { hashOf, readCached, stampOf, writeCached } from './cache.js';

const KIND = 'code';
const PARAMETERS = 'exports, require, module, __filename, __dirname';

export class Chunks {
  readonly #folder: string;
  readonly #useCache: boolean;
  readonly #requireOther: NodeJS.Require;
  readonly #modules = new Map<string, { exports: unknown }>();
  readonly #uncached = new Map<string, { script: Script; tag: number }>();

  constructor(folder: string, { useCache }: { useCache: boolean }) {
    this.#folder = folder;
    this.#useCache = useCache;
    this.#requireOther = createRequire(join(folder, '/'));
  }

  /** A chunk is named `./name.cjs`. Node loads everything else. */
  readonly require = (name: string): unknown => {
    if (!name.startsWith('./')) return this.#requireOther(name);
    let module = this.#modules.get(name);
    if (!module) {
      const path = join(this.#folder, name);
      const start = this.#compile(path).runInThisContext() as (...parameters: unknown[]) => void;
      this.#modules.set(name, (module = { exports: {} }));
      try {
        start(module.exports, this.require, module, path, this.#folder);
      } catch (error) {
        this.#modules.delete(name);
        throw error;
      }
    }
    return module.exports;
  };

  /** V8 compiles a function when it is first called, so this is worth most at the end of a run. */
  save(): void {
    // Code that is saved after V8's settings have changed would be refused by the next run.
    const tag = cachedDataVersionTag();
    for (const [name, each] of this.#uncached)
      if (each.tag === tag) writeCached(KIND, name, each.script.createCachedData());
    this.#uncached.clear();
  }

  #compile(path: string): Script {
    // V8 itself would take the code of any other source of the same length. The tag keeps each set of flags apart.
    const stamp = this.#useCache ? stampOf(path) : '';
    const tag = cachedDataVersionTag();
    const name = stamp && hashOf(`${process.version} ${process.arch} ${tag} ${path} ${stamp}`);
    const cachedData = name ? readCached(KIND, name) : undefined;
    const script = new Script(`(function (${PARAMETERS}) {${readFileSync(path, 'utf8')}\n})`, {
      filename: path,
      cachedData,
    });
    if (name && (!cachedData || script.cachedDataRejected)) this.#uncached.set(name, { script, tag });
    return script;
  }
}

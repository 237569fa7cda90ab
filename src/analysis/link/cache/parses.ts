/** Keeps what was parsed from texts, under their hashes. What a run does not ask for is dropped. */
import { buildId } from '../../../host/build.js';
import { hashOf, readCached, writeCached } from '../../../host/cache.js';
import type { Parses } from '../../../model/layout.js';

const FOLDER = 'parses';

export function keptParses(root: string): { parsed: Parses; save(): void } {
  const name = hashOf(`${buildId()} ${root}`);
  // As JSON, so that no caller can change what another gets.
  const stored = new Map<string, string>(JSON.parse(readCached(FOLDER, name)?.toString() ?? '[]'));
  const used = new Map<string, string>();
  return {
    parsed(kind, text, parse) {
      const key = hashOf(`${kind}\0${text}`);
      if (!used.has(key)) used.set(key, stored.get(key) ?? JSON.stringify(parse()));
      return JSON.parse(used.get(key)!) as ReturnType<typeof parse>;
    },
    save() {
      if ([...used.keys()].some((key) => !stored.has(key)))
        writeCached(FOLDER, name, Buffer.from(JSON.stringify([...used])));
    },
  };
}

/** The resolver reads configs by itself. This reads the same files, so that the cache knows when one changes. */
import { posix } from 'node:path';
import type { Repository } from '../contract/names.js';

const MAY_MAP = /"(?:paths|baseUrl)"|"extends"\s*:\s*(?:\[|"[^.])/;
const NAMED_CONFIG = /"(\.[^"*\n]*|[^"*\n]*\.json)"/g;
const EXTENDS = /"extends"\s*:\s*(?:"[^"]*"|\[[^\]]*\])/g;

function spellingsOf(base: string): string[] {
  return [base, `${base}.json`, posix.join(base, 'tsconfig.json')].filter((path) => path.endsWith('.json'));
}

/** Where the bases of a config may be, listed or not: generated, installed or above the root. */
function basesOf(config: string, text: string, root: string): string[] {
  const folder = posix.dirname(config);
  const levels = posix.join(root.replaceAll('\\', '/'), folder).split('/').length;
  const names = (text.match(EXTENDS) ?? []).flatMap((entry) => entry.match(/"[^"]*"/g)!.slice(1));
  return names.flatMap((quoted) => {
    const name = quoted.slice(1, -1);
    if (name.startsWith('.')) return spellingsOf(posix.join(folder, name));
    const above = Array.from({ length: levels }, (_, level) => '../'.repeat(level));
    return above.flatMap((up) => spellingsOf(posix.join(folder, up, 'node_modules', name)));
  });
}

/** Whether a config, or a listed one that it names, may map modules to paths. */
export function mayMapModules(config: string, repository: Repository): boolean {
  const { layout } = repository;
  const configs = new Set([config]);
  let mayMap = false;
  for (const path of configs) {
    const text = repository.text(path) ?? '';
    mayMap ||= MAY_MAP.test(text);
    for (const [, named = ''] of text.matchAll(NAMED_CONFIG)) {
      for (const other of spellingsOf(posix.join(posix.dirname(path), named)))
        if (layout.has(other)) configs.add(other);
    }
  }
  for (const path of mayMap ? configs : []) {
    for (const base of basesOf(path, repository.text(path) ?? '', layout.root)) configs.add(base);
  }
  return mayMap;
}

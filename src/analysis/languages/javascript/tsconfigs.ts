/** Which configs are worth a resolver of their own. */
import { posix } from 'node:path';
import type { Repository } from '../contract/names.js';

const MAY_MAP = /"(?:paths|baseUrl)"|"extends"\s*:\s*(?:\[|"[^.])/;
const NAMED_CONFIG = /"(\.[^"*\n]*|[^"*\n]*\.json)"/g;

function spellingsOf(base: string): string[] {
  return [base, `${base}.json`, posix.join(base, 'tsconfig.json')].filter((path) => path.endsWith('.json'));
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
  return mayMap;
}

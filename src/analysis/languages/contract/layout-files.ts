import { derivedQuery } from './derived.js';
import type { CodeFile, Repository } from './names.js';

const matching = derivedQuery('files like', ({ layout }, _, source, flags) => {
  const pattern = new RegExp(source, flags);
  return layout.files.filter((path) => pattern.test(path));
});

/** The files whose path matches. */
export function filesLike(pattern: RegExp, from: CodeFile, repository: Repository): readonly string[] {
  return matching(repository, from.language, pattern.source, pattern.flags);
}

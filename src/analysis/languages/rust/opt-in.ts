/** Ignored tests that the repository's own scripts run. */
import { filesLike } from '../contract/layout-files.js';
import type { Resolver, Scope } from '../contract/names.js';
import { attributesOf } from './attributes.js';

const SCRIPT =
  /^\.(?:github|circleci|buildkite|cargo)\/.*\.(?:ya?ml|toml)$|(?:^|\/)(?:xtask\/.*\.rs|\.gitlab-ci\.yml|Makefile(?:\.toml)?|[jJ]ustfile)$|\.sh$/;
const RUNS_IGNORED = /^(?![ \t]*(?:#|\/\/)).*\b(?:cargo|nextest)\b.* --(?:include-|run-)?ignored\b/m;

export function isOptIn({ owner, file }: Scope, { repository }: Resolver): boolean {
  if (owner?.kind !== 'routine' || !attributesOf(owner.annotations).some(({ path }) => path === 'ignore')) return false;
  return filesLike(SCRIPT, file, repository).some((path) => repository.matches(path, RUNS_IGNORED));
}

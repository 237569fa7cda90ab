/** Ignored tests that the repository's own scripts run. */
import type { Layout } from '../../../model/layout.js';
import type { Resolver, Scope } from '../contract/names.js';
import { attributesOf } from './attributes.js';

const SCRIPT =
  /^\.(?:github|circleci|buildkite|cargo)\/.*\.(?:ya?ml|toml)$|(?:^|\/)(?:xtask\/.*\.rs|\.gitlab-ci\.yml|Makefile(?:\.toml)?|[jJ]ustfile)$|\.sh$/;
const RUNS_IGNORED = /^(?![ \t]*(?:#|\/\/)).*\b(?:cargo|nextest)\b.* --(?:include-|run-)?ignored\b/m;

const scripts = new WeakMap<Layout, string[]>();

export function isOptIn({ owner }: Scope, { repository }: Resolver): boolean {
  if (owner?.kind !== 'routine' || !attributesOf(owner.annotations).some(({ path }) => path === 'ignore')) return false;
  const { layout } = repository;
  const paths = scripts.get(layout) ?? layout.files.filter((path) => SCRIPT.test(path));
  scripts.set(layout, paths);
  return paths.some((path) => repository.matches(path, RUNS_IGNORED));
}

import { type Changes, changesSince } from '../host/changes.js';
import { InputError } from '../model/errors.js';
import type { Workspace } from '../analysis/workspace/index.js';
import type { FindingOptions } from './options.js';

export interface Narrowing {
  workspace: Workspace;
  changes: () => Changes | undefined;
  changedSince: string | null;
}

/** Narrows the workspace to the changed files when that is asked for. Otherwise git is asked only once it is needed. */
export function narrowToChanges(workspace: Workspace, { changed, base }: FindingOptions): Narrowing {
  let asked: { changes: Changes | undefined } | undefined;
  const changes = (): Changes | undefined => (asked ??= { changes: changesSince(workspace.layout.root, base) }).changes;
  // A mistyped ref is an error even where nothing would use it.
  const found = changed || base !== undefined ? changes() : undefined;
  if (!changed) return { workspace, changes, changedSince: null };
  if (!found) {
    throw new InputError(
      `git cannot tell what changed since ${base ?? 'HEAD~1'}. --changed needs a git checkout that holds that commit; name another with --base.`,
    );
  }
  const inScope = (path: string): boolean => found.files.has(path) && workspace.inScope(path);
  return { workspace: { ...workspace, inScope }, changes, changedSince: found.base };
}

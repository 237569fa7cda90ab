/** Which two revisions a change lies between. */
import { InputError } from '../model/errors.js';
import { commitOf, DEEPEN, mergeBase, whyUntracked } from './changes.js';
import { git } from './git.js';

export interface Compared {
  /** Null before the first commit. */
  base: string | null;
  /** Missing for the working tree or the index. */
  head: string | undefined;
  /** The other side of a merge in progress, where only uncommitted work is asked for, and where it left this one. */
  incoming?: { commit: string; fork: string | null };
  warning?: string;
}

/** Where GitHub, GitLab, Bitbucket, Azure, Jenkins and Buildkite name a pull request's target. */
export const TARGET_VARIABLES = [
  'GITHUB_BASE_REF',
  'CI_MERGE_REQUEST_TARGET_BRANCH_NAME',
  'BITBUCKET_PR_DESTINATION_BRANCH',
  'SYSTEM_PULLREQUEST_TARGETBRANCH',
  'CHANGE_TARGET',
  'BUILDKITE_PULL_REQUEST_BASE_BRANCH',
];
const USUAL_BRANCHES = ['main', 'master', 'trunk', 'develop'];

function isShallow(root: string): boolean {
  return git(root, ['rev-parse', '--is-shallow-repository'])?.trim() === 'true';
}

/** The refs of the branch that this one is to be merged into. None when this is that branch; undefined when it is unknown. */
function targetRefs(root: string, isOfCheckout: boolean): string[] | undefined {
  const rows = (
    git(root, ['for-each-ref', '--format=%(HEAD) %(refname) %(symref)', 'refs/heads', 'refs/remotes']) ?? ''
  ).split('\n');
  const refs = new Map(rows.map((row) => row.slice(2).split(' ') as [string, string]));
  const named = (branch: string): string[] =>
    [`refs/remotes/upstream/${branch}`, `refs/remotes/origin/${branch}`, `refs/heads/${branch}`].filter((ref) =>
      refs.has(ref),
    );
  const target = TARGET_VARIABLES.map((name) => process.env[name])
    .find(Boolean)
    ?.replace(/^refs\/heads\//, '');
  if (target && named(target).length === 0)
    throw new InputError(
      `The pull request's target ${target} is not in this clone. Fetch it, or name another with --base. ${DEEPEN}`,
    );
  const usual = [refs.get('refs/remotes/origin/HEAD')?.replace('refs/remotes/origin/', ''), ...USUAL_BRANCHES];
  const branch = target ?? usual.find((name) => name && named(name).length > 0);
  const current = rows.find((row) => row.startsWith('*'))?.split(' ')[1];
  if (branch === undefined && (!current || isShallow(root)))
    throw new InputError(`No default branch was found to compare with. Name one with --base. ${DEEPEN}`);
  if (branch === undefined) return undefined;
  return !target && isOfCheckout && current === `refs/heads/${branch}` ? [] : named(branch);
}

function forkFrom(root: string, ref: string, heads: readonly string[]): string {
  const fork = mergeBase(root, ref, heads);
  if ('failure' in fork) throw new InputError(`Cannot compare with ${ref}: ${fork.failure}`);
  return fork.commit;
}

/** A commit that its target already holds is compared with its first parent. */
function parentOf(root: string, commit: string): string | null {
  const parent = commitOf(root, `${commit}^`);
  if (parent === undefined && /^parent /m.test(git(root, ['cat-file', 'commit', commit])?.split('\n\n')[0] ?? ''))
    throw new InputError(`The parent of ${commit} is not in this clone. ${DEEPEN}`);
  return parent ?? null;
}

export function comparedIn(root: string, given: { base?: string; head?: string }): Compared {
  const untracked = whyUntracked(root);
  if (untracked) throw new InputError(`Cannot compare revisions: ${untracked}`);
  const tip = commitOf(root, given.head ?? 'HEAD');
  if (given.head !== undefined && tip === undefined)
    throw new InputError(`git knows no commit ${given.head}. Check the name. ${DEEPEN}`);
  if (tip === undefined) {
    if (given.base !== undefined && given.base !== 'HEAD')
      throw new InputError(`Cannot compare with ${given.base}: this branch has no commit yet.`);
    return { base: null, head: undefined };
  }
  const head = given.head === undefined ? undefined : tip;
  // What a merge in progress brings in from the target is no part of the change.
  const merging = head ? undefined : commitOf(root, 'MERGE_HEAD');
  const heads = merging ? [tip, merging] : [tip];
  if (merging && given.base === 'HEAD') {
    const incoming = { commit: merging, fork: git(root, ['merge-base', ...heads])?.trim() ?? null };
    const warning = 'A merge is in progress. In a file that both sides changed, what it brings in is judged too.';
    return { base: tip, head, incoming, warning };
  }
  if (given.base !== undefined) return { base: forkFrom(root, given.base, heads), head };
  const targets = targetRefs(root, !head);
  const forks = [...new Set(targets?.map((ref) => forkFrom(root, ref, heads)))];
  // Of a local branch and its remote, either may be behind.
  const latest = forks.length > 1 ? git(root, ['merge-base', '--independent', ...forks])?.split('\n')[0] : forks[0];
  const base = latest ?? tip;
  const judged = head ? 'that commit' : 'uncommitted work';
  const warning = targets
    ? undefined
    : `No default branch was found, so only ${judged} is judged. Name one with --base.`;
  return { base: head && base === head ? parentOf(root, head) : base, head, warning };
}

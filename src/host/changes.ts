/** What git says has changed in the working tree. */
import { join } from 'node:path';
import { InputError, UnreadableError } from '../model/errors.js';
import { git, LIST_UNTRACKED } from './git.js';
import { ownFile } from './stat.js';
import { readSource } from './text.js';

export interface Changes {
  /** The ref as it was given. */
  base: string;
  /** The new and altered lines of each changed file that is still there. One that only moved or lost lines has none. */
  files: ReadonlyMap<string, ReadonlySet<number>>;
}

const DEFAULT_BASE = 'HEAD~1';

/** These override whatever the user's configuration would change in a diff. */
const DIFF = [
  'diff',
  '--no-ext-diff',
  '--no-textconv',
  '--no-color',
  '--ignore-submodules',
  '--ignore-cr-at-eol',
  '--find-renames',
  '--diff-algorithm=myers',
  '--diff-filter=d',
  '--relative',
];
const PATCH = ['--unified=0', '--inter-hunk-context=0', '--src-prefix=a/', '--dst-prefix=b/'];
const ESCAPES: Record<string, string> = { a: '\x07', b: '\b', t: '\t', n: '\n', v: '\v', f: '\f', r: '\r' };

/**
 * The staged, unstaged, untracked and committed changes since HEAD left `base`, by paths relative to the root.
 * Undefined where git cannot tell, unless a base was asked for: that is an `InputError`.
 */
export function changesSince(root: string, base: string | undefined): Changes | undefined {
  const fork = forkPoint(root, base ?? DEFAULT_BASE);
  const files = 'commit' in fork ? changedFiles(root, fork.commit) : undefined;
  if (files) return { base: base ?? DEFAULT_BASE, files };
  if (base === undefined) return undefined;
  throw new InputError(`Cannot compare with ${base}: ${'failure' in fork ? fork.failure : 'git diff failed.'}`);
}

/** The files that differ from the last commit before a time in milliseconds. Undefined where git cannot tell. */
export function changedAfter(root: string, time: number): Changes['files'] | undefined {
  const commit = git(root, [
    'rev-list',
    '-1',
    '--first-parent',
    `--min-age=${Math.floor(time / 1000)}`,
    'HEAD',
  ])?.trim();
  return commit && 'commit' in forkPoint(root, commit) ? changedFiles(root, commit) : undefined;
}

export const DEEPEN =
  'In a shallow clone, fetch the history first: git fetch --unshallow, or fetch-depth: 0 in GitHub Actions.';

/** Why git cannot speak for the folder, if it cannot. A clone with nothing checked out will do. */
export function whyUntracked(root: string): string | undefined {
  const [isInside, prefix] = git(root, ['rev-parse', '--is-inside-work-tree', '--show-prefix'])?.split('\n') ?? [];
  const isIgnored = Boolean(prefix) && git(root, ['check-ignore', '-q', '.']) !== undefined;
  return isInside === 'true' && !isIgnored
    ? undefined
    : `git is not installed, or does not track ${root}. Run in a git checkout.`;
}

export function commitOf(root: string, ref: string): string | undefined {
  return ref.startsWith('-') ? undefined : git(root, ['rev-parse', '--verify', '-q', `${ref}^{commit}`])?.trim();
}

/** `heads` are several while a merge is being made. */
export function mergeBase(
  root: string,
  base: string,
  heads: readonly string[],
): { commit: string } | { failure: string } {
  const commit = commitOf(root, base);
  if (commit === undefined) return { failure: `git knows no such commit. Check the name. ${DEEPEN}` };
  const fork = git(root, ['merge-base', commit, ...heads]);
  return fork === undefined ? { failure: `it shares no history with HEAD. ${DEEPEN}` } : { commit: fork.trim() };
}

function forkPoint(root: string, base: string): { commit: string } | { failure: string } {
  const failure = whyUntracked(root);
  return failure ? { failure } : mergeBase(root, base, ['HEAD']);
}

/** The tracked files that may differ from a commit. Git is not asked to read them, so some may be the same. */
export function touchedSince(root: string, commit: string): string[] | undefined {
  return git(root, [...withoutFilters(root), 'diff-index', '-z', '--name-only', '--relative', commit, '--'])
    ?.split('\0')
    .filter(Boolean);
}

function changedFiles(root: string, commit: string): Map<string, Set<number>> | undefined {
  const diff = ['-c', 'core.quotePath=false', '-c', 'diff.autoRefreshIndex=false', ...withoutFilters(root), ...DIFF];
  const patch = git(root, [...diff, ...PATCH, commit, '--']);
  const untracked = git(root, LIST_UNTRACKED);
  if (patch === undefined || untracked === undefined) return undefined;
  const files = filesOfPatch(patch);
  for (const path of untracked.split('\0')) {
    if (ownFile(root, join(root, path))) files.set(path, allLines(join(root, path)));
  }
  return files;
}

/** Git pipes working files through the programs that `filter.*` names, and nothing of the project's may run. */
function withoutFilters(root: string): string[] {
  const keys = git(root, ['config', '-z', '--name-only', '--get-regexp', String.raw`^filter\.`]) ?? '';
  return keys.split('\0').flatMap((key) => (key === '' ? [] : ['-c', `${key}=`]));
}

function filesOfPatch(patch: string): Map<string, Set<number>> {
  const files = new Map<string, Set<number>>();
  // A line of content starts with a sign, so it never looks like the head of a file or a hunk.
  for (const section of `\n${patch}`.split('\ndiff --git ').slice(1)) {
    const [head = '', ...hunks] = section.split('\n@@ ');
    const lines = new Set<number>();
    for (const hunk of hunks) {
      const [, start = '0', count = '1'] = /^-[\d,]+ \+(\d+)(?:,(\d+))?/.exec(hunk) ?? [];
      for (let offset = 0; offset < Number(count); offset += 1) lines.add(Number(start) + offset);
    }
    files.set(pathOf(head.split('\n')), lines);
  }
  return files;
}

/** Unless the file moved, the first line is `a/path b/path`, whose halves are equally long. */
function pathOf([names = '', ...rest]: string[]): string {
  const moved = rest.find((line) => line.startsWith('rename to '));
  if (moved) return unquoted(moved.slice('rename to '.length));
  return unquoted(names.slice((names.length + 1) / 2)).slice('b/'.length);
}

function unquoted(name: string): string {
  if (!name.startsWith('"')) return name;
  return name
    .slice(1, -1)
    .replaceAll(/\\([0-7]{3}|.)/g, (_, code: string) =>
      code.length === 3 ? String.fromCodePoint(Number.parseInt(code, 8)) : (ESCAPES[code] ?? code),
    );
}

function allLines(path: string): Set<number> {
  try {
    const lines = readSource(path).split('\n');
    if (lines.at(-1) === '') lines.pop();
    return new Set(lines.map((_, index) => index + 1));
  } catch (error) {
    if (error instanceof UnreadableError) return new Set();
    throw error;
  }
}

/** Which files the paths and globs of a command select. One that selects nothing is a mistake, and no pass. */
import { InputError } from '../../model/errors.js';
import { type Layout, pathsBelow } from '../../model/layout.js';
import { plural } from '../../model/words.js';
import { isNamedLikeTest } from '../../model/file-names.js';
import { globMatcher, isNegation } from '../../host/globs.js';
import type { Unanalysed } from '../../model/reports.js';

const NAMED = 5;

export function scopeMatcher(
  layout: Layout,
  targets: readonly string[],
  globs: readonly string[],
): (path: string) => boolean {
  const empty = targets.find((target) => !layout.has(target) && pathsBelow(layout.files, target).length === 0);
  if (empty !== undefined) throw new InputError(`${empty} holds no file that can be read. Check the path.`);
  const named = new Set(targets.flatMap((target) => [target, ...pathsBelow(layout.files, target)]));
  // A baseline or a plan can ask about a file that is gone.
  const isNamed = (path: string): boolean =>
    targets.length === 0 ||
    named.has(path) ||
    (!layout.has(path) && targets.some((target) => path.startsWith(`${target}/`)));
  if (globs.length === 0) return isNamed;
  const candidates = layout.files.filter(isNamed);
  for (const glob of globs.filter((it) => !isNegation(it))) checkMatches(layout, candidates, [glob]);
  checkMatches(layout, candidates, globs);
  const matches = globMatcher(globs);
  return (path) => isNamed(path) && matches(path);
}

function checkMatches(layout: Layout, candidates: readonly string[], globs: readonly string[]): void {
  const matched = candidates.filter(globMatcher(globs));
  if (matched.some((path) => layout.roleOf(path) !== 'excluded')) return;
  const given = `--files ${globs.join(' ')}`;
  if (matched.length > 0) {
    throw new InputError(
      `${given} matches only files that are left out, such as ${matched[0]}. To read them, give their path.`,
    );
  }
  const meant = globs.length === 1 ? likelyMeant(globs[0]!, layout.root, candidates) : undefined;
  const hint = meant ? ` Did you mean '${meant}'?` : '';
  throw new InputError(`${given} matches no file in scope. A glob starts at the root, ${layout.root}.${hint}`);
}

function likelyMeant(glob: string, root: string, candidates: readonly string[]): string | undefined {
  const meant = glob.startsWith(`${root}/`) ? glob.slice(root.length + 1) : `**/${glob}`;
  return candidates.some(globMatcher([meant])) ? meant : undefined;
}

/** The files in scope that are named like tests, and taken for vendored code, build output or fixtures, or ignored, or links that are not followed. */
export function testsLeftOut(layout: Layout, inScope: (path: string) => boolean): string[] {
  const excluded = layout.files.filter((path) => isNamedLikeTest(path) && layout.roleOf(path) === 'excluded');
  return [...excluded, ...layout.omitted.links.filter(isNamedLikeTest)].filter(inScope).toSorted();
}

/** For a scope in which no test was read. With test files in it, that is no sign that all is well. */
export function refuseUnread(unanalysed: readonly Unanalysed[]): void {
  if (unanalysed.length === 0) return;
  const rest = unanalysed.length > NAMED ? [`and ${plural(unanalysed.length - NAMED, 'more file')}`] : [];
  const causes = unanalysed.slice(0, NAMED).map(({ file, reason }) => `${file}: ${reason}`);
  const remedy =
    'Mend what is broken. Where testworth cannot read valid code, put the file under "ignore" in the config.';
  throw new InputError(['No test file in scope could be analysed.', ...causes, ...rest, remedy].join('\n'));
}

/** Which files of the reports an audit judges. */
import type { AuditCoverage, FileDetail } from '../../model/coverage.js';
import type { Layout } from '../../model/layout.js';
import { isCode } from '../../model/file-names.js';
import { isInstalled } from '../../model/installed.js';
import { isWithin, upwardsFrom } from '../../model/paths.js';

/** Set-up for tools, which no test is expected to run. */
const TOOL_SETTINGS = /(?:^|\/)(?:\.[^/]+|[^/]+\.conf(?:ig)?\.\w+|setup\.py|noxfile\.py|build\.rs|Package\.swift)$/;

export function isSourceCode(layout: Layout, path: string): boolean {
  return isCode(path) && layout.has(path) && layout.roleOf(path) === 'source' && !TOOL_SETTINGS.test(path);
}

/**
 * The files and folders whose coverage is judged; `''` is the root. A target with only tests stands for the nearest
 * folder above it with source code. Globs choose test files, and say nothing about sources.
 */
export function judgedPaths(layout: Layout, scope: readonly string[]): string[] {
  if (scope.length === 0) return [''];
  const holds = (target: string, wanted: (path: string) => boolean): boolean =>
    layout.files.some((path) => isWithin(target, path) && wanted(path));
  const holdsSources = (target: string): boolean =>
    layout.has(target) ? layout.roleOf(target) === 'source' : holds(target, (path) => isSourceCode(layout, path));
  const targets = scope.filter((target) => holds(target, () => true));
  const paths = targets.map((target) => upwardsFrom(target).find(holdsSources) ?? '');
  return paths.length === 0 || paths.includes('') ? [''] : [...new Set(paths)];
}

/** A path that maps to no file belongs to no folder, so it counts only for the whole root. */
export function ownCode(
  layout: Layout,
  files: readonly FileDetail[],
  isJudged: (path: string) => boolean,
): { own: FileDetail[]; leftOut: AuditCoverage['leftOut'] } {
  const own: FileDetail[] = [];
  const leftOut = { tests: 0, thirdParty: 0 };
  for (const detail of files) {
    if (!isJudged(detail.mapped ? detail.file : '')) continue;
    const reason = whyLeftOut(layout, detail);
    if (reason) leftOut[reason] += 1;
    else own.push(detail);
  }
  return { own, leftOut };
}

function whyLeftOut(layout: Layout, { file, mapped }: FileDetail): keyof AuditCoverage['leftOut'] | undefined {
  if (!mapped) return isInstalled(file) ? 'thirdParty' : undefined;
  const role = layout.has(file) ? layout.roleOf(file) : 'excluded';
  if (role === 'source') return undefined;
  return role === 'excluded' ? 'thirdParty' : 'tests';
}

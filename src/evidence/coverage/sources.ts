/** Which reports to read. */
import { resolve } from 'node:path';
import picomatch from 'picomatch';
import { exists } from '../../host/exists.js';
import { namesIn } from '../../host/files.js';
import { searchFolder } from '../../host/search.js';
import { shownPath } from '../../host/shown-path.js';
import { InputError } from '../../model/errors.js';
import type { Layout } from '../../model/layout.js';
import type { Settings } from '../../model/settings.js';
import { compareText } from '../../model/words.js';
import { discoverReports } from './discover.js';

export interface Source {
  /** Absolute. */
  path: string;
  /** A fault in a report that the user asked for is an error; in any other, a warning. */
  isNamed: boolean;
  /** The named folder that it was found in, beside files of any other kind. */
  folder?: string;
}

const REPORT_NAME = /(?:\.(?:info|lcov|xml|json|out|txt|dat|cov|coverprofile|cobertura|xcresult)|[/\\][^./\\]+)$/i;

export function isBundle(path: string): boolean {
  return path.endsWith('.xcresult') && namesIn(path) !== undefined;
}

function configured(root: string, pattern: string): string[] {
  const { isGlob, base, glob } = picomatch.scan(pattern);
  if (!isGlob || exists(resolve(root, pattern))) return [resolve(root, pattern)];
  const folder = resolve(root, base);
  const matches = picomatch(glob, { dot: true });
  const paths = searchFolder(folder).filter((path) => matches(shownPath(folder, path)));
  if (paths.length > 0) return paths;
  throw new InputError(
    `No file matches "${pattern}" under "coverage" in the config. Write the report first, or correct the pattern.`,
  );
}

function expand(path: string): Source[] {
  if (isBundle(path) || namesIn(path) === undefined) return [{ path, isNamed: true }];
  return searchFolder(path)
    .filter((inner) => REPORT_NAME.test(inner))
    .map((inner) => ({ path: inner, isNamed: false, folder: path }));
}

/** Those named, else those of the config, else those in the usual places. Each once, in path order. */
export function chooseSources(
  layout: Layout,
  settings: Settings,
  named: string[],
): { sources: Source[]; folders: string[] } {
  const asked = named.length > 0 ? named : settings.coverage.flatMap((pattern) => configured(layout.root, pattern));
  const all =
    asked.length > 0 ? asked.flatMap(expand) : discoverReports(layout).map((path) => ({ path, isNamed: false }));
  const sorted = all.toSorted((a, b) => compareText(a.path, b.path) || Number(b.isNamed) - Number(a.isNamed));
  return {
    sources: sorted.filter(({ path }, index) => path !== sorted[index - 1]?.path),
    folders: asked.filter((path) => !isBundle(path) && namesIn(path) !== undefined),
  };
}

/** Opens a repository, and reads its test files one by one. */
import { join, resolve } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { loadSettings } from '../config/index.js';
import { locate } from '../host/root.js';
import { readSource } from '../host/text.js';
import { createLinker, type Linker } from '../link/linker.js';
import { asUnreadable } from '../link/sources.js';
import { type Depth, readTestFile } from '../link/test-file.js';
import { searchAsText } from '../link/text/search.js';
import { UnreadableError } from '../model/errors.js';
import type { Layout } from '../model/layout.js';
import { Lines } from '../model/lines.js';
import type { Unanalysed } from '../model/reports.js';
import type { Settings } from '../model/settings.js';
import type { TestFile } from '../model/tests.js';
import { globMatcher } from '../project/globs.js';
import { readLayout } from '../project/layout.js';
import type { ScopeOptions } from './options.js';

export interface Workspace {
  layout: Layout;
  settings: Settings;
  linker: Linker;
  /** The paths and globs that narrow the report. */
  scope: string[];
  inScope(path: string): boolean;
  onProgress: ScopeOptions['onProgress'];
}

export interface ReadFile {
  file: TestFile;
  lines: Lines;
}

type Overrides = Omit<Parameters<typeof loadSettings>[1], 'config'>;

export async function openWorkspace(options: ScopeOptions, overrides: Overrides = {}): Promise<Workspace> {
  const cwd = resolve(options.cwd ?? '.');
  const { root, scope } = locate(options.paths ?? [], { cwd, root: options.root });
  const settings = await loadSettings(root, { ...overrides, config: options.config && resolve(cwd, options.config) });
  const layout = readLayout(root, settings, scope);
  const globs = options.files ?? [];
  const matches = globs.length > 0 ? globMatcher(globs) : undefined;
  const inScope = (path: string): boolean =>
    (scope.length === 0 || scope.some((target) => path === target || path.startsWith(`${target}/`))) &&
    (matches?.(path) ?? true);
  const linker = createLinker(layout, settings.assertions);
  return { layout, settings, linker, scope: [...scope, ...globs], inScope, onProgress: options.onProgress };
}

/** Hands each file in scope that declares a test to `take`, in path order. Returns those that could not be read. */
export async function readTestFiles(
  workspace: Workspace,
  depth: Depth,
  take: (read: ReadFile) => void,
): Promise<Unanalysed[]> {
  const { layout, linker } = workspace;
  const paths = await linker.sources.testFilesAmong(layout.files.filter(workspace.inScope));
  const unanalysed: Unanalysed[] = [];
  for (const [done, path] of paths.entries()) {
    workspace.onProgress?.({ done, total: paths.length, file: path });
    let read: ReadFile | undefined;
    try {
      read = readFile(workspace, path, depth);
    } catch (error) {
      unanalysed.push({ file: path, reason: asUnreadable(error).message });
    }
    if (read && isWorthReporting(read.file)) take(read);
    // Native syntax trees are freed only when the event loop turns.
    await setImmediate();
  }
  return unanalysed;
}

/** A group that only includes shared tests declares none, and can still focus the run. */
function isWorthReporting({ tests, suites, uncollected }: TestFile): boolean {
  return (
    tests.length > 0 || uncollected.length > 0 || suites.some(({ marks }) => marks.some(({ kind }) => kind === 'focus'))
  );
}

function readFile({ layout, linker }: Workspace, path: string, depth: Depth): ReadFile {
  if (!layout.languageOf(path)) {
    const text = readSource(join(layout.root, path));
    return { file: searchAsText(path, text, layout), lines: new Lines(text) };
  }
  const code = linker.sources.parse(path);
  const file = readTestFile(linker, code, depth);
  const lines = new Lines(code.text);
  const [error] = code.facts.syntaxErrors;
  if (error && file.tests.length === 0 && code.role === 'test') {
    throw new UnreadableError(
      `it has a syntax error on line ${lines.lineAt(error.start)}, and no test that could be read`,
    );
  }
  return { file, lines };
}

/** Opens a repository, and reads its test files one by one. */
import { resolve } from 'node:path';
import { loadSettings } from '../../config/index.js';
import { locate } from '../../host/root.js';
import { nextTurn } from '../../host/threads.js';
import { DependencyLog } from '../link/cache/dependency-log.js';
import { createLinker, type Linker } from '../link/linker.js';
import { asUnreadable, loadAhead, OwnFault } from '../link/sources.js';
import { type Depth, readTestFile } from '../link/test-file.js';
import { searchAsText } from '../link/text-search.js';
import { UnreadableError } from '../../model/errors.js';
import type { Layout } from '../../model/layout.js';
import { Lines } from '../../model/lines.js';
import type { Unanalysed } from '../../model/reports.js';
import type { Settings } from '../../model/settings.js';
import type { TestFile } from '../../model/tests.js';
import { isNamedLikeTest, languageOf } from '../../model/file-names.js';
import { openLayout, readLayout } from '../../project/layout.js';
import type { ScopeOptions } from './options.js';
import { scopeMatcher } from './scope.js';

/** What another thread needs in order to open the same workspace. */
export interface WorkspaceSpec {
  root: string;
  settings: Settings;
  targets: string[];
  files: readonly string[];
}

export interface Workspace {
  spec: WorkspaceSpec;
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
  /** Some of it could not be parsed. */
  hasSyntaxErrors?: boolean;
}

const MERGE_CONFLICT = /^<{7} /m;

type Overrides = Omit<Parameters<typeof loadSettings>[1], 'config'>;

export async function openWorkspace(
  options: ScopeOptions,
  overrides: Overrides = {},
  dependencyLog?: DependencyLog,
): Promise<Workspace> {
  const cwd = resolve(options.cwd ?? '.');
  const { root, scope } = locate(options.paths ?? [], { cwd, root: options.root });
  const settings = await loadSettings(root, { ...overrides, config: options.config && resolve(cwd, options.config) });
  const [layout] = await Promise.all([
    openLayout(root, settings, scope),
    loadAhead(scope.filter(isNamedLikeTest).map(languageOf)),
  ]);
  const globs = options.files ?? [];
  const inScope = scopeMatcher(layout, scope, globs);
  const linker = createLinker(layout, settings.assertions, dependencyLog);
  const spec = { root, settings, targets: scope, files: layout.files };
  return { spec, layout, settings, linker, scope: [...scope, ...globs], inScope, onProgress: options.onProgress };
}

/** For a command whose work on each file may be kept between runs. */
export function openCachedWorkspace(options: ScopeOptions, overrides: Overrides = {}): Promise<Workspace> {
  return openWorkspace(options, overrides, options.cache === false ? undefined : new DependencyLog());
}

export function rebuildWorkspace(spec: WorkspaceSpec, dependencyLog: DependencyLog | undefined): Workspace {
  const { root, settings, targets, files } = spec;
  return unscoped(spec, readLayout(root, settings, targets, files), dependencyLog);
}

/** The same root and settings, with nothing that narrows them. */
export async function wholeRoot(
  { layout: { root }, settings }: Workspace,
  dependencyLog: DependencyLog | undefined,
): Promise<Workspace> {
  const layout = await openLayout(root, settings, []);
  return unscoped({ root, settings, targets: [], files: layout.files }, layout, dependencyLog);
}

function unscoped(spec: WorkspaceSpec, layout: Layout, dependencyLog: DependencyLog | undefined): Workspace {
  const { settings, targets } = spec;
  const linker = createLinker(layout, settings.assertions, dependencyLog);
  return { spec, layout, settings, linker, scope: targets, inScope: () => true, onProgress: undefined };
}

/** Hands each file in scope that declares a test to `take`, in path order. Returns those that could not be read. Nothing is cached. */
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
    const read = tryReading(workspace, path, depth);
    if (read && 'reason' in read) unanalysed.push({ file: path, reason: read.reason });
    else if (read) take(read);
    await nextTurn();
  }
  return unanalysed;
}

/** Undefined for a file with nothing to report on. Its front end must be loaded. */
export function tryReading(
  workspace: Workspace,
  path: string,
  depth: Depth,
): ReadFile | { reason: string; isOwnFault: boolean } | undefined {
  try {
    const read = readFile(workspace, path, depth);
    return isWorthReporting(read.file) ? read : undefined;
  } catch (error) {
    const unreadable = asUnreadable(error);
    return { reason: unreadable.message, isOwnFault: unreadable instanceof OwnFault };
  }
}

/** A group that only includes shared tests declares none, and can still focus the run. */
function isWorthReporting({ tests, suites, uncollected }: TestFile): boolean {
  return (
    tests.length > 0 || uncollected.length > 0 || suites.some(({ marks }) => marks.some(({ kind }) => kind === 'focus'))
  );
}

function readFile({ layout, linker }: Workspace, path: string, depth: Depth): ReadFile {
  if (!layout.languageOf(path)) {
    const text = linker.sources.texts.whole(path);
    if (typeof text !== 'string') throw text;
    return { file: searchAsText(path, text, layout), lines: new Lines(text) };
  }
  const code = linker.sources.parse(path);
  const file = readTestFile(linker, code, depth);
  const lines = new Lines(code.text);
  const [error] = code.facts.syntaxErrors;
  if (!error) return { file, lines };
  // A grammar would read both sides as one file.
  const conflict = code.text.search(MERGE_CONFLICT);
  if (conflict >= 0) throw new UnreadableError(`it holds a merge conflict on line ${lines.lineAt(conflict)}`);
  if (file.tests.length === 0 && code.role === 'test') {
    throw new UnreadableError(
      `it has a syntax error on line ${lines.lineAt(error.start)}, and no test that could be read`,
    );
  }
  return { file, lines, hasSyntaxErrors: true };
}

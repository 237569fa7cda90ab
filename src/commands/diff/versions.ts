/** The tests and helpers of the changed files, at both revisions. Only those that may differ are read in depth. */
import type { CodeFile } from '../../analysis/languages/contract/names.js';
import { type Helper, helpersIn } from '../../analysis/link/claims/helpers.js';
import { asUnreadable } from '../../analysis/link/sources.js';
import { readTestFile } from '../../analysis/link/test-file.js';
import { type ReadFile, tryReading, type Workspace } from '../../analysis/workspace/index.js';
import { withoutComments } from '../../findings/evidence.js';
import type { Content } from '../../model/claims.js';
import type { Span } from '../../model/code.js';
import type { Location } from '../../model/diff.js';
import { groupBy } from '../../model/group.js';
import { Lines } from '../../model/lines.js';
import type { Unanalysed } from '../../model/reports.js';
import type { Mark, Suite, TestCase, TestFile } from '../../model/tests.js';
import { nameSpan } from '../../rules/subjects.js';
import type { Change } from './change.js';

/** A test or a helper at one revision. */
export interface Version extends Span {
  file: string;
  lines: Lines;
  name: string;
  nameStart: number;
  /** Its suites, from the outside in. */
  suites: Suite[];
  /** With those of its suites and its file. */
  marks: Mark[];
  /** Its code, without comments and layout. */
  code: string;
  /** Missing where it does not run, or is the same at both revisions. */
  content: Content | undefined;
  /** Missing for a helper. */
  test?: TestCase;
  model?: TestFile;
}

export interface Pair {
  before: Version;
  after: Version;
}

export interface Versions {
  before: Version[];
  after: Version[];
  /** The helpers that were edited. */
  helpers: Pair[];
  /** The functions of the head's files that are no tests. */
  functions: Version[];
  files: { before: ReadFile | undefined; after: ReadFile | undefined }[];
  unanalysed: Unanalysed[];
}

interface Side {
  workspace: Workspace;
  code: CodeFile;
  inventory: TestFile | undefined;
  lines: Lines;
}

export function locationOf({ file, lines }: Version, at: Span): Location {
  return { file, lines, at };
}

export function textOf({ lines }: Version, { start, end }: Span): string {
  return lines.text.slice(start, end);
}

export function nameOf(version: Version): Location {
  return locationOf(version, nameSpan(version, version.lines));
}

export function labelOf({ test }: Version): string {
  return test ? 'test' : 'helper';
}

function codeAt(text: string, span: Span, comments: readonly Span[]): string {
  return withoutComments(text, span, comments).replaceAll(/\s+/g, '');
}

function suitesOf(model: TestFile, index: number | undefined): Suite[] {
  const suite = index === undefined ? undefined : model.suites[index];
  return suite ? [...suitesOf(model, suite.parent), suite] : [];
}

export function versionsIn({ file: model, lines }: ReadFile): Version[] {
  return model.tests.map((test) => {
    const { start, end, name, nameStart, content } = test;
    const suites = suitesOf(model, test.suite);
    const marks = [...model.marks, ...suites.flatMap((suite) => suite.marks), ...test.marks];
    const code = codeAt(lines.text, test, model.comments);
    return { start, end, file: model.path, lines, name, nameStart, suites, marks, code, content, test, model };
  });
}

async function sideOf(workspace: Workspace, path: string): Promise<Side | Unanalysed | undefined> {
  const { layout, linker } = workspace;
  const { sources } = linker;
  if (!layout.has(path) || !layout.languageOf(path)) return undefined;
  const isSupport = layout.roleOf(path) === 'support';
  if (!isSupport && !sources.mayHoldTests(path)) return undefined;
  await sources.loadFor(path);
  if (!isSupport && !sources.holdsTests(path)) return undefined;
  try {
    const read = isSupport ? undefined : tryReading(workspace, path, 'inventory');
    if (read && 'reason' in read) return { file: path, reason: read.reason };
    const code = sources.parse(path);
    return { workspace, code, inventory: read?.file, lines: new Lines(code.text) };
  } catch (error) {
    return { file: path, reason: asUnreadable(error).message };
  }
}

/** The lines outside its tests and imports, which any of the tests may depend on. */
function frameOf({ code, inventory }: Side): string[] {
  const holes = [...(inventory?.tests ?? []), ...(inventory?.imports ?? []), ...code.facts.comments].toSorted(
    (a, b) => a.start - b.start,
  );
  return withoutComments(code.text, { start: 0, end: code.text.length }, holes)
    .split('\n')
    .map((line) => line.trim())
    .filter((line) => /\w/.test(line));
}

function inDepth(side: Side | undefined, other: Side | undefined, hasOtherFrame: boolean): ReadFile | undefined {
  if (!side?.inventory) return undefined;
  const { workspace, code, lines } = side;
  const keyOf = ({ text }: CodeFile, { suiteNames, start, end }: TestCase): string =>
    [...suiteNames, text.slice(start, end)].join('\0');
  const same = new Set(hasOtherFrame ? [] : other?.inventory?.tests.map((test) => keyOf(other.code, test)));
  const isWanted = (test: TestCase): boolean => !same.has(keyOf(code, test));
  const file = side.inventory.tests.some(isWanted)
    ? readTestFile(workspace.linker, code, 'claims', isWanted)
    : side.inventory;
  return { file, lines, hasSyntaxErrors: code.facts.syntaxErrors.length > 0 };
}

function functionsOf(side: Side | undefined): (Version & Pick<Helper, 'read'>)[] {
  if (!side) return [];
  const { workspace, code: file, inventory, lines } = side;
  return helpersIn(workspace.linker, file, [...(inventory?.tests ?? []), ...(inventory?.hooks ?? [])]).map((helper) => {
    const code = codeAt(file.text, helper, file.facts.comments);
    return { ...helper, file: file.path, lines, suites: [], marks: [], code, content: undefined };
  });
}

function groupMarks(side: Side | undefined): number | undefined {
  return side?.inventory?.suites.flatMap(({ marks }) => marks).length;
}

function add(versions: Versions, base: Side | undefined, head: Side | undefined): void {
  const headFrame = new Set(head && frameOf(head));
  const hasOtherFrame =
    base !== undefined && (frameOf(base).some((line) => !headFrame.has(line)) || groupMarks(base) !== groupMarks(head));
  const [before, after] = [inDepth(base, head, hasOtherFrame), inDepth(head, base, hasOtherFrame)];
  const [earlier, later] = [functionsOf(base), functionsOf(head)];
  const [oldByName, newByName] = [earlier, later].map((all) => groupBy(all, ({ name }) => name));
  const helpers = earlier.flatMap((old) => {
    const [now, overload] = newByName!.get(old.name) ?? [];
    if (!now || overload || oldByName!.get(old.name)!.length > 1 || now.code === old.code) return [];
    return { before: { ...old, ...old.read() }, after: { ...now, ...now.read() } };
  });
  versions.files.push({ before, after });
  versions.before.push(...(before ? versionsIn(before) : []));
  versions.after.push(...(after ? versionsIn(after) : []));
  versions.helpers.push(...helpers);
  versions.functions.push(
    ...later.filter(({ code }) => !earlier.some((old) => old.code === code)).map(({ read: _read, ...rest }) => rest),
  );
}

export async function versionsOf(
  { base, head, paths }: Change,
  onProgress: Workspace['onProgress'],
): Promise<Versions> {
  const versions: Versions = { before: [], after: [], helpers: [], functions: [], files: [], unanalysed: [] };
  for (const [done, path] of paths.entries()) {
    onProgress?.({ done, total: paths.length, file: path });
    const [before, after] = [await sideOf(base, path), await sideOf(head, path)];
    try {
      // With one side unread, nothing of the other is known to be gone or new.
      if (after && 'reason' in after) versions.unanalysed.push(after);
      else if (before && 'reason' in before)
        versions.unanalysed.push({ file: path, reason: `at the base, ${before.reason}` });
      else if (before ?? after) add(versions, before, after);
    } catch (error) {
      versions.unanalysed.push({ file: path, reason: asUnreadable(error).message });
    }
  }
  return versions;
}

/** The files that `go test -overlay` builds in place of the project's. */
import { join, posix } from 'node:path';
import { loadWasmParser, type WasmParse } from '../../../analysis/syntax/wasm-parser.js';
import type { SyntaxNode } from '../../../analysis/syntax/tree.js';
import { readBinary } from '../../../host/binary.js';
import { globMatcher } from '../../../host/globs.js';
import { UnreadableError } from '../../../model/errors.js';
import { groupBy } from '../../../model/group.js';
import type { Layout } from '../../../model/layout.js';
import { folderOf, pathIn, upwardsFrom } from '../../../model/paths.js';
import type { Project } from '../../../model/project.js';
import { textOf } from '../../read.js';
import { NOT_BUILT } from '../packages.js';
import { namesRunOnce, type Watched, withProbes } from './probes.js';
import { logWriter, PROBE_SUPPORT } from './runtime.js';

/** Paths are relative to the root. */
export interface Overlay {
  texts: Map<string, string>;
  watched: Map<string, Watched>;
  /** By folder, the start of a file that is built whenever its package is. */
  headers: Map<string, string>;
  /** The same for its test binary. */
  testHeaders: Map<string, string>;
}

interface Source {
  file: string;
  text: string;
  isTest: boolean;
  packageName: string;
  isTagged: boolean;
  /** A `go:build` expression that holds whenever it is built. */
  constraint: string | undefined;
}

const SYSTEM_SUFFIX = /[^/]_(linux|darwin|windows|android|ios|freebsd|js)(?:_test)?\.go$/;
const COMMENT = /\/\/.*|\/\*[^]*?\*\//g;

/** The module's files, and those of the repository's other modules that it may import. */
export function filesOf(layout: Layout, project: Project): string[] {
  const manifest = textOf(layout, pathIn(project.directory, 'go.mod'));
  const hasWorkspace = upwardsFrom(project.directory).some((above) => layout.has(pathIn(above, 'go.work')));
  return layout.files.filter((file) => {
    const owner = file.endsWith('.go') ? layout.projectOf(file) : undefined;
    if (!owner || NOT_BUILT.test(file.slice(owner.directory.length))) return false;
    if (owner.directory === project.directory) return true;
    return !file.endsWith('_test.go') && (hasWorkspace || manifest.includes(owner.name ?? ''));
  });
}

function sourceOf(file: string, text: string): Source {
  const [head = ''] = text.split(/^package\b/m, 1);
  const packageName = /^\s*package\s+([\p{L}\p{N}_]+)/u.exec(text.replaceAll(COMMENT, ' '))?.[1] ?? '';
  const constraint = /^\/\/go:build (.*)/m.exec(head)?.[1] ?? SYSTEM_SUFFIX.exec(file)?.[1];
  const isTagged = /^\/\/(?:go:| *\+)build /m.test(head);
  return { file, text, isTest: file.endsWith('_test.go'), packageName, isTagged, constraint };
}

/** A program may print or compare a Go file that it embeds. */
function embeddedBy(sources: Source[]): (file: string) => boolean {
  const patterns = sources.flatMap(({ file, text }) =>
    [...text.matchAll(/^\s*\/\/go:embed (.*)/gm)]
      .flatMap(([, list]) => list!.match(/[^\s"`]+/g) ?? [])
      .map((pattern) => posix.join(folderOf(file), pattern.replace(/^all:/, ''))),
  );
  return globMatcher(patterns);
}

function baseNameOf({ packageName, isTest }: Source): string {
  return isTest ? packageName.replace(/_test$/, '') : packageName;
}

/** The folder's package. Files that a tag leaves out, such as generators, may name another. */
function packageOf(sources: Source[]): string | undefined {
  const untagged = sources.filter(({ isTagged }) => !isTagged);
  const names = new Set((untagged.length > 0 ? untagged : sources).map(baseNameOf).filter(Boolean));
  return names.size === 1 ? [...names][0] : undefined;
}

/** The start of a file that is built whenever one of these is. */
function headerOf(sources: Source[]): string {
  const constraints = [...new Set(sources.map(({ constraint }) => constraint))];
  const line = constraints.includes(undefined) ? '' : `//go:build (${constraints.join(') || (')})\n\n`;
  return `${line}package ${sources[0]!.packageName}\n`;
}

export function rootOf(parse: WasmParse, text: string): SyntaxNode | undefined {
  try {
    return parse.ifSound(text.endsWith('\n') ? text : `${text}\n`)?.root;
  } catch (error) {
    if (error instanceof UnreadableError) return undefined;
    throw error;
  }
}

/** `root` is the root as the go command spells it. */
export async function overlayOf(
  layout: Layout,
  project: Project,
  root: string,
  read = (file: string): string => textOf(layout, file),
): Promise<Overlay> {
  const parse = await loadWasmParser('go', readBinary);
  const overlay: Overlay = { texts: new Map(), watched: new Map(), headers: new Map(), testHeaders: new Map() };
  const all = filesOf(layout, project).map((file) => sourceOf(file, read(file)));
  const isEmbedded = embeddedBy(all);
  const runOnce = new Set(all.flatMap(({ text }) => namesRunOnce(text)));
  for (const [folder, inFolder] of groupBy(all, ({ file }) => folderOf(file))) {
    const name = packageOf(inFolder);
    if (name === undefined || inFolder.some(({ file }) => isEmbedded(file))) continue;
    const sources = inFolder.filter((source) => baseNameOf(source) === name);
    const parsed = sources.flatMap(({ file, text }) => {
      const tree = layout.roleOf(file) === 'excluded' ? undefined : rootOf(parse, text);
      return tree ? [{ file, tree }] : [];
    });
    if (parsed.length === 0) continue;
    const declarations = new Map<string, string>();
    for (const { file, tree } of parsed) {
      const { text: probed, declaration, ...watched } = withProbes(tree, { file, path: join(root, file), runOnce });
      overlay.texts.set(file, probed);
      overlay.watched.set(file, watched);
      declarations.set(file, declaration);
    }
    const add = (file: string, builtWith: Source[], code: string): void => {
      if (builtWith.length > 0) overlay.texts.set(pathIn(folder, file), headerOf(builtWith) + code);
    };
    const inner = sources.filter(({ packageName }) => packageName === name);
    const outer = sources.filter(({ packageName }) => packageName !== name);
    const tests = sources.filter(({ isTest }) => isTest);
    // The log writer is in the package of the first test file, which so needs its support whenever any test is built.
    const writerPackage = tests[0]?.packageName;
    const including = (own: Source[]): Source[] =>
      own[0] && own[0].packageName === writerPackage ? [...own, ...tests] : own;
    if (inner.length > 0) overlay.headers.set(folder, headerOf(inner));
    if (tests.length > 0) overlay.testHeaders.set(folder, headerOf(tests));
    const supportOf = (own: Source[]): string => PROBE_SUPPORT + own.map(({ file }) => declarations.get(file)).join('');
    // These sort first. A package variable that had to wait for theirs would be overtaken by the next.
    add('0-testworth.go', including(inner), supportOf(inner));
    add('0-testworth_outer_test.go', including(outer), supportOf(outer));
    add('zz_testworth_log_test.go', tests, logWriter(process.env.GOOS ?? process.platform));
  }
  return overlay;
}

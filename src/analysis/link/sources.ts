import { moduleResolver, type ResolveModule } from '../../host/modules.js';
import { DERIVED } from '../languages/contract/derived.js';
import type { Language } from '../languages/contract/language.js';
import { keep, type Kept, remembered, reuse } from '../languages/contract/memo.js';
import type { CodeFile, Repository } from '../languages/contract/names.js';
import { familyOf, languagesOf, loadLanguage, mayHaveInlineTests } from '../languages/index.js';
import type { FileFacts } from '../../model/code.js';
import { UnreadableError } from '../../model/errors.js';
import { type Layout, pathsBelow } from '../../model/layout.js';
import type { FileRole, LanguageId } from '../../model/project.js';
import { FactsCache } from './cache/facts.js';
import { loggedLayout } from './cache/logged-layout.js';
import { cachedNames } from './cache/names.js';
import { KeptFiles, type Parsed } from './kept-files.js';
import type { DependencyLog } from './cache/dependency-log.js';
import { ParsedFile } from './parsed-file.js';
import { Texts } from './texts.js';
import { WordIndex, wordPattern } from './word-index.js';

export { importsAny } from './parsed-file.js';

/** Where more files than this declare a name, opening them all for each project would take quadratic time. */
const MOST_NAMESAKES = 16;

/** Loads front ends that are likely to be needed. One that fails does so again when it is. */
export async function loadAhead(ids: readonly (LanguageId | undefined)[]): Promise<void> {
  for (const id of new Set(ids)) if (id) await loadLanguage(id).catch(() => {});
}

/** The repository's source files, read and parsed on demand. With a dependency log, it notes each query and its answer. */
export class Sources implements Repository {
  readonly layout: Layout;
  readonly texts: Texts;
  readonly resolveModule: Repository['resolveModule'];
  /** For what notes its own queries. */
  readonly #unlogged: Layout;
  readonly #derived = new Map<string, Kept<unknown>>();
  readonly #roles = new Map<string, Map<string, FileRole>>();
  readonly #hasTestSide: (family: string, count: string) => boolean;
  readonly #languages = new Map<LanguageId, Language>();
  readonly #families = new Set<string | undefined>([undefined]);
  readonly #parsed = new KeptFiles();
  readonly #kits = new Map<string, Kept<boolean>>();
  readonly #indexes = new Map<string, WordIndex>();
  readonly #helperFacts: FactsCache | undefined;
  /** The test file in hand. Not in a map, whose old tables would keep each file until a full collection. */
  #current: { path: string; parsed: Parsed } | undefined;
  #twin: Sources | undefined;

  constructor(
    layout: Layout,
    readonly dependencyLog?: DependencyLog,
  ) {
    this.#unlogged = layout;
    this.layout = dependencyLog ? loggedLayout(layout, dependencyLog) : layout;
    let resolver: ResolveModule | undefined;
    const resolve: Repository['resolveModule'] = (...args) => (resolver ??= moduleResolver(layout.root))(...args);
    // The resolver reads the disk by itself, ignored files and all.
    this.resolveModule = dependencyLog?.repeated('resolves', resolve) ?? resolve;
    const hasTestSide = (family: string, count: string): boolean =>
      this.#indexOf(family).testSide.length >= Number(count);
    this.#hasTestSide = dependencyLog?.repeated('hasTestSide', hasTestSide) ?? hasTestSide;
    this.texts = new Texts(layout.root, dependencyLog);
    this.#helperFacts = dependencyLog && new FactsCache();
  }

  /** For two revisions of one repository: a file that is the same in both is parsed by only one of them. */
  shareWith(other: Sources): void {
    [this.#twin, other.#twin] = [other, this];
  }

  /** Whether the file's place and language allow it to hold tests. No query is noted. */
  mayHoldTests(path: string): boolean {
    const role = this.#unlogged.roleOf(path);
    return role === 'test' || (role !== 'excluded' && mayHaveInlineTests(this.layout.languageOf(path), path));
  }

  /** For a file that may hold tests, whose front end is loaded. */
  holdsTests(path: string): boolean {
    if (this.layout.roleOf(path) === 'test') return true;
    const inline = this.frontEndAt(path)?.inlineTests;
    return inline !== undefined && this.matches(path, inline);
  }

  /** Those of the files that are to be read for tests, with their front ends loaded. */
  async testFilesAmong(paths: readonly string[]): Promise<string[]> {
    const candidates = paths.filter((path) => this.mayHoldTests(path));
    for (const path of candidates) await this.loadFor(path);
    return candidates.filter((path) => this.holdsTests(path));
  }

  /** Loads the front ends that the file links with, so that all else can be synchronous. */
  async loadFor(path: string): Promise<void> {
    await this.load(this.layout.languageOf(path));
  }

  async load(language: LanguageId | undefined): Promise<void> {
    const family = familyOf(language);
    if (this.#families.has(family)) return;
    const { files, languageOf } = this.#unlogged;
    const isPresent = (id: LanguageId): boolean => id === language || files.some((other) => languageOf(other) === id);
    for (const id of languagesOf(family).filter(isPresent)) this.#languages.set(id, await loadLanguage(id));
    this.#families.add(family);
  }

  frontEndAt(path: string): Language | undefined {
    const id = this.layout.languageOf(path);
    return id && this.#languages.get(id);
  }

  frontEnd(file: CodeFile): Language {
    const language = this.#languages.get(file.language);
    if (!language) throw new Error(`no front end is loaded for ${file.path}`);
    return language;
  }

  text(path: string): string | undefined {
    const parsed = this.#parsed.get(path);
    const file = parsed && reuse(parsed);
    const text = file && !(file instanceof UnreadableError) ? file.text : this.texts.whole(path);
    return typeof text === 'string' ? text : undefined;
  }

  matches(path: string, pattern: RegExp): boolean {
    return this.texts.matches(path, pattern);
  }

  captures(path: string, pattern: RegExp): (string | undefined)[][] {
    return this.texts.captures(path, pattern);
  }

  derived(name: string, language: LanguageId, args: readonly string[]): unknown {
    const key = ['derived', name, language, ...args].join('\0');
    return remembered(this.#derived, key, () => {
      const work = (): unknown => DERIVED.get(name)?.(this, language, ...args);
      return this.dependencyLog ? this.dependencyLog.derive(key, work) : work();
    });
  }

  file(path: string): CodeFile | undefined {
    const file = reuse(this.#parsed.use(path, this.#find(path, this.#helperFacts)));
    return file instanceof UnreadableError ? undefined : file;
  }

  /** Parses a file of tests, most of which are not kept for long. Throws `UnreadableError` with the reason. */
  parse(path: string): CodeFile {
    const parsed = this.#find(path);
    this.#current = { path, parsed };
    // Production code with tests inside is likely to be imported by the next files.
    if (this.layout.roleOf(path) === 'source') this.#parsed.use(path, parsed);
    const file = reuse(parsed);
    if (file instanceof UnreadableError) throw file;
    return file;
  }

  /** Whether the file may hold helpers: test code, a test kit, or a file that passes on names. */
  mayHelp(path: string): boolean {
    return remembered(this.#kits, path, () => {
      const role = this.#roleOf(path);
      if (role === 'test' || role === 'support') return true;
      const naming = this.frontEndAt(path)?.naming;
      return [naming?.testKit, naming?.forwards].some((pattern) => pattern && this.matches(path, pattern));
    });
  }

  /** False only where the file is known to offer `from` no helper of this name. */
  mayShare(path: string, name: string, from: CodeFile): boolean {
    if (!this.mayOffer(path, name)) return false;
    if (path === from.path || this.#roleOf(path) === 'support') return true;
    return this.frontEndAt(path)?.naming.mayReach?.(path, from, this) ?? true;
  }

  /** False only where the file is known to offer no file a helper of this name. */
  mayOffer(path: string, name: string): boolean {
    if (!this.mayHelp(path)) return false;
    return this.#roleOf(path) === 'support' || (this.frontEndAt(path)?.naming.mayShare?.(path, name, this) ?? true);
  }

  /** False only where the file is known to offer no extension method of this name. */
  mayExtend(path: string, name: string): boolean {
    const naming = this.frontEndAt(path)?.naming;
    return !naming?.closedTypes && (naming?.mayExtend?.(path, name, this) ?? true);
  }

  filesDeclaring(name: string, from: CodeFile): readonly string[] {
    return this.filesDeclaringNear(name, from.language, this.layout.projectOf(from.path)?.directory ?? '');
  }

  filesDeclaringNear(name: string, language: LanguageId, project: string): readonly string[] {
    const all = this.allFilesDeclaring(name, { language });
    if (all.length <= MOST_NAMESAKES) return all;
    for (let folder = project; folder; folder = folder.slice(0, Math.max(0, folder.lastIndexOf('/')))) {
      const near = pathsBelow(all, folder);
      if (near.length > 0) return near;
    }
    return all;
  }

  allFilesDeclaring(name: string, from: Pick<CodeFile, 'language'>): readonly string[] {
    return this.#ask('declares', name, from, (index) => index.declaring(name));
  }

  testFilesMentioning(word: string, from: Pick<CodeFile, 'language'>): readonly string[] {
    return this.#ask('mentions', word, from, (index) => index.mentioning(word));
  }

  anyMentions(paths: readonly string[], word: string): boolean {
    return paths.some((path) => {
      const text = this.text(path) ?? '';
      return text.includes(word) && wordPattern(word).test(text);
    });
  }

  /** Whether the languages that `from` links with have at least so many files that are no production code. */
  hasTestSide(count: number, from: Pick<CodeFile, 'language'>): boolean {
    return this.#hasTestSide(familyOf(from.language) ?? '', String(count));
  }

  /** The files of a family of languages that are searched for names. No query is noted. */
  rolesIn(family: string): ReadonlyMap<string, FileRole> {
    let roles = this.#roles.get(family);
    if (!roles) {
      const { files, languageOf, roleOf } = this.#unlogged;
      const own = files.filter((path) => familyOf(languageOf(path)) === family && roleOf(path) !== 'excluded');
      this.#roles.set(family, (roles = new Map(own.map((path) => [path, roleOf(path)]))));
    }
    return roles;
  }

  /** No query is noted, so this is not for work that is cached. */
  testSideFiles(from: CodeFile): readonly string[] {
    return this.#indexOf(familyOf(from.language) ?? '').testSide;
  }

  #ask(
    kind: 'declares' | 'mentions',
    word: string,
    from: Pick<CodeFile, 'language'>,
    search: (index: WordIndex) => readonly string[],
  ): readonly string[] {
    const family = familyOf(from.language) ?? '';
    const paths = this.dependencyLog?.knownPaths([kind, family, word]) ?? search(this.#indexOf(family));
    this.dependencyLog?.note([kind, family, word], () => paths.join('\0'));
    return paths;
  }

  #indexOf(family: string): WordIndex {
    let index = this.#indexes.get(family);
    if (!index) {
      const { layout, dependencyLog } = this;
      const roles = this.rolesIn(family);
      const files = [...roles.keys()];
      index = new WordIndex(
        files,
        files.filter((path) => roles.get(path) !== 'source'),
        (path) => this.texts.peek(path),
        (path) => this.frontEndAt(path)?.naming.declares,
        dependencyLog && ((scan) => cachedNames({ root: layout.root, family, files }, dependencyLog, scan)),
      );
      this.#indexes.set(family, index);
    }
    return index;
  }

  #roleOf(path: string): FileRole {
    const role = this.layout.roleOf(path);
    return role === 'source' && this.frontEndAt(path)?.naming.isTestOnly?.(path, this) ? 'support' : role;
  }

  #held(path: string): Parsed | undefined {
    return this.#parsed.get(path) ?? (this.#current?.path === path ? this.#current.parsed : undefined);
  }

  #find(path: string, cache?: FactsCache): Parsed {
    return this.#held(path) ?? keep(() => this.#lower(path, cache));
  }

  #twinsFacts(path: string, text: string): FileFacts | undefined {
    const file = this.#twin && this.#twin.#held(path)?.value;
    return file && !(file instanceof UnreadableError) && file.text === text ? file.facts : undefined;
  }

  #lower(path: string, cache: FactsCache | undefined): CodeFile | UnreadableError {
    const id = this.layout.languageOf(path);
    const language = this.frontEndAt(path);
    if (!id || !language) return new UnreadableError('its language is not supported');
    const text = this.texts.whole(path);
    if (typeof text !== 'string') return text;
    try {
      const lower = (): FileFacts => language.lower(text, path);
      const facts = this.#twinsFacts(path, text) ?? (cache ? cache.of(path, text, lower) : lower());
      return new ParsedFile(path, text, id, this.#roleOf(path), facts, language, this.layout);
    } catch (error) {
      return asUnreadable(error);
    }
  }
}

/** What V8 says of an expression, and picomatch of a glob, that is past its size limit. */
const TOO_LONG = /Regular expression too large$|^Input length: \d+, exceeds/;

/** A fault of our own. It may come from the machine, such as a lack of memory, so it is never cached. */
export class OwnFault extends UnreadableError {}

/** Depth and length are the file's doing. Any other fault is ours, and still must not stop the audit. */
export function asUnreadable(error: unknown): UnreadableError {
  if (error instanceof UnreadableError) return error;
  const message = error instanceof Error ? error.message : String(error);
  if (message.includes('call stack')) return new UnreadableError('it is nested too deeply to analyse');
  if (TOO_LONG.test(message)) return new UnreadableError('it depends on a name or glob too long to search for');
  return new OwnFault(`testworth failed on it: ${message}`, { cause: error });
}

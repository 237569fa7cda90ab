import { join } from 'node:path';
import { readSource } from '../host/text.js';
import type { Language } from '../languages/contract/language.js';
import type { CodeFile, Repository, Scope } from '../languages/contract/names.js';
import { familyOf, loadLanguage, mayHaveInlineTests } from '../languages/index.js';
import type { FileFacts, Import } from '../model/code.js';
import { UnreadableError } from '../model/errors.js';
import type { Layout } from '../model/layout.js';
import type { FileRole, LanguageId } from '../model/project.js';
import { walk } from '../model/traverse.js';
import { append, CodeScope } from './names/scope.js';

/** How much source stays parsed. Helpers are used again and again, so they stay; test files pass through. */
const KEPT_CHARACTERS = 8_000_000;

class ParsedFile implements CodeFile {
  readonly scope: Scope;

  readonly imports: Import[] = [];
  readonly frameworks: string[];

  constructor(
    readonly path: string,
    readonly text: string,
    readonly language: LanguageId,
    readonly role: FileRole,
    readonly facts: FileFacts,
    frontEnd: Language,
    layout: Layout,
  ) {
    this.scope = new CodeScope(this, undefined, undefined, facts.steps);

    for (const step of facts.steps) {
      walk(step, (code) => {
        if (code.kind === 'import') this.imports.push(code);
      });
    }
    const shown = frontEnd.frameworks.filter(({ imports }) => imports && importsAny(this, imports)).map(({ id }) => id);
    this.frameworks = [...new Set([...shown, ...(layout.projectOf(path)?.frameworks ?? [])])];
  }
}

export function importsAny(file: CodeFile, pattern: RegExp): boolean {
  return file.imports.some(({ module, names }) => pattern.test(module) || pattern.test([module, ...names].join('.')));
}

/** The repository's source files, read and parsed on demand. */
export class Sources implements Repository {
  readonly #languages = new Map<LanguageId, Language>();
  readonly #parsed = new Map<string, CodeFile>();
  readonly #failures = new Map<string, UnreadableError>();
  readonly #kits = new Map<string, boolean>();
  readonly #families = new Map<string, string[]>();
  readonly #declared = new Map<string, Map<string, string[]>>();
  readonly #mentions = new Map<string, string[]>();
  #keptCharacters = 0;

  constructor(readonly layout: Layout) {}

  /** Those of the files that are to be read for tests. It loads the front ends, so that all else can be synchronous. */
  async testFilesAmong(paths: readonly string[]): Promise<string[]> {
    const { layout } = this;
    const candidates = paths.filter((path) => {
      const role = layout.roleOf(path);
      return role === 'test' || (role !== 'excluded' && mayHaveInlineTests(layout.languageOf(path)));
    });
    await this.#load(candidates);
    return candidates.filter(
      (path) => layout.roleOf(path) === 'test' || this.frontEndAt(path)?.inlineTests?.test(this.text(path) ?? ''),
    );
  }

  async #load(paths: readonly string[]): Promise<void> {
    const families = new Set(paths.map((path) => familyOf(this.layout.languageOf(path))));
    const present = new Set(this.layout.files.map((path) => this.layout.languageOf(path)));
    const load = async (id: LanguageId | undefined): Promise<void> => {
      const language = id && families.has(familyOf(id)) ? await loadLanguage(id) : undefined;
      if (id && language) this.#languages.set(id, language);
    };
    await Promise.all([...present].map(load));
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
    return this.#parsed.get(path)?.text ?? unlessUnreadable(() => readSource(join(this.layout.root, path)));
  }

  matches(path: string, pattern: RegExp): boolean {
    return (this.text(path) ?? '').search(pattern) >= 0;
  }

  captures(path: string, pattern: RegExp): (string | undefined)[][] {
    return Array.from((this.text(path) ?? '').matchAll(pattern), (match) => match.slice(1));
  }

  file(path: string): CodeFile | undefined {
    return unlessUnreadable(() => this.parse(path));
  }

  /** Like `file`, and throws `UnreadableError` with the reason. */
  parse(path: string): CodeFile {
    const failure = this.#failures.get(path);
    if (failure) throw failure;
    try {
      return this.#keep(this.#parsed.get(path) ?? this.#lower(path));
    } catch (error) {
      const unreadable = asUnreadable(error);
      this.#failures.set(path, unreadable);
      throw unreadable;
    }
  }

  /** Whether the file may hold helpers: test code, a test kit, or a file that passes on names. */
  mayHelp(path: string): boolean {
    let known = this.#kits.get(path);
    if (known === undefined) {
      const role = this.#roleOf(path);
      if (role === 'test' || role === 'support') return true;
      const naming = this.frontEndAt(path)?.naming;
      const text = (naming && this.text(path)) ?? '';
      known = Boolean(naming?.testKit.test(text) || naming?.forwards?.test(text));
      this.#kits.set(path, known);
    }
    return known;
  }

  filesDeclaring(name: string, from: CodeFile): readonly string[] {
    const family = familyOf(from.language) ?? '';
    let index = this.#declared.get(family);
    if (!index) {
      index = new Map();
      for (const path of this.#family(from)) for (const found of this.#namesIn(path)) append(index, found, path);
      this.#declared.set(family, index);
    }
    return index.get(name) ?? [];
  }

  testFilesMentioning(word: string, from: CodeFile): readonly string[] {
    const key = `${familyOf(from.language)} ${word}`;
    let found = this.#mentions.get(key);
    if (!found) {
      found = this.testSideFiles(from).filter((path) => this.anyMentions([path], word));
      this.#mentions.set(key, found);
    }
    return found;
  }

  anyMentions(paths: readonly string[], word: string): boolean {
    const pattern = new RegExp(`(?<!\\w)${word.replaceAll(/\W/g, '\\$&')}(?!\\w)`);
    return paths.some((path) => pattern.test(this.text(path) ?? ''));
  }

  testSideFiles(from: CodeFile): string[] {
    return this.#family(from).filter((path) => this.layout.roleOf(path) !== 'source');
  }

  #roleOf(path: string): FileRole {
    const role = this.layout.roleOf(path);
    return role === 'source' && this.frontEndAt(path)?.naming.isTestOnly?.(path, this) ? 'support' : role;
  }

  #family(from: CodeFile): string[] {
    const family = familyOf(from.language) ?? '';
    let files = this.#families.get(family);
    if (!files) {
      const { layout } = this;
      files = layout.files.filter(
        (path) => familyOf(layout.languageOf(path)) === family && layout.roleOf(path) !== 'excluded',
      );
      this.#families.set(family, files);
    }
    return files;
  }

  #namesIn(path: string): Set<string> {
    const names = new Set<string>();
    const pattern = this.frontEndAt(path)?.naming.declares;
    for (const match of (pattern && this.text(path)?.matchAll(pattern)) ?? []) {
      for (const name of match.slice(1)) if (name) names.add(name);
    }
    return names;
  }

  #lower(path: string): CodeFile {
    const id = this.layout.languageOf(path);
    const language = this.frontEndAt(path);
    if (!id || !language) throw new UnreadableError('its language is not supported');
    const text = readSource(join(this.layout.root, path));
    return new ParsedFile(path, text, id, this.#roleOf(path), language.lower(text, path), language, this.layout);
  }

  #keep(file: CodeFile): CodeFile {
    if (!this.#parsed.delete(file.path)) this.#keptCharacters += file.text.length;
    this.#parsed.set(file.path, file);
    for (const oldest of this.#keptCharacters > KEPT_CHARACTERS ? this.#parsed.values() : []) {
      if (this.#keptCharacters <= KEPT_CHARACTERS) break;
      this.#parsed.delete(oldest.path);
      this.#keptCharacters -= oldest.text.length;
    }
    return file;
  }
}

/** A stack overflow is the file's depth. Any other fault is ours, and still must not stop the audit. */
export function asUnreadable(error: unknown): UnreadableError {
  if (error instanceof UnreadableError) return error;
  const message = error instanceof Error ? error.message : String(error);
  if (message.includes('call stack')) return new UnreadableError('it is nested too deeply to analyse');
  return new UnreadableError(`testworth failed on it: ${message}`, { cause: error });
}

function unlessUnreadable<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch (error) {
    if (error instanceof UnreadableError) return undefined;
    throw error;
  }
}

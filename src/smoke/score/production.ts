/** How much production code depends on a test's subject. It searches text, and parses nothing. */
import { groupBy } from '../../model/group.js';
import type { Platform } from '../../model/smoke.js';
import { wordsOf } from '../../model/words.js';
import { folderOf, nameOf } from '../../project/paths.js';
import type { Workspace } from '../../workspace/index.js';
import { basePlatformOf } from '../inventory/platforms.js';
import { stemOf, subjectNameOf } from './names.js';

export interface Subject {
  name: string;
  /** How many other production files use it, and how many its project has. */
  dependents: number;
  among: number;
  deprecated: boolean;
}

interface Source {
  path: string;
  /** The names by which others use it. */
  offers: string[];
  /** For a type that is named after its interface, as `SqlUserStore` is: that interface. */
  implemented: string[];
  deprecated: string[];
}

const NOT_SHIPPED = /(?:^|\/)(?:[^/]*\b(?:examples?|demos?)|docs?|benchmarks?)\//i;
const COMMENT_OR_STRING = /"(?:[^"\\\n]|\\.)*"|\/\*[^]*?\*\/|\/\/.*/g;
const TYPE =
  /^(?![^\n]*\b(?:fileprivate|private)\b)(?:@?\w+ )*(?:class|struct|enum|protocol|interface|object|actor|record|fun) ([A-Z]\w*)/gm;
const GO_NAME = /^(?:func|type) ([A-Z]\w*)/gm;
const SCRIPT_IMPORT = /\b(?:from|import|require)\s*\(?\s*['"]([^'"\n]*\/[^'"\n]*)['"]/g;
const PYTHON_IMPORT = /^[ \t]*(?:from[ \t]+[\w.]+[ \t]+)?import[ \t]+(?:\([^)]*\)|.*)/gm;
const DEPRECATED =
  /^(?:@[dD]eprecated\b|@available\(\*, *deprecated|\/\/ Deprecated:| \* @deprecated|\/\*\* @deprecated).*\n(?:[ @)/].*\n){0,8}?(?:\w+ )*(?:class|struct|enum|protocol|interface|object|func|function|def|type) (\w+)/gm;

function captures(text: string, pattern: RegExp): string[] {
  return [...text.matchAll(pattern)].map((match) => match[1]!);
}

/** What a file offers and uses: module names where code imports files, and type names elsewhere. */
function namesIn(platform: Platform, path: string, text: string): { offers: string[]; uses: string[] } {
  if (platform === 'node') {
    const uses = captures(text, SCRIPT_IMPORT).map((module) => stemOf(module.replace(/(?:\.[cm]?[jt]sx?)?$/, '.js')));
    return { offers: [stemOf(path)], uses };
  }
  if (platform === 'python') {
    return { offers: [stemOf(path)], uses: text.match(PYTHON_IMPORT)?.join(' ').match(/\w+/g) ?? [] };
  }
  const code = text.replaceAll(COMMENT_OR_STRING, '');
  if (platform !== 'go') return { offers: captures(code, TYPE), uses: code.match(/\b[A-Z]\w*/g) ?? [] };
  const qualified = (name: string): string => (name.includes('.') ? name : `${nameOf(folderOf(path))}.${name}`);
  return {
    offers: captures(code, GO_NAME).map(qualified),
    uses: (code.match(/\b(?:\w+\.)?[A-Z]\w*/g) ?? []).map(qualified),
  };
}

function sharedFolders(a: string, b: string): number {
  const [first, second] = [a.split('/'), b.split('/')];
  return first.findIndex((folder, index) => folder !== second[index]);
}

/** The production code of one family of languages. */
export class Production {
  readonly #users = new Map<string, string[]>();
  readonly #named: Map<string, { name: string; source: Source }[]>;
  readonly #size: number;

  constructor({ layout, linker }: Workspace, platform: Platform) {
    const paths = layout.files.filter(
      (path) =>
        basePlatformOf(layout, path) === platform &&
        layout.roleOf(path) === 'source' &&
        // Below a source set, `example` is part of a package's name.
        !NOT_SHIPPED.test(path.replace(/\bsrc\/.*/, '')),
    );
    const sources = paths.map((path): Source => {
      const text = linker.sources.text(path) ?? '';
      const { offers, uses } = namesIn(platform, path, text);
      const used = new Set(uses);
      for (const name of used) {
        if (!this.#users.has(name)) this.#users.set(name, []);
        this.#users.get(name)!.push(path);
      }
      const stem = stemOf(path);
      const isInterface = (name: string): boolean =>
        name !== stem &&
        (stem.endsWith(name) || stem === `${name}Impl`) &&
        new RegExp(`(?:[)\\w] : |${stem.replaceAll(/\W/g, '.')}: |implements )${name}\\b`).test(text);
      return { path, offers, implemented: [...used].filter(isInterface), deprecated: captures(text, DEPRECATED) };
    });
    this.#size = sources.length;
    this.#named = groupBy(
      sources.flatMap((source) => [stemOf(source.path), ...source.offers].map((name) => ({ name, source }))),
      ({ name }) => wordsOf(name),
    );
  }

  /** The file or type that the test file is named after; of several, the nearest. */
  subjectOf(testPath: string): Subject | undefined {
    const words = wordsOf(subjectNameOf(testPath));
    const [found] = (this.#named.get(words) ?? this.#onlyOneStarting(words)).toSorted(
      (a, b) => sharedFolders(testPath, b.source.path) - sharedFolders(testPath, a.source.path),
    );
    if (!found) return undefined;
    const { name, source } = found;
    const names = name === stemOf(source.path) ? [...source.offers, ...source.implemented] : [name];
    if (names.length === 0) return undefined;
    const users = new Set(names.flatMap((each) => this.#users.get(each) ?? []));
    users.delete(source.path);
    const deprecated = source.deprecated.some((each) => wordsOf(each) === wordsOf(name));
    return { name, dependents: users.size, among: this.#size, deprecated };
  }

  /** UploadTests is about UploadRequest.swift, when no other file's name is that word and one more. */
  #onlyOneStarting(words: string): { name: string; source: Source }[] {
    const fitting = [...this.#named]
      .filter(([key]) => key.startsWith(`${words} `) && !key.includes(' ', words.length + 1))
      .flatMap(([, named]) => named.filter(({ name, source }) => name === stemOf(source.path)));
    return new Set(fitting.map(({ source }) => source)).size === 1 ? fitting : [];
  }
}

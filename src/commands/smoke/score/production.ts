/** How much production code depends on a test's subject. It searches text, and parses nothing. */
import { groupBy } from '../../../model/group.js';
import type { Platform } from '../../../model/smoke.js';
import { wordsOf } from '../../../model/words.js';
import { folderOf, nameOf } from '../../../model/paths.js';
import type { Workspace } from '../../../analysis/workspace/index.js';
import { basePlatformOf } from '../inventory/platforms.js';
import { stemOf, subjectNameOf } from './names.js';

export interface Subject {
  name: string;
  /** How many other production files use it, and how many there are in its family of languages. */
  dependents: number;
  among: number;
  deprecated: boolean;
  /** A large share of the production code uses it. */
  core: boolean;
  /** A core file that uses it. */
  coreUser: string | undefined;
}

interface Source {
  path: string;
  /** The names by which others use it. */
  offers: string[];
  /** The names that it uses and that its own name ends with. */
  namedAfter: string[];
  deprecated: string[];
}

interface Named {
  name: string;
  source: Source;
}

/** Code is core when this share of the production files use it, and at least this many. */
const CORE = { share: 0.1, files: 5 };

const BUILD_SCRIPT = /\.kts$|(?:^|\/)Package(?:@[^/]*)?\.swift$/;
const INTERFACE = /^(?:\w+ )*(?:interface|protocol) (\w+)/gm;
const NOT_SHIPPED = /(?:^|\/)(?:[^/]*\b(?:examples?|demos?)|docs?|benchmarks?)\//i;
const COMMENT_OR_STRING = /"(?:[^"\\\n]|\\.)*"|\/\*[^]*?\*\/|\/\/.*/g;
const TYPE =
  /^(?:(?!(?:file)?private )@?\w+(?:\([^()\n]*\))? )*(?:class|struct|enum|protocol|interface|object|actor|record|fun(?= \w+\()) ([A-Z]\w*)/gm;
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
  readonly #users = new Map<string, Source[]>();
  readonly #named: Map<string, Named[]>;
  readonly #interfaces = new Set<string>();
  readonly #core = new Map<Source, boolean>();
  readonly #size: number;

  constructor({ layout, linker }: Workspace, platform: Platform) {
    const paths = layout.files.filter(
      (path) =>
        basePlatformOf(layout, path) === platform &&
        layout.roleOf(path) === 'source' &&
        !BUILD_SCRIPT.test(path) &&
        // Below a source set, `example` is part of a package's name.
        !NOT_SHIPPED.test(path.replace(/\bsrc\/.*/, '')),
    );
    const sources = paths.map((path): Source => {
      const text = linker.sources.text(path) ?? '';
      const { offers, uses } = namesIn(platform, path, text);
      const used = [...new Set(uses)];
      const stem = stemOf(path);
      const namedAfter = used.filter((name) => name !== stem && stem.replace(/Impl$/, '').endsWith(name));
      const source = { path, offers, namedAfter, deprecated: captures(text, DEPRECATED) };
      for (const name of used) {
        if (!this.#users.has(name)) this.#users.set(name, []);
        this.#users.get(name)!.push(source);
      }
      for (const name of captures(text, INTERFACE)) this.#interfaces.add(name);
      return source;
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
    if (!found || found.source.offers.length === 0) return undefined;
    const { name, source } = found;
    const isFile = name === stemOf(source.path);
    const users = this.#usersOf(source, isFile ? undefined : [name]);
    const deprecated = source.deprecated.some((each) => wordsOf(each) === wordsOf(name));
    const coreUser = users.find((user) => this.#isCore(user));
    return {
      name: isFile && !source.offers.includes(name) ? nameOf(source.path) : name,
      dependents: users.length,
      among: this.#size,
      deprecated,
      core: !deprecated && this.#areMany(users),
      coreUser: coreUser && !deprecated ? stemOf(coreUser.path) : undefined,
    };
  }

  /** Code reaches `SqlUserStore` through the interface `UserStore`, so the users of that count too. */
  #usersOf(source: Source, only?: string[]): Source[] {
    const names = only ?? [...source.offers, ...source.namedAfter.filter((name) => this.#interfaces.has(name))];
    return [...new Set(names.flatMap((name) => this.#users.get(name) ?? []))].filter((user) => user !== source);
  }

  #areMany({ length }: Source[]): boolean {
    return length >= CORE.files && length >= this.#size * CORE.share;
  }

  #isCore(source: Source): boolean {
    if (!this.#core.has(source)) this.#core.set(source, this.#areMany(this.#usersOf(source)));
    return this.#core.get(source)!;
  }

  /** UploadTests is about UploadRequest.swift, when no other file in use has that name and one word more. */
  #onlyOneStarting(words: string): Named[] {
    const fitting = [...this.#named]
      .filter(([key]) => key.startsWith(`${words} `) && !key.includes(' ', words.length + 1))
      .flatMap(([, named]) => named)
      .filter(({ name, source }) => name === stemOf(source.path) && this.#usersOf(source).length > 0);
    return new Set(fitting.map(({ source }) => source)).size === 1 ? fitting : [];
  }
}

/** Finds the files of one family of languages that declare or mention a word. */
import escapeRegExp from 'escape-string-regexp';
import { append } from '../../model/group.js';
import { KEPT_CHARACTERS } from './texts.js';

/** Up to this many words are each searched for in every file. After that, a filter for each file pays. */
const PLAIN_SEARCHES = 4;
/** Up to this many names are each looked for in the files that hold them as text. After that, a full index pays. */
const PLAIN_LOOKUPS = 4;

/** The same, where each file's names are at hand as a list. */
const LIST_LOOKUPS = 100;

const CHARACTERS_PER_BIT = 4;
const NONE: readonly string[] = [];

export function wordPattern(word: string): RegExp {
  return new RegExp(`(?<!\\w)${escapeRegExp(word)}(?!\\w)`);
}

export function namesIn(text: string, declares: RegExp | undefined): Set<string> {
  const names = new Set<string>();
  for (let match = declares?.exec(text); match; match = declares?.exec(text)) {
    for (let group = 1; group < match.length; group += 1) if (match[group]) names.add(match[group]!);
  }
  return names;
}

function forEachWord(text: string, visit: (hash: number) => void): void {
  let hash = 0;
  for (let index = 0; index <= text.length; index += 1) {
    const code = index < text.length ? text.charCodeAt(index) : 0;
    const letter = code | 32;
    if ((letter >= 97 && letter <= 122) || (code >= 48 && code <= 57) || code === 95) {
      hash = Math.imul(hash ^ code, 0x01_00_01_93) | 1;
    } else if (hash !== 0) {
      visit(hash >>> 2);
      hash = 0;
    }
  }
}

/** One bit for each word of a text. A clear bit shows that the word is absent. */
function filterOf(text: string): Uint8Array {
  const bits = new Uint8Array(64 + Math.ceil(text.length / CHARACTERS_PER_BIT / 8));
  forEachWord(text, (hash) => void (bits[(hash >>> 3) % bits.length]! |= 1 << (hash & 7)));
  return bits;
}

export class WordIndex {
  #declared: Map<string, string[]> | undefined;
  /** For each file, its names between NULs. */
  #lists: string[] | undefined;
  #filters: Uint8Array[] | undefined;
  readonly #mentions = new Map<string, string[]>();
  readonly #lookups = new Map<string, string[]>();
  readonly #names = new Map<string, Set<string>>();
  /** Plain look-ups pay only while all the texts stay in memory. */
  #fitsInMemory = true;

  constructor(
    readonly files: readonly string[],
    /** Those that are no production code. */
    readonly testSide: readonly string[],
    private readonly textOf: (path: string) => string,
    private readonly declaresIn: (path: string) => RegExp | undefined,
    /** Gives what `scan` does for each of the files, from an earlier run where it can. */
    private readonly recall?: (scan: (path: string) => string) => string[],
  ) {}

  declaring(name: string): readonly string[] {
    if (!this.#declared) {
      const paths = this.#lookups.get(name) ?? (this.recall ? this.#searchLists(name) : this.#searchTexts(name));
      if (paths) {
        this.#lookups.set(name, paths);
        return paths;
      }
      const declared = (this.#declared = new Map());
      for (const [index, path] of this.files.entries()) {
        for (const found of this.#lists?.[index]?.split('\0') ?? this.#namesIn(path))
          if (found) append(declared, found, path);
        this.#names.delete(path);
      }
    }
    return this.#declared.get(name) ?? NONE;
  }

  #searchTexts(name: string): string[] | undefined {
    if (this.#lookups.size >= PLAIN_LOOKUPS || !this.#fitsInMemory) return undefined;
    let size = 0;
    const paths = this.files.filter((path) => {
      const text = this.textOf(path);
      size += text.length;
      return text.includes(name) && this.#namesIn(path).has(name);
    });
    this.#fitsInMemory = size <= KEPT_CHARACTERS;
    return paths;
  }

  #searchLists(name: string): string[] | undefined {
    if (this.#lookups.size >= LIST_LOOKUPS) return undefined;
    const scan = (path: string): string => ['', ...namesIn(this.textOf(path), this.declaresIn(path)), ''].join('\0');
    const lists = (this.#lists ??= this.recall!(scan));
    const entry = `\0${name}\0`;
    return name ? this.files.filter((_, index) => lists[index]!.includes(entry)) : [];
  }

  mentioning(word: string): readonly string[] {
    let found = this.#mentions.get(word);
    if (!found) {
      if (this.#mentions.size >= PLAIN_SEARCHES)
        this.#filters ??= this.testSide.map((path) => filterOf(this.textOf(path)));
      const hashes: number[] = [];
      forEachWord(word, (hash) => hashes.push(hash));
      const mayHold = (bits: Uint8Array | undefined): boolean =>
        !bits || hashes.every((hash) => bits[(hash >>> 3) % bits.length]! & (1 << (hash & 7)));
      const pattern = wordPattern(word);
      found = this.testSide.filter(
        (path, index) =>
          mayHold(this.#filters?.[index]) && this.textOf(path).includes(word) && pattern.test(this.textOf(path)),
      );
      this.#mentions.set(word, found);
    }
    return found;
  }

  #namesIn(path: string): Set<string> {
    let names = this.#names.get(path);
    if (!names) this.#names.set(path, (names = namesIn(this.textOf(path), this.declaresIn(path))));
    return names;
  }
}

/** The format of a cache file: values, with the queries that they rest on. */
import { readCached, writeCached } from '../../../host/cache.js';
import type { FileRole } from '../../../model/project.js';
import type { Sources } from '../sources.js';
import { type DependencyLog, type FileState, isSearch } from './dependency-log.js';

const KIND = 'outcomes';

export interface Entry {
  value: unknown;
  reads: readonly string[];
}

/** A number is an index into the answers, where each comes after its parts. */
export interface Stored {
  /** A hash of what every value depends on. */
  inputs: string;
  entries: [name: string, value: unknown, reads: number[]][];
  answers: [key: string, text: string, parts?: number[]][];
  /** Every file that an answer was read from. */
  files: [path: string, state: FileState][];
  patterns: [id: string, written: string][];
  /** For each family of languages that was searched for a name, its files. */
  searched: [family: string, files: [path: string, role: FileRole][]][];
}

export function readStored(name: string, inputs: string): Stored | undefined {
  const bytes = readCached(KIND, name);
  const stored = bytes && (JSON.parse(bytes.toString()) as Stored);
  return stored?.inputs === inputs ? stored : undefined;
}

/** Of the log, only what the entries rest on is kept. */
export function writeStored(
  { name, inputs, entries }: { name: string; inputs: string; entries: ReadonlyMap<string, Entry> },
  sources: Sources,
  log: DependencyLog,
): void {
  const answers: Stored['answers'] = [];
  const numbers = new Map<string, number>();
  const [paths, families, patterns] = [new Set<string>(), new Set<string>(), new Set<string>()];
  const numberOf = (key: string): number => {
    let number = numbers.get(key);
    if (number === undefined) {
      const [text, parts] = log.answers.get(key)!;
      const row: Stored['answers'][number] = parts ? [key, text, parts.map(numberOf)] : [key, text];
      numbers.set(key, (number = answers.push(row) - 1));
      const [kind, subject = '', pattern] = key.split('\0', 3);
      if (isSearch(key)) families.add(subject);
      if (kind !== 'text' && kind !== 'matches' && kind !== 'captures') return number;
      paths.add(subject);
      if (pattern) patterns.add(pattern);
    }
    return number;
  };
  const numbered = [...entries].map(([key, { value, reads }]): Stored['entries'][number] => [
    key,
    value,
    reads.map(numberOf),
  ]);
  const searched = [...families].map((family): Stored['searched'][number] => [family, [...sources.rolesIn(family)]]);
  for (const [, files] of searched) for (const [path] of files) paths.add(path);
  const stored: Stored = {
    inputs,
    entries: numbered,
    answers,
    files: [...log.files].filter(([path]) => paths.has(path)),
    patterns: [...log.patterns].filter(([id]) => patterns.has(id)),
    searched,
  };
  writeCached(KIND, name, Buffer.from(JSON.stringify(stored)));
}

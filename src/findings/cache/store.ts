/** The cache file of one root and scope. */
import { buildId } from '../../host/build.js';
import { hashOf, readCached, writeCached } from '../../host/cache.js';
import type { FileState } from '../../analysis/link/cache/dependency-log.js';
import type { Workspace } from '../../analysis/workspace/index.js';
import type { FileOutcome } from '../outcome.js';
import { partsOf } from './query-groups.js';

const KIND = 'audit';
const FORMAT = 1;

export interface Entry {
  outcome: FileOutcome;
  reads: readonly string[];
}

export interface Contents {
  entries: Map<string, Entry>;
  answers: Map<string, string>;
  /** Every file that an answer was read from. */
  files: Map<string, FileState>;
  patterns: Map<string, [source: string, flags: string]>;
  layout: Set<string>;
}

interface Stored {
  inputsHash: string;
  /** A read is an index into the answers. */
  entries: [path: string, outcome: FileOutcome, reads: number[]][];
  answers: [string, string][];
  files: [string, FileState][];
  patterns: [string, [string, string]][];
  layout: string[];
}

export function emptyContents(): Contents {
  return { entries: new Map(), answers: new Map(), files: new Map(), patterns: new Map(), layout: new Set() };
}

function nameOf({ layout, scope, settings }: Workspace): string {
  return hashOf(JSON.stringify([layout.root, scope, settings.rules]));
}

/** What every outcome depends on. */
export function inputsHashOf({ layout, settings }: Workspace): string {
  const { failOn: _failOn, minConfidence: _minConfidence, ...analysed } = settings;
  return hashOf(`${JSON.stringify([FORMAT, buildId(), analysed, layout.warnings])}\0${layout.files.join('\0')}`);
}

export function loadContents(workspace: Workspace, inputsHash: string): Contents {
  const bytes = readCached(KIND, nameOf(workspace));
  const stored = bytes && (JSON.parse(bytes.toString()) as Stored);
  if (stored?.inputsHash !== inputsHash) return emptyContents();
  const { entries, answers, files, patterns } = stored;
  return {
    entries: new Map(
      entries.map(([path, outcome, reads]) => [path, { outcome, reads: reads.map((at) => answers[at]![0]) }]),
    ),
    answers: new Map(answers),
    files: new Map(files),
    patterns: new Map(patterns),
    layout: new Set(stored.layout),
  };
}

/** Leaves out the answers that no entry rests on any more. */
export function saveContents(workspace: Workspace, inputsHash: string, contents: Contents): void {
  const { entries, answers, files, patterns, layout } = contents;
  const kept: [string, string][] = [];
  const numbers = new Map<string, number>();
  const numberOf = (query: string): number => {
    let number = numbers.get(query);
    if (number === undefined) {
      const answer = answers.get(query) ?? '';
      numbers.set(query, (number = kept.push([query, answer]) - 1));
      partsOf(query, answer)?.forEach(numberOf);
    }
    return number;
  };
  const stored: Stored = {
    inputsHash,
    entries: [...entries].map(([path, { outcome, reads }]) => [path, outcome, reads.map(numberOf)]),
    answers: kept,
    files: [...files],
    patterns: [...patterns],
    layout: [...layout],
  };
  writeCached(KIND, nameOf(workspace), Buffer.from(JSON.stringify(stored)));
}

/** What `prove` has found, in `.testworth/proof`. */
import { join } from 'node:path';
import { hashOf } from '../../host/cache.js';
import { STATE_FOLDER, writeState } from '../../host/state.js';
import type { Proven, TestProof } from '../../model/proof.js';
import type { KeptFile } from '../record/part.js';
import { bytesOf } from '../record/snapshot.js';

const FILE = `${STATE_FOLDER}/proof`;
const VERSION = 1;

export interface KeptVerdict {
  status: 'killed' | 'timeout' | 'survived';
  /** The key of the test that killed it. */
  killer?: string;
  isAssertion?: boolean;
  /** A hash of the tests that it rests on. */
  tests: string;
}

export interface ProofStore {
  /** By file, then by a hash of the function's text, then by suite and break. */
  verdicts: Record<string, Record<string, Record<string, KeptVerdict>>>;
  /** By test id, with the hash of each file that it speaks of. */
  tests: Record<string, Omit<TestProof, 'id'> & { files: Record<string, string> }>;
  /** The hash of each test helper and fixture file, on which any of those may rest. */
  helpers?: Record<string, string>;
  /** The last whole run, with a hash of its options, and the files as they were. */
  last?: { question: string; files: [path: string, KeptFile][]; proven: Proven };
}

function headOf(body: string): string {
  return `testworth-proof ${VERSION} ${hashOf(body)}`;
}

/** One that is damaged, or of another version, is empty: its work is done again. */
export function readProofs(root: string): ProofStore {
  const [head, body] = bytesOf(root, FILE)?.toString().split('\n') ?? [];
  return body && head === headOf(body) ? (JSON.parse(body) as ProofStore) : { verdicts: {}, tests: {} };
}

export function writeProofs(root: string, store: ProofStore): void {
  const body = JSON.stringify(store);
  writeState(root, [{ path: join(root, FILE), content: `${headOf(body)}\n${body}\n` }]);
}

/** Gives each file's hash, and reads it once. A file that is gone counts as empty. */
export function hasherIn(root: string): (file: string) => string {
  const hashes = new Map<string, string>();
  return (file) => {
    if (!hashes.has(file)) hashes.set(file, hashOf(bytesOf(root, file) ?? ''));
    return hashes.get(file)!;
  };
}

/** By id, those whose files are unchanged. */
export function readTestProofs(root: string): Map<string, TestProof> {
  const hashNow = hasherIn(root);
  const areSame = (files: Record<string, string>): boolean =>
    Object.entries(files).every(([file, hash]) => hashNow(file) === hash);
  const { tests, helpers = {} } = readProofs(root);
  const current = areSame(helpers) ? Object.entries(tests).filter(([, { files }]) => areSame(files)) : [];
  return new Map(current.map(([id, { verdict, functions }]) => [id, { id, verdict, functions }]));
}

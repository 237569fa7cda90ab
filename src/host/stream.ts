/** Reads files of any size in pieces. Every failure is an `UnreadableError`. */
import { closeSync, openSync, readSync, statSync } from 'node:fs';
import { UnreadableError } from '../model/errors.js';
import { decoderFor } from './decode.js';
import { reasonOf } from './failure.js';

const CHUNK_BYTES = 64 * 1024;
const MAX_LINE_LENGTH = 16 * 1024 * 1024;
const MAX_JSON_BYTES = 400 * 1024 * 1024;

export interface Opening {
  syntax: 'xml' | 'json' | 'lines';
  /** The start of the text, without leading white space. */
  head: string;
}

function attempt<Result>(operation: () => Result): Result {
  try {
    return operation();
  } catch (error) {
    throw new UnreadableError(reasonOf(error));
  }
}

function sizeOf(path: string): number {
  const stats = attempt(() => statSync(path));
  // Opening a named pipe waits for a writer, and it could be read only once.
  if (!stats.isFile()) throw new UnreadableError('it is not a regular file');
  return stats.size;
}

/** The text of a file, without its BOM. */
export function* readChunks(path: string): Generator<string> {
  sizeOf(path);
  const descriptor = attempt(() => openSync(path, 'r'));
  try {
    const buffer = Buffer.alloc(CHUNK_BYTES);
    const next = (): Buffer => attempt(() => buffer.subarray(0, readSync(descriptor, buffer)));
    let bytes = next();
    const decoder = decoderFor(bytes);
    for (; bytes.length > 0; bytes = next()) yield decoder.decode(bytes, { stream: true });
    yield decoder.decode();
  } finally {
    closeSync(descriptor);
  }
}

/** Hands over each line that is not blank, trimmed, with its number. */
export function readLines(path: string, take: (line: string, number: number) => void): void {
  let unfinished = '';
  let number = 0;
  const give = (line: string): void => {
    const text = line.trim();
    number++;
    if (text !== '') take(text, number);
  };
  let endedInReturn = false;
  for (const chunk of readChunks(path)) {
    const lines = chunk.split(chunk.includes('\r') ? /\r\n?|\n/ : '\n');
    if (endedInReturn && chunk.startsWith('\n')) lines.shift();
    endedInReturn = chunk.endsWith('\r');
    lines[0] = unfinished + lines[0];
    unfinished = lines.pop()!;
    if (unfinished.length > MAX_LINE_LENGTH) throw new UnreadableError('it has a line of over 16 MB');
    for (const line of lines) give(line);
  }
  give(unfinished);
}

/** What a file's first characters say about it. */
export function sniff(path: string): Opening {
  for (const chunk of readChunks(path)) {
    const head = chunk.trimStart();
    if (head.startsWith('<')) return { syntax: 'xml', head };
    if (head !== '') return { syntax: /^[[{]/.test(head) ? 'json' : 'lines', head };
  }
  throw new UnreadableError('it is empty');
}

export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    if (!(error instanceof SyntaxError)) throw error;
    // The parser's own message differs from one version of Node to the next.
    throw new UnreadableError('its JSON is truncated or malformed');
  }
}

export function readJson(path: string): unknown {
  if (sizeOf(path) > MAX_JSON_BYTES) throw new UnreadableError('it is JSON of over 400 MB, which cannot be streamed');
  return parseJson([...readChunks(path)].join(''));
}

/** A copy of a part of a chunk. The part itself would keep the whole chunk in memory. */
export function detach(text: string): string {
  return Buffer.from(text).toString();
}

import { isUtf8 } from 'node:buffer';
import { closeSync, constants, openSync, readFileSync, readSync, type Stats, statSync } from 'node:fs';
import { UnreadableError } from '../model/errors.js';
import { decode } from './decode.js';
import { reasonOf } from './failure.js';
import { mountedBytes } from './mounts.js';
import { onDisk } from './names.js';

const MAX_BYTES = 5 * 1024 * 1024;
const TOO_LARGE = 'larger than 5 MB';
const SAMPLE_LENGTH = 8000;
/** Most files fit, and then cost no buffer of their own for the collector to free. */
const scratch = Buffer.allocUnsafeSlow(256 * 1024);

/**
 * The text of a source file, without its BOM and with its line ends as they are. Throws `UnreadableError`.
 * `onStats` is called before the file is read.
 */
export function readSource(absolutePath: string, onStats?: (stats: Stats) => void): string {
  const bytes = mountedBytes(absolutePath) ?? readBytes(onDisk(absolutePath), onStats);
  if (bytes.length > MAX_BYTES) throw new UnreadableError(TOO_LARGE);
  const text = decode(bytes);
  if (looksBinary(text, bytes)) throw new UnreadableError('binary file');
  return text;
}

function readBytes(path: string | Buffer, onStats?: (stats: Stats) => void): Buffer {
  try {
    onStats?.(statSync(path));
    const small = readSmall(path);
    if (small) return small;
    // Checked first, because reading a named pipe waits for a writer.
    const stats = statSync(path);
    if (!stats.isFile()) throw new UnreadableError('not a regular file');
    if (stats.size > MAX_BYTES) throw new UnreadableError(TOO_LARGE);
    return readFileSync(path);
  } catch (error) {
    if (error instanceof UnreadableError) throw error;
    throw new UnreadableError(`cannot be read: ${reasonOf(error)}`);
  }
}

/** Valid until the next call. Undefined for a file that is large or cannot be read, and for a pipe or a device. */
function readSmall(path: string | Buffer): Buffer | undefined {
  let file;
  try {
    file = openSync(path, constants.O_RDONLY | constants.O_NONBLOCK);
    // A pipe refuses a read at an offset.
    const size = readSync(file, scratch, 0, scratch.length, 0);
    const isWhole = size > 0 && size < scratch.length && readSync(file, scratch, size, 1, size) === 0;
    return isWhole ? scratch.subarray(0, size) : undefined;
  } catch {
    return undefined;
  } finally {
    if (file !== undefined) closeSync(file);
  }
}

/** A NUL alone proves nothing: tests of parsers hold them in string literals. */
function looksBinary(text: string, bytes: Buffer): boolean {
  const sample = text.slice(0, SAMPLE_LENGTH);
  if (!sample.includes('\0')) return false;
  let controls = 0;
  for (let index = 0; index < sample.length; index++) {
    const code = sample.charCodeAt(index);
    if (code < 9 || (code > 13 && code < 32)) controls++;
  }
  // Valid Unicode can be a fuzzer's input in a string; bytes that are not are data.
  return controls > sample.length / (isUtf8(bytes) ? 2.5 : 50);
}
